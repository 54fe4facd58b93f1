// Why the loop replans or pauses, as data.
import type { Instant } from "../model";
import type { Objective } from "../planner";
import type { Belief, Invalidation, Reason } from "../world";

/** One reason to plan again: what the reducer saw break the plan, or what shows when the next step is chosen. */
export type ReplanCause =
  | Invalidation
  | ({ at?: Instant } & (
      | { kind: "skill-removed" | "forced-can-run"; skill: string }
      | { kind: "gate-closed"; skill: string; reason: Reason }
      | { kind: "objective-changed"; objective: Objective }
      | { kind: "unworkable" | "no-plan" }
      /** The words that a `plan` event stored, where the log holds nothing more. */
      | { kind: "logged"; text: string }
    ));

/** The breakpoint at which a run paused. */
export type BreakpointHit =
  | { kind: "skill"; skill: string }
  | { kind: "fact"; key: string; was: Belief; is: Belief }
  | { kind: "replan"; causes: readonly ReplanCause[] };
