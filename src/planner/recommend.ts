import {
  type Action,
  type Args,
  actionKey,
  type Condition,
  doneKey,
  type FactCondition,
  isUnannotated,
  keysOf,
  matchesPattern,
  namedAction,
  type Project,
  perProject,
  readsOfEffects,
  requirementsOf,
  type Skill,
  specOf,
  usageOf,
  type Value,
  valueAfter,
} from "../model";
import { allHold, type Belief, beliefOf, cloneWorld, isReached, staleAt, type World } from "../world";
import { type IntendedStep, perform, wantsOn } from "./imagine";
import { observedKeysOf, outputKeysOf } from "./needs";
import type { PlanResult, Route } from "./plan";
import { predictValue, resolveNow } from "./predicted-value";
import { forcedAction } from "./problem";
import { selectorFor } from "./selector";
import { walkThrough } from "./walk";

export interface Recommendation {
  skill: string | undefined;
  args?: Args;
  /** How long to wait first, if at all. */
  waitMs?: number;
  /** A `selector` pick is not known to lead to the goal. With `wait` there is no step: time alone brings the goal. */
  basis: "plan" | "wait" | "selector" | "forced" | "goal-reached" | "nothing";
}

export interface GreedyRoute extends Route {
  reachesGoal: boolean;
}

const LONGEST_GREEDY_ROUTE = 200;

/** The keys and patterns that gates and effects read. */
const consultedKeysOf = perProject(({ skills }): readonly string[] =>
  [...skills.values()].flatMap(({ preconditions, postconditions, lets }) => [
    ...keysOf(requirementsOf(preconditions), lets),
    ...readsOfEffects(postconditions, lets).keys,
  ]),
);

function wouldChange(project: Project, world: World, goal: readonly Condition[], action: Action): boolean {
  const { skill } = action;
  const hasAged = (key: string, { expiresAt }: Belief): boolean =>
    expiresAt < staleAt(specOf(project, key), { at: world.clock, validForMs: undefined });
  const resolution = resolveNow(project, world, action);
  const outputKeys = outputKeysOf(skill);
  // A tally moves every time, so it would be a reason to repeat a skill without end.
  const isTally = (key: string): boolean =>
    resolution.effects.every((effect) => effect.key !== key || effect.op === "shift") &&
    ![...keysOf(goal), ...consultedKeysOf(project)].some((pattern) => matchesPattern(pattern, key));
  const counts = (key: string): boolean =>
    !outputKeys.includes(key) && !(world.completed.has(skill.name) && isTally(key));
  const changesFact = (key: string): boolean => {
    const spec = specOf(project, key);
    const belief = beliefOf(project, world, key);
    const priorOf = (value: Value): number => belief.distribution?.[spec.values?.indexOf(value) ?? -1] ?? 0;
    const predicted = predictValue(world, skill, key, spec, priorOf, resolution);
    if (predicted === undefined) return false;
    if (predicted !== null) return belief.status !== "known" || belief.value !== predicted || hasAged(key, belief);
    const effect = resolution.effects.findLast((written) => written.key === key);
    if (effect?.op === "shift") return false;
    const value = effect && effect.op !== "unknown" ? valueAfter(effect, spec) : undefined;
    if (value === undefined) return belief.status !== "unknown";
    // An unsure effect still moves a filtered belief each time; otherwise it says the same thing again.
    return belief.status !== "uncertain" || belief.value !== value || spec.fusion === "filter" || hasAged(key, belief);
  };
  const isWorthALook = (key: string): boolean => {
    const belief = beliefOf(project, world, key);
    return belief.status !== "known" || hasAged(key, belief);
  };
  const done = doneKey(skill.name);
  const isDoneNeeded = usageOf(project).has(done) || keysOf(goal).includes(done);
  return (
    resolution.effects.some(({ key }) => counts(key) && changesFact(key)) ||
    observedKeysOf(skill).some(isWorthALook) ||
    (isDoneNeeded && changesFact(done))
  );
}

function firstUseful(
  project: Project,
  world: World,
  goal: readonly Condition[],
  candidates: Iterable<Action>,
): Action | undefined {
  for (const action of candidates) {
    const isWanted = !world.critique.skipped.includes(actionKey(action)) && !isUnannotated(project, action.skill, goal);
    if (isWanted && wouldChange(project, world, goal, action)) return action;
  }
  return undefined;
}

/** The next step. Without a plan, which is how to ask for the greedy policy, the selector chooses. */
export function recommend(
  project: Project,
  world: World,
  goal: readonly Condition[],
  plan: PlanResult | undefined,
): Recommendation {
  if (isReached(project, world, goal)) return { skill: undefined, basis: "goal-reached" };
  const forced = forcedAction(project, world);
  if (forced) return { ...namedAction(forced), basis: "forced" };
  const step = plan?.steps[0];
  if (step) {
    const { skill, args, waitMs } = step;
    return { skill, ...(args && { args }), ...(waitMs > 0 && { waitMs }), basis: "plan" };
  }
  if (plan && plan.finalWaitMs > 0) return { skill: undefined, waitMs: plan.finalWaitMs, basis: "wait" };
  const candidatesIn = selectorFor(project, world, goal);
  // Where the planner could not see past a reading, taking that reading comes first.
  const unread = plan?.limit?.kind === "reading" ? plan.limit.key : undefined;
  const lookers =
    unread === undefined ? [] : [...candidatesIn(world)].filter(({ skill }) => observedKeysOf(skill).includes(unread));
  const action = firstUseful(project, world, goal, lookers) ?? firstUseful(project, world, goal, candidatesIn(world));
  return action ? { ...namedAction(action), basis: "selector" } : { skill: undefined, basis: "nothing" };
}

/** For each fact that a skill looks at and that is not known, the first condition that wants it. A known fact is found as it is. */
function assumedFindingsOf(project: Project, world: World, goal: readonly Condition[], skill: Skill): FactCondition[] {
  return observedKeysOf(skill).flatMap((key): FactCondition | [] => {
    const { status, value } = beliefOf(project, world, key);
    const wanted = wantsOn(project, goal, key).find((need) => status !== "known" || allHold(project, world, [need]));
    return wanted ?? (value === undefined ? [] : { key, op: "==", value });
  });
}

/** Where the selector alone would go. It ends at the goal, with nothing left to do, or on coming round in a circle. */
export function greedyRoute(project: Project, world: World, goal: readonly Condition[]): GreedyRoute {
  const candidatesIn = selectorFor(project, world, goal);
  const draft = cloneWorld(world);
  const intendedSteps: IntendedStep[] = [];
  const seen = new Set<string>();
  while (intendedSteps.length < LONGEST_GREEDY_ROUTE && !isReached(project, draft, goal)) {
    const action = forcedAction(project, draft) ?? firstUseful(project, draft, goal, candidatesIn(draft));
    const beliefs = [...draft.facts.keys()].map((key) => {
      const { status, value, distribution } = beliefOf(project, draft, key);
      return [key, status, value, distribution?.map((weight) => weight.toFixed(2))].join();
    });
    const situation = [action && actionKey(action), ...beliefs.sort()].join("\n");
    if (!action || seen.has(situation)) break;
    seen.add(situation);
    const intended = { action, assumes: assumedFindingsOf(project, draft, goal, action.skill), refreshes: [] };
    intendedSteps.push(intended);
    perform(project, draft, intended);
  }
  const reachesGoal = isReached(project, draft, goal);
  const end = reachesGoal ? goal : [];
  return { ...walkThrough(project, world, intendedSteps, end).arrive(end), reachesGoal };
}
