import type { Args, Project, Skill, WorldEvent } from "../model";
import type { World } from "../world";
import type { Decision } from "./deliberation";
import type { ExecutionResult, SensedValue } from "./execution";

/** Where a run pauses: before a skill, after a fact changes, or before it acts on a replacement plan. */
export interface Breakpoints {
  skills: readonly string[];
  facts: readonly string[];
  replan: boolean;
}

interface LoopSettings {
  stopsOnFailure: boolean;
  /** The most steps in one run. */
  maxIterations: number;
  breakpoints: Breakpoints;
}

/** A started skill, as an executor gets it. */
export interface Job {
  /** With its arguments filled in. */
  skill: Skill;
  args?: Args | undefined;
  expected: SensedValue[];
  /** Whether someone is stepping, and can be asked. */
  isAttended: boolean;
}

/** Everything outside the loop. A `signal` aborts when the loop is stopped. */
export interface LoopHost {
  situation(): { project: Project; world: World };
  settings(): LoopSettings;
  decide(isAttended: boolean, signal: AbortSignal): Promise<Decision>;
  /** Appends what `make` gives for the latest world, with nothing in between. */
  append(make: (world: World) => WorldEvent[]): Promise<void>;
  /** Undefined leaves the skill running. */
  execute(job: Job, signal: AbortSignal): Promise<ExecutionResult | undefined>;
  /** Lets the world's clock run for a wait in the plan. It may end sooner, on news. */
  wait(ms: number, signal: AbortSignal): Promise<void>;
  /** Waits during a run, after a skill starts and after it ends. */
  pace(): Promise<void>;
}
