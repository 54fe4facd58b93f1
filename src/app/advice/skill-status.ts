import { actionOfKey, isAuditOnly, isUnannotated, type Project, type Skill, stepOf } from "../../model";
import { type Readiness, readinessOf } from "../../planner";
import { check, goalOf, type World } from "../../world";

export type SkillStatus =
  "next" | "running" | "ready" | "blocked" | "done" | "partial" | "failed" | "skipped" | "unannotated" | "audit-only";

const readinessByWorld = new WeakMap<World, WeakMap<Skill, Readiness>>();

/** `readinessOf`, worked out once for each world, since the card, the lists and the inspector all ask. */
export function readinessAt(project: Project, world: World, skill: Skill): Readiness {
  const bySkill = readinessByWorld.get(world) ?? new WeakMap<Skill, Readiness>();
  const readiness = bySkill.get(skill) ?? readinessOf(project, world, skill);
  readinessByWorld.set(world, bySkill.set(skill, readiness));
  return readiness;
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
    ? readinessAt(project, world, skill).ready.length > 0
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
