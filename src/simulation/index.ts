export type { ReplanCause } from "./causes";
export { type Decision, Deliberation } from "./deliberation";
export { type ExecutionResult, type SensedValue, timesOut } from "./execution";
export type { Breakpoints, Job, LoopHost } from "./host";
export { agentLoop } from "./loop";
export type { Proposer } from "./model-cycle";
export { type CycleEngine, cycleEngine } from "./model-cycle-engine";
export { MOST_REFUSALS_IN_A_ROW, type ModelStop, type ModelStride, modelRun } from "./model-cycle-run";
export { loggedReplanCauses, newPlanEvent, replanCauses } from "./new-plan";
export { type LoopStop, PHASES, type Phase, type Stride } from "./phases";
export { DEFAULT_SEED, forgetfulModel, isReadingOutput } from "./proposers/forgetful";
export { type GateTrial, type TrialRun, tryGate } from "./proposers/gate-trial";
export { asksNothing } from "./scenario/judgement";
export { LoggedRun, loggedRun, type RunMoment } from "./scenario/logged-run";
export { hiddenValue, isMistaken } from "./scenario/mistakes";
export { RUN_START, runScenario } from "./scenario/run";
export {
  type FailureGroup,
  type RunResult,
  type Summary,
  summariseRuns,
  unexercisedSkills,
} from "./scenario/summary";
export { type Parameter, parametersOf, readSweepValues, usualSweepValues } from "./scenario/sweep";
export { describeBreakpoint, describeReplanCause } from "./wording";
