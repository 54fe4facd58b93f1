import {
  type Condition,
  formatCondition,
  formatValue,
  type Instant,
  isScratchKey,
  type Project,
  type Skill,
  satisfies,
  specOf,
} from "../model";
import { type Belief, beliefOf } from "./belief";
import { goalOf, type World } from "./world";

export type Truth = "true" | "false" | "unknown";

/** True or false only when the fact is known: a stale `door.open` meets neither `door.open` nor `NOT door.open`. */
export function truthOf(project: Project, world: World, condition: Condition, now: Instant = world.clock): Truth {
  if (isScratchKey(condition.key)) return "unknown";
  const { status, value } = beliefOf(project, world, condition.key, now);
  if (condition.op === "stale") return status === "stale" ? "true" : "false";
  if (status !== "known" || value === undefined) return "unknown";
  return satisfies(condition, value, specOf(project, condition.key)) ? "true" : "false";
}

export const allHold = (project: Project, world: World, conditions: readonly Condition[]): boolean =>
  conditions.every((condition) => truthOf(project, world, condition) === "true");

/** With no goal, nothing has been reached. */
export const isReached = (project: Project, world: World, goal = goalOf(project, world)): boolean =>
  goal.length > 0 && allHold(project, world, goal);

type GateReason =
  | { kind: "condition"; condition: Condition; truth: "false" | "unknown"; belief: Belief }
  | { kind: "blocked" }
  | { kind: "completed" };

/** Every reason why a skill may not run now. It passes the gate when there is none. */
export function gateReasons(project: Project, world: World, skill: Skill): GateReason[] {
  const reasons = skill.preconditions.flatMap((condition): GateReason[] => {
    const truth = truthOf(project, world, condition);
    if (truth === "true") return [];
    return [{ kind: "condition", condition, truth, belief: beliefOf(project, world, condition.key) }];
  });
  if (world.blocked.has(skill.name)) reasons.push({ kind: "blocked" });
  if (!skill.idempotent && world.completed.has(skill.name)) reasons.push({ kind: "completed" });
  return reasons;
}

/** Completes "door is …". */
export function describeBelief({ status, value, confidence }: Belief): string {
  if (value === undefined || status === "stale") return status;
  if (status === "known") return formatValue(value);
  return `uncertain (${formatValue(value)}, ${Math.round(confidence * 100)}%)`;
}

/** Completes "the skill …". */
export function describeGateReason(reason: GateReason): string {
  if (reason.kind === "blocked") return "failed, and is blocked until it is unblocked";
  if (reason.kind === "completed") return "has already run, and runs only once";
  const { condition, belief } = reason;
  if (condition.op === "is" && condition.key.startsWith("done:") && reason.truth === "false")
    return `needs ${condition.key.slice("done:".length)} to be done first`;
  const subject = condition.op === "is" ? "which" : `but ${condition.key}`;
  return `needs ${formatCondition(condition)}, ${subject} is ${describeBelief(belief)}`;
}
