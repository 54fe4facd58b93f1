// Why a scenario's run failed, as data. It is put into words once, for the run's `verdict` event.
import type { Breach, Condition, Expectation, Value } from "../../model";
import type { Belief } from "../../world";

/** A fact as it was in the hidden world, or as the agent had it. */
export type FactState = { key: string } & ({ truth: Value } | { belief: Belief });

export type SkillFailure =
  | { kind: "wrong-belief"; condition: Condition; facts: readonly FactState[] }
  | { kind: "timeout"; timeoutMs: number }
  | { kind: "chance" };

export interface RunLimit {
  unit: "events" | "steps" | "ms";
  most: number;
}

export type RunEnding = RunLimit | "goal-reached" | "gave-up" | "idle";

/** What was found in place of an expectation. */
export type Counterexample =
  | { kind: "facts" | "facts-at-end"; facts: readonly FactState[] }
  | { kind: "stopped-early" }
  | { kind: "goal"; conditions: readonly Condition[] }
  | { kind: "cost"; skill: string; cost: number }
  | { kind: "order"; first: string; second: string };

export type Failure =
  | { kind: "expectation"; expectation: Expectation; afterMs: number; found: Counterexample }
  /** `failure` is undefined if the scenario's own events made it fail. */
  | { kind: "skill"; skill: string; failure: SkillFailure | undefined }
  /** `neededBy` is undefined for the goal. `isGap` puts it down to the skills, and not to the hidden world. */
  | {
      kind: "untrue-need";
      condition: Condition;
      neededBy: string | undefined;
      facts: readonly FactState[];
      isGap: boolean;
    }
  | { kind: "unbelieved-need"; condition: Condition; neededBy: string | undefined; key: string; belief: Belief }
  | { kind: "untrue-goal"; condition: Condition; facts: readonly FactState[] }
  | { kind: "unfinished"; missing: readonly Condition[]; limit: RunLimit | undefined }
  | { kind: "cut-short"; ending: RunEnding }
  | { kind: "asks-nothing" };

/** A failure with the event at which it arose, and the scenario's line that it breaks. */
export interface PlacedFailure {
  failure: Failure;
  seq: number;
  line: Breach["line"];
}
