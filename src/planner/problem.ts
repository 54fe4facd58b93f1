import {
  type Action,
  actionCountOf,
  actionKey,
  actionOfKey,
  actionsOf,
  argsOf,
  type Condition,
  costExpressionOf,
  costOf,
  isAuditOnly,
  type Project,
  perProject,
  readsOfConditions,
  requirementsOf,
  type Skill,
  stepOf,
} from "../model";
import { actionCost, allHold, barsOf, check, judge, Scope, type World } from "../world";
import { bindAction } from "./bind";
import { reachableActions } from "./instantiation/instantiate";
import { isPlain } from "./needs";
import type { Objective, PlanBar, PlanLimit } from "./plan";

const MOST_WIDENED = 10_000;

/** Everything that one search is about. */
export interface Problem {
  project: Project;
  world: World;
  goal: readonly Condition[];
  /** The action whose `let` and arguments the goal may use, when the goal is to open its gate. */
  goalOwner?: Action;
  /** The actions that a plan may use after `first`. Each has a `skill` of its own, with the arguments filled in. */
  actions: readonly Action[];
  /** Why some actions are not listed, if any are not. */
  omitted?: PlanLimit;
  /** An action that must come first. */
  first: Action | undefined;
  /** Whether a plan may wait for a known fact to lapse, and look in the hope of another value. */
  hopesAgain?: boolean;
  /** `cost` is what the action costs where it is run, if that is not what it costs now. NaN is an unknown cost. */
  priceOf(action: Action, cost?: number): number;
}

export const passesGate = (project: Project, world: World, action: Action): boolean =>
  check(project, world, action).allowed;

export const barOf = (project: Project, world: World, action: Action): PlanBar | undefined =>
  barsOf(project, world, action).at(-1)?.kind ??
  (world.critique.skipped.length > 0 && world.critique.skipped.includes(actionKey(action)) ? "skipped" : undefined);

/** The action that the user wants next, if it can run now. */
export function forcedAction(project: Project, world: World): Action | undefined {
  const { forced } = world.critique;
  const action = forced === undefined ? undefined : actionOfKey(project, forced);
  return action && passesGate(project, world, action) ? bindAction(action.skill, argsOf(action)) : undefined;
}

/** Leaves out the barred actions. `first` stands in for its twin, unless it runs only once. */
function usable(
  { project, world, first }: Pick<Problem, "project" | "world" | "first">,
  actions: readonly Action[],
): Action[] {
  const firstKey = first && actionKey(first);
  return actions
    .filter((action) => barOf(project, world, action) === undefined)
    .map((action) => (first && actionKey(action) === firstKey ? first : action))
    .filter((action) => action !== first || action.skill.idempotent);
}

/** The skills that plans are made of, and their actions if no skill has parameters. */
const plannedOf = perProject((project): { skills: readonly Skill[]; fixedActions: Action[] | undefined } => {
  const skills = [...project.skills.values()].filter((skill) => !isAuditOnly(skill));
  const hasParameters = skills.some(({ parameters }) => parameters.length > 0);
  return { skills, fixedActions: hasParameters ? undefined : skills.map((skill) => stepOf(skill)) };
});

export function poseProblem(project: Project, world: World, goal: readonly Condition[], objective: Objective): Problem {
  const first = allHold(project, world, goal) ? undefined : forcedAction(project, world);
  const { skills, fixedActions } = plannedOf(project);
  const hasBars = world.blocked.size + world.completed.size + world.critique.skipped.length > 0;
  const isUsable = (action: Action): boolean =>
    barOf(project, world, action) === undefined || (first !== undefined && actionKey(action) === actionKey(first));
  const reachable = fixedActions ?? reachableActions(project, world, skills, hasBars ? isUsable : undefined);
  const priceOf: Problem["priceOf"] =
    objective === "steps"
      ? () => 1
      : (action, cost) => cost ?? presentCostOf(project, world, action) ?? costOf(action.skill);
  const unread = project.diagnostics.find(({ code }) => code === "unknown-kind");
  const omitted = unread && ({ kind: "unread", problem: `${unread.file}:${unread.line}: ${unread.message}` } as const);
  if (!Array.isArray(reachable)) return { project, world, goal, first, priceOf, actions: [], omitted: reachable };
  const actions = hasBars || first ? usable({ project, world, first }, reachable) : reachable;
  return { project, world, goal, first, priceOf, actions, omitted };
}

const presentCostOf = (project: Project, world: World, action: Action): number | undefined =>
  costExpressionOf(action.skill) && actionCost(project, world, action);

/**
 * The problem with the actions that are out of reach too, for saying why they are, and what would bring them in.
 * A skill that has too many keeps only those that are reachable.
 */
export function widened(problem: Problem): Problem {
  const { project, world, actions } = problem;
  const skills = [...project.skills.values()].filter((skill) => skill.parameters.length > 0);
  if (skills.length === 0 || problem.omitted) return problem;
  const reachable = new Set(actions.map(actionKey));
  const makesSense = (action: Action): boolean =>
    requirementsOf(action.skill.preconditions).every((need) => {
      const { keys, variables } = readsOfConditions([need], action.skill.lets);
      return keys.length > 0 || variables.has("now") || judge(new Scope(project, world, action), need).truth === "true";
    });
  let room = MOST_WIDENED;
  const others = skills
    .sort((a, b) => actionCountOf(a) - actionCountOf(b))
    .flatMap((skill) => {
      room -= actionCountOf(skill);
      return room < 0 ? [] : [...actionsOf(skill)];
    })
    .filter((action) => !reachable.has(actionKey(action)) && makesSense(action))
    .map((action) => bindAction(action.skill, argsOf(action)));
  return { ...problem, actions: [...actions, ...usable(problem, others)] };
}

/** The easier problem in which every one-line condition on these facts holds. */
export function withoutNeedsOn(problem: Problem, keys: readonly string[]): Problem {
  if (keys.length === 0) return problem;
  const isKept = (need: Condition): boolean => !isPlain(need) || !keys.includes(need.key);
  const ease = (action: Action): Action =>
    action.skill.preconditions.every(isKept)
      ? action
      : { ...action, skill: { ...action.skill, preconditions: action.skill.preconditions.filter(isKept) } };
  const actions = problem.actions.map(ease);
  return { ...problem, goal: problem.goal.filter(isKept), actions };
}
