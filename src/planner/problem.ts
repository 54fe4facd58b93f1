import { type Condition, costOf, type Project, type Skill, stepOf } from "../model";
import { allHold, barsOf, check, type World } from "../world";
import type { Objective, PlanBar } from "./plan";

/** Everything that one search is about. */
export interface Problem {
  project: Project;
  world: World;
  goal: readonly Condition[];
  /** The skill whose `let` the goal may use, when the goal is to open its gate. */
  goalOwner?: Skill;
  /** The skills that a plan may use after `first`. */
  skills: readonly Skill[];
  /** A skill that must come first. */
  first: Skill | undefined;
  priceOf(skill: Skill): number;
}

export const passesGate = (project: Project, world: World, skill: Skill): boolean =>
  check(project, world, stepOf(skill)).allowed;

export const barOf = (project: Project, world: World, skill: Skill): PlanBar | undefined =>
  barsOf(project, world, stepOf(skill)).at(-1)?.kind ??
  (world.critique.skipped.includes(skill.name) ? "skipped" : undefined);

/** The skill that the user wants next, if it can run now. */
export function forcedSkill(project: Project, world: World): Skill | undefined {
  const { forced } = world.critique;
  const skill = forced === undefined ? undefined : project.skills.get(forced);
  return skill && passesGate(project, world, skill) ? skill : undefined;
}

export function poseProblem(project: Project, world: World, goal: readonly Condition[], objective: Objective): Problem {
  const first = allHold(project, world, goal) ? undefined : forcedSkill(project, world);
  const skills = [...project.skills.values()].filter(
    (skill) => barOf(project, world, skill) === undefined && (skill !== first || skill.idempotent),
  );
  return { project, world, goal, skills, first, priceOf: objective === "cost" ? costOf : () => 1 };
}
