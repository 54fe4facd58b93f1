import { type Action, type Condition, hasPlaceholder, isAuditOnly, type Project, withArgs } from "../../model";
import { type Belief, beliefOf } from "../belief/belief";
import { truthOf } from "../conditions";
import type { World } from "../world";

/** A condition that is not true. `belief` is undefined when the action lacks an argument that its key needs. */
export interface Unmet {
  kind: "condition";
  condition: Condition;
  truth: "false" | "unknown";
  belief: Belief | undefined;
}

/** What rules an action out whatever the facts are. */
export type Bar = { kind: "audit-only" | "blocked" | "completed" };

export type Reason = Unmet | Bar;

interface Verdict {
  allowed: boolean;
  /** Every reason why not: the unmet conditions in the skill's order, then the bars. */
  reasons: readonly Reason[];
}

/** The conditions that do not hold, each with what was found. */
export function unmetOf(project: Project, world: World, conditions: readonly Condition[]): Unmet[] {
  const unmet: Unmet[] = [];
  for (const condition of conditions) {
    const isFilled = !hasPlaceholder(condition.key);
    const truth = isFilled ? truthOf(project, world, condition) : "unknown";
    if (truth === "true") continue;
    const belief = isFilled ? beliefOf(project, world, condition.key) : undefined;
    unmet.push({ kind: "condition", condition, truth, belief });
  }
  return unmet;
}

/** The part of `check` that no plan can change, which the planner asks once for each skill. */
export function barsOf(world: World, { skill, origin }: Action): Bar[] {
  if (origin === "step" && isAuditOnly(skill)) return [{ kind: "audit-only" }];
  const bars: Bar[] = [];
  if (origin === "step" && world.blocked.has(skill.name)) bars.push({ kind: "blocked" });
  if (!skill.idempotent && world.completed.has(skill.name)) bars.push({ kind: "completed" });
  return bars;
}

/** The gate: whether an action may run in this world. It changes nothing, so it can be asked before a call is made. */
export function check(project: Project, world: World, action: Action): Verdict {
  const bars = barsOf(world, action);
  const conditions = bars[0]?.kind === "audit-only" ? [] : withArgs(action.skill.preconditions, action);
  const reasons = [...unmetOf(project, world, conditions), ...bars];
  return { allowed: reasons.length === 0, reasons };
}

export const isUnmet = (reason: Reason): reason is Unmet => reason.kind === "condition";
