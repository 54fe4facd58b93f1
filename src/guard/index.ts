export type { Verdict } from "./types";
export { guardCall, judgeCall, judgeStep } from "./verdict";
export { describeRefusal } from "./wording";
