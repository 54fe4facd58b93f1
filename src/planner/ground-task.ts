import type { Action, Condition, FactCondition } from "../model";
import type { PlanLimit } from "./plan";
import type { Task } from "./search/task";

/**
 * Running an action, waiting some milliseconds, settling what an earlier look found, or seeing that a condition holds.
 * The last two are free moves of their own, so that an action needs no operator for each combination of the facts
 * that it observes, shifts or asks about. An action has a `cost` if that depends on where in the plan it runs.
 */
export type Move =
  | { action: Action; cost?: number }
  | { waits: number; until: Condition }
  | { finds: readonly FactCondition[] }
  | { checks: Condition };

interface Gap {
  limit: PlanLimit;
  exactUpTo: number;
  atoms: readonly number[];
  /** Where known: each such plan passes through all the atoms of one of these, at the edge of a counter's values. */
  edges?: readonly (readonly number[])[] | undefined;
}

export interface GroundTask extends Task<Move> {
  /** By atom. Undefined for the atoms that keep track of sensing. */
  conditions: readonly (Condition | undefined)[];
  /** Whether it has only one-line conditions and constant effects. */
  isPlain: boolean;
  /** Set if the task lacks some plans. Each costs at least `exactUpTo`, and differs only in making some of `atoms` true. */
  gap: Gap | undefined;
}
