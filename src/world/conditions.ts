import { type Condition, type Instant, isScratchKey, type Project, satisfies, specOf } from "../model";
import { beliefOf } from "./belief/belief";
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
