export { type Decision, Deliberation } from "./deliberation";
export { type Outcome, type Reading, timesOut } from "./execution";
export type { Breakpoints, Job, LoopHost } from "./host";
export { agentLoop } from "./loop";
export { newPlanEvent, replanCause } from "./new-plan";
export { PHASES, type Phase, type Stop, type Stride } from "./phases";
export { isMistaken } from "./scenario/mistakes";
export { RUN_START, type Run, runScenario } from "./scenario/run";
