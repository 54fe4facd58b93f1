import { type Condition, costOf, isAuditOnly, type Project, type Skill } from "../model";
import { allHold, describeGateReason, gateReasons, type World } from "../world";
import type { Objective } from "./plan";

/** Everything that one search is about. */
export interface Problem {
  project: Project;
  world: World;
  goal: readonly Condition[];
  /** The skills that a plan may use after `first`. */
  skills: readonly Skill[];
  /** A skill that must come first. */
  first: Skill | undefined;
  priceOf(skill: Skill): number;
}

export const passesGate = (project: Project, world: World, skill: Skill): boolean =>
  !isAuditOnly(skill) && gateReasons(project, world, skill).length === 0;

/** What keeps a skill out of every plan, whatever the facts become. */
type Bar = "audit-only" | "completed" | "blocked" | "skipped";

export function barOf(world: World, skill: Skill): Bar | undefined {
  if (isAuditOnly(skill)) return "audit-only";
  if (!skill.idempotent && world.completed.has(skill.name)) return "completed";
  if (world.blocked.has(skill.name)) return "blocked";
  return world.critique.skipped.includes(skill.name) ? "skipped" : undefined;
}

/** Completes "the skill …". */
export const BAR_TEXT: Record<Bar, string> = {
  "audit-only": "takes part in audits only",
  completed: describeGateReason({ kind: "completed" }),
  blocked: describeGateReason({ kind: "blocked" }),
  skipped: "was skipped",
};

/** The skill that the user wants next, if it can run now. */
export function forcedSkill(project: Project, world: World): Skill | undefined {
  const { forced } = world.critique;
  const skill = forced === undefined ? undefined : project.skills.get(forced);
  return skill && passesGate(project, world, skill) ? skill : undefined;
}

export function poseProblem(project: Project, world: World, goal: readonly Condition[], objective: Objective): Problem {
  const first = allHold(project, world, goal) ? undefined : forcedSkill(project, world);
  const skills = [...project.skills.values()].filter(
    (skill) => barOf(world, skill) === undefined && (skill !== first || skill.idempotent),
  );
  return { project, world, goal, skills, first, priceOf: objective === "cost" ? costOf : () => 1 };
}
