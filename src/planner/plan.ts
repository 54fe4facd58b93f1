import {
  type Args,
  type Condition,
  type FactCondition,
  formatCondition,
  type Instant,
  type PlanDependency,
  type PlanEvent,
  type Value,
} from "../model";
import type { Bar, Belief, Unmet } from "../world";

export type Objective = "cost" | "steps";
export type Policy = "greedy" | Objective;

export interface PlanStep {
  skill: string;
  args?: Args;
  cost: number;
  /** How long to wait before it. */
  waitMs: number;
  /** What that wait is for, such as `washer == finished`. `STALE door` outwaits a reading, in the hope of another. */
  awaits: string[];
  /** Conditions that this sensing step is planned to find true. */
  assumes: string[];
  /** Conditions that would have expired, which this step is there to renew. */
  refreshes: string[];
  /** Needs that will have lapsed by then and that no skill can renew. The last step also carries the goal's. */
  atRisk: string[];
  /** `from` is a step's index, or -1 for the world as it is now. It is this step's own if its wait brings that about. */
  needs: { condition: string; from: number }[];
  /** `to` is a step's index, or the number of steps for the goal. */
  supplies: { condition: string; to: number }[];
}

/** Steps with what they cost together and what each rests on. */
export interface Route {
  steps: PlanStep[];
  cost: number;
  /** How long the goal takes to come about after the last step, and the parts of it that do. */
  finalWaitMs: number;
  finalAwaits: string[];
  dependencies: PlanDependency[];
}

/** What keeps a skill out of every plan, whatever the facts become: the gate's bars, or the user's skip. */
export type PlanBar = Bar["kind"] | "skipped";

/** Why a skill that writes or observes a fact cannot supply a condition on it. */
export type SupplierFault =
  PlanBar | "forced-once" | "only-looks" | "not-owner" | "cannot-run" | "unsure" | "falls-short";

/** What is at the bottom of an unreachable goal. */
export type RootCause =
  /** Conditions that can only be made from each other. */
  | { kind: "loop"; conditions: readonly Condition[] }
  | { kind: "scratch"; key: string }
  /** A state that neither steps nor time lead to. `signals` are those that the machine listens for. */
  | { kind: "machine"; condition: FactCondition; state: Value | undefined; signals: string[] }
  /** A rule that is true for none of the values that steps can give its facts. */
  | { kind: "rule"; condition: Condition; unmet: Unmet | undefined }
  | {
      kind: "unsupplied";
      condition: FactCondition;
      /** Undefined for a flag that is simply not as the condition asks. */
      belief: Belief | undefined;
      suppliers: { skill: string; fault: SupplierFault }[];
    };

/** Why no plan exists. `forced` is a skill that must come first, though no plan starts with it. */
export type NoPlanCause =
  /** `timing`: the steps exist, but the machines are never in the right states at the right time. */
  | { kind: "contradiction" | "clash" | "timing"; conditions: readonly string[] }
  | { kind: "roots"; roots: readonly RootCause[]; unlisted: number; forced?: string };

/** One part of a repair. */
export type Fix =
  | { kind: "inject"; condition: string; key: string; value: Value; source: string }
  | { kind: "unblock" | "unskip" | "unforce"; skill: string; args?: Args }
  | { kind: "new-skill"; condition: string; effect: string };

/** What hides some plans from the search, however long it runs. */
export type PlanLimit =
  /** A fact can take more values than are tried. */
  | { kind: "values"; key: string; most: number }
  /** A fact's value depends on a look or an output, and could only be guessed at. */
  | { kind: "reading"; key: string }
  /** The skills have too many actions together, and `skill` has the most. */
  | { kind: "actions"; skill: string; most: number }
  /** What names an unknown kind could not be read. */
  | { kind: "unread"; problem: string }
  /** An action that may help has a computed cost that is unknown or below 0. */
  | { kind: "cost"; action: string }
  /** Unsure effects may add up to a belief. */
  | { kind: "evidence"; key: string }
  /** Too many combinations; a timing that is not tried; the reducer refused the steps that were found. */
  | { kind: "cases" | "time" | "unforeseen" };

export interface PlanResult extends Route {
  /** `budget` while nothing has been found or proved. */
  status: "solved" | "unreachable" | "budget";
  optimal: boolean;
  expanded: number;
  /** Set when the search has ended without a proof, so that a larger budget would not help. */
  limit?: PlanLimit;
  /** When unreachable: the conditions at the root of it. */
  missing: string[];
  /** When unreachable: why. */
  cause: NoPlanCause | undefined;
  /** When unreachable: the fewest changes found that together let a plan exist. Empty if none was found. */
  repair: Fix[];
}

export const emptyResult = (status: PlanResult["status"]): PlanResult => ({
  status,
  optimal: false,
  cost: 0,
  finalWaitMs: 0,
  finalAwaits: [],
  expanded: 0,
  steps: [],
  dependencies: [],
  missing: [],
  cause: undefined,
  repair: [],
});

export const hasRefresh = ({ steps }: Route): boolean => steps.some(({ refreshes }) => refreshes.length > 0);

/** What an objective minimises. */
export const measureOf = ({ cost, steps }: Route, objective: Objective): number =>
  objective === "cost" ? cost : steps.length;

/** The event that logs a solved plan, so that the world follows it. */
export function planEvent(
  { steps, finalWaitMs, dependencies, cost, optimal }: PlanResult,
  { at, goal, objective, cause }: { at: Instant; goal: readonly Condition[]; objective: Objective; cause?: string },
): PlanEvent {
  return {
    at,
    type: "plan",
    source: "planner",
    steps: steps.map(({ skill, args, waitMs, assumes, refreshes }) => ({
      skill,
      ...(args && { args }),
      ...(waitMs > 0 && { wait_ms: waitMs }),
      ...(assumes.length > 0 && { assumes }),
      ...(refreshes.length > 0 && { refreshes }),
    })),
    ...(finalWaitMs > 0 && { final_wait_ms: finalWaitMs }),
    dependencies,
    goal: goal.map(formatCondition),
    objective,
    cost,
    optimal,
    ...(cause !== undefined && { cause }),
  };
}
