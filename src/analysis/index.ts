export { Auditor } from "./audit/auditor";
export { describeChecks } from "./audit/checks";
export { byRank, type ChainLink, type Finding } from "./audit/finding";
export { quoteCall } from "./audit/wording";
export { type Comparison, compareSessions, type Difference } from "./comparison";
export { lintProject } from "./lint/lint";
export { lastSkill, linkSkills, type SkillLink } from "./suggestions/links";
export { type Suggestion, suggestLinks } from "./suggestions/suggest";
export { heavySkills, loadTokenizer, mayBeHeavy, weighSkills } from "./tokens";
