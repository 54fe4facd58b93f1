export { CallCounter } from "./call-counter";
export type { CallSite } from "./call-counts";
export { editsForRules, skillNamesFor } from "./contracts";
export { type Learned, type LearnedRule, learnRules } from "./learn-rules";
export {
  describeEvidence,
  describeException,
  describeHeld,
  describeInput,
  describeNoRules,
  describeOmissions,
  describeOrdering,
  groupLeftOut,
} from "./wording";
