export { Auditor } from "./audit/auditor";
export {
  canBeBroken,
  describeChecks,
  isPartlyChecked,
  UNCHECKED_CAUSES,
  type UncheckedCause,
  whyUnchecked,
} from "./audit/checks";
export { addFigures, emptyFigures, type RuleFigures } from "./audit/figures";
export { byRank, type ChainLink, FINDING_LABELS, type Finding, withOccurrences } from "./audit/finding";
export { quoteCall } from "./audit/wording";
export {
  type ConditionWorking,
  type FactOrigin,
  type SkillWorking,
  type WorkingLine,
  workingOf,
} from "./audit/working";
export { type Comparison, compareSessions, type Difference } from "./comparison";
export { agentOf, type Entry, type Speaker } from "./conversation/entries";
export type { EventExcerpt } from "./conversation/excerpt";
export type { Parting } from "./divergence";
export type { FactChange } from "./fact-changes";
export { type Classroom, passesCheck } from "./lesson-check";
export { LessonEvidence } from "./lesson-evidence";
export { bestLanguage, inLanguage } from "./lesson-language";
export { lintProject } from "./lint/lint";
export { type RatedSummary, type Rewards, type RuleRow, rewardsOf, ruleRowsOf } from "./overview/overview";
export { type RuleTally, summaryOf } from "./overview/session-summary";
export { countSkillCalls, type SkillCalls, type SkillUse, skillUseOf } from "./overview/skill-use";
export { lastSkill, linkSkills, type SkillLink } from "./suggestions/links";
export { type Evidence, type Suggestion, suggestLinks } from "./suggestions/suggest";
export { type Axis, type Fold, findFolds, placeOfStep, placeOfTime, stepBetween, timeOfPlace } from "./timeline/axis";
export { type Lane, type LaneKind, Lanes } from "./timeline/lanes";
export { labelOf, MarkTrack } from "./timeline/mark-track";
export { MARK, type Piece, piecesUpTo, STRETCH } from "./timeline/piece";
export { mentions } from "./timeline/search";
export type { StaleStretch } from "./timeline/stale-stretches";
export type { FactTruth } from "./timeline/truth-lanes";
export { measureTokenUse, type TokenPoint, type TokenUse } from "./token-use";
export { tokenEstimator } from "./token-use-history";
export { heavySkills, mayBeHeavy, weighSkills } from "./tokens";
