export { CallCounter } from "./call-counter";
export type { CallSite, RuleException } from "./call-counts";
export { editsForRules, type StatedRule, skillNamesFor, skillOfTool, statedRuleFor, withoutServer } from "./contracts";
export {
  type Learned,
  type LearnedRule,
  type LearnedTool,
  type LeftOut,
  learnRules,
  type Ordering,
} from "./learn-rules";
export {
  describeEvidence,
  describeException,
  describeHeld,
  describeInput,
  describeLeftOut,
  describeNoRules,
  describeOmissions,
  describeOrdering,
  groupLeftOut,
} from "./wording";
