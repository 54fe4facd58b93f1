import { type Action, actionOfKey, isAuditOnly, isUnannotated, type Project, type Skill, stepOf } from "../../model";
import { readyActions } from "../../planner";
import { check, goalOf, type World } from "../../world";

export type SkillStatus =
  "next" | "running" | "ready" | "blocked" | "done" | "partial" | "failed" | "skipped" | "unannotated" | "audit-only";

/** The search for a skill's ready actions stops just past this many. */
export const MOST_READY = 1000;

const readyByWorld = new WeakMap<World, WeakMap<Skill, readonly Action[]>>();

/** A skill's actions that pass the gate. The card, the lists and the inspector share one search for each world. */
export function readyActionsOf(project: Project, world: World, skill: Skill): readonly Action[] {
  const bySkill = readyByWorld.get(world) ?? new WeakMap();
  const actions = bySkill.get(skill) ?? readyActions(project, world, skill, MOST_READY);
  readyByWorld.set(world, bySkill.set(skill, actions));
  return actions;
}

/** `route` is the skills still to run, of which `next` is the recommended one. */
export function skillStatus(
  project: Project,
  world: World,
  skill: Skill,
  next: string | undefined,
  route: readonly string[],
): SkillStatus {
  const { name } = skill;
  const hasMany = skill.parameters.length > 0;
  const isIn = (actions: ReadonlyMap<string, unknown>): boolean =>
    actions.has(name) || (hasMany && [...actions.keys()].some((key) => actionOfKey(project, key)?.skill === skill));
  // Only at the call itself, since a recording may never give its result.
  const call = [...world.calls.values()].find(({ seq }) => seq === world.position);
  const isCalled = call?.matches.some((match) => match.skill === name);
  if (isCalled || isIn(world.running)) return "running";
  const passes = hasMany
    ? readyActionsOf(project, world, skill).length > 0
    : check(project, world, stepOf(skill)).allowed;
  if (name === next && passes) return "next";
  if (isIn(world.blocked)) return "failed";
  const completed = world.completed.get(name);
  // One finished action does not finish a skill that has others to come.
  const hasMore = hasMany ? passes || route.includes(name) : skill.idempotent && route.includes(name);
  if (completed && !hasMore) return completed.result === "partial" ? "partial" : "done";
  if (world.critique.skipped.includes(name)) return "skipped";
  if (isUnannotated(project, skill, goalOf(project, world))) return "unannotated";
  if (isAuditOnly(skill)) return "audit-only";
  return passes ? "ready" : "blocked";
}
