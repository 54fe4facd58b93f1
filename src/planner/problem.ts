import { type Action, type Condition, costOf, type Project, stepOf } from "../model";
import { allHold, barsOf, check, type World } from "../world";
import type { Objective, PlanBar } from "./plan";

/** Everything that one search is about. */
export interface Problem {
  project: Project;
  world: World;
  goal: readonly Condition[];
  /** The action whose `let` and arguments the goal may use, when the goal is to open its gate. */
  goalOwner?: Action;
  /** The actions that a plan may use after `first`. */
  actions: readonly Action[];
  /** An action that must come first. */
  first: Action | undefined;
  priceOf(action: Action): number;
}

export const passesGate = (project: Project, world: World, action: Action): boolean =>
  check(project, world, action).allowed;

export const barOf = (project: Project, world: World, action: Action): PlanBar | undefined =>
  barsOf(project, world, action).at(-1)?.kind ??
  (world.critique.skipped.includes(action.skill.name) ? "skipped" : undefined);

/** The action that the user wants next, if it can run now. */
export function forcedAction(project: Project, world: World): Action | undefined {
  const { forced } = world.critique;
  const skill = forced === undefined ? undefined : project.skills.get(forced);
  return skill && passesGate(project, world, stepOf(skill)) ? stepOf(skill) : undefined;
}

export function poseProblem(project: Project, world: World, goal: readonly Condition[], objective: Objective): Problem {
  const first = allHold(project, world, goal) ? undefined : forcedAction(project, world);
  const actions = [...project.skills.values()]
    .map((skill) => (skill === first?.skill ? first : stepOf(skill)))
    .filter((action) => barOf(project, world, action) === undefined && (action !== first || action.skill.idempotent));
  return {
    project,
    world,
    goal,
    actions,
    first,
    priceOf: objective === "cost" ? ({ skill }) => costOf(skill) : () => 1,
  };
}
