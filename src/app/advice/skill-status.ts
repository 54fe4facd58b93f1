import { isAuditOnly, isUnannotated, type Project, type Skill, stepOf } from "../../model";
import { check, goalOf, type World } from "../../world";

export type SkillStatus =
  "next" | "running" | "ready" | "blocked" | "done" | "partial" | "failed" | "skipped" | "unannotated" | "audit-only";

/** `route` is the skills still to run, of which `next` is the recommended one. */
export function skillStatus(
  project: Project,
  world: World,
  skill: Skill,
  next: string | undefined,
  route: readonly string[],
): SkillStatus {
  const { name } = skill;
  // Only at the call itself, since a recording may never give its result.
  const call = [...world.calls.values()].find(({ seq }) => seq === world.position);
  const isCalled = call?.matches.some((match) => match.skill === name);
  if (isCalled || world.running.has(name)) return "running";
  if (world.blocked.has(name)) return "failed";
  const passes = check(project, world, stepOf(skill)).allowed;
  if (name === next && passes) return "next";
  const completed = world.completed.get(name);
  if (completed && !(skill.idempotent && route.includes(name)))
    return completed.result === "partial" ? "partial" : "done";
  if (world.critique.skipped.includes(name)) return "skipped";
  if (isUnannotated(project, skill, goalOf(project, world))) return "unannotated";
  if (isAuditOnly(skill)) return "audit-only";
  return passes ? "ready" : "blocked";
}
