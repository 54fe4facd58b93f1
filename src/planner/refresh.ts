import { type Action, actionKey, byCodePoint, type FactCondition, specOf, successEffects } from "../model";
import { cloneWorld, staleAt, truthOf, type World } from "../world";
import { type IntendedStep, perform } from "./imagine";
import { observedKeysOf, outputKeysOf } from "./needs";
import { meets, predictValue } from "./predicted-value";
import { type Problem, passesGate } from "./problem";
import { needsOf, Walk } from "./walk";

/** Whether running a skill now would spoil a later step: by undoing its need, or by using up its one run. */
function spoils(
  { project, world, goal }: Problem,
  walk: Walk,
  action: Action,
  ahead: readonly IntendedStep[],
): boolean {
  const { skill } = action;
  if (!skill.idempotent && ahead.some((intended) => actionKey(intended.action) === actionKey(action))) return true;
  return successEffects(skill).some(({ key }) => {
    const spec = specOf(project, key);
    const predicted = predictValue(world, skill, key, spec);
    if (
      predicted === undefined ||
      outputKeysOf(skill).includes(key) ||
      walk.supplied(key).every((held) => meets(held, predicted, spec))
    )
      return false;
    const rewrite = ahead.findIndex((intended) => predictValue(world, intended.action.skill, key, spec) !== undefined);
    const exposed = rewrite < 0 ? needsOf(ahead, goal) : needsOf(ahead.slice(0, rewrite + 1), []);
    return exposed.some((need) => need.key === key && walk.isSupplied(need) && !meets(need, predicted, spec));
  });
}

/** The cheapest skill that can run in `draft` and renew `lapsed`, without spoiling what is ahead. */
function findRefresh(
  problem: Problem,
  walk: Walk,
  draft: World,
  lapsed: FactCondition,
  ahead: readonly IntendedStep[],
): Action | undefined {
  const { project, actions, priceOf } = problem;
  const { key } = lapsed;
  const spec = specOf(project, key);
  return actions
    .filter(
      ({ skill }) => observedKeysOf(skill).includes(key) || meets(lapsed, predictValue(draft, skill, key, spec), spec),
    )
    .sort(
      (a, b) =>
        priceOf(a) - priceOf(b) || a.skill.durationMs - b.skill.durationMs || byCodePoint(a.skill.name, b.skill.name),
    )
    .find((action) => passesGate(project, draft, action) && !spoils(problem, walk, action, ahead));
}

/** Picks the refreshes before a step. They take time too, so it keeps the series that leaves the fewest needs unmet. */
function chooseRefreshes(
  problem: Problem,
  walk: Walk,
  needs: readonly FactCondition[],
  ahead: readonly IntendedStep[],
): IntendedStep[] {
  const { project } = problem;
  if (walk.lapsed(needs).length === 0) return [];
  const draft = cloneWorld(walk.draft);
  const lifetimeOf = ({ key }: FactCondition): number =>
    Math.min(staleAt(specOf(project, key), { at: 0, validForMs: undefined }), Number.MAX_VALUE);
  const longestLivedFirst = needs.filter((need) => walk.isSupplied(need)).sort((a, b) => lifetimeOf(b) - lifetimeOf(a));
  const unmet = (): FactCondition[] => longestLivedFirst.filter((need) => truthOf(project, draft, need) !== "true");
  const tried: IntendedStep[] = [];
  let best = { length: 0, unmet: unmet().length };
  while (best.unmet > 0 && tried.length < 2 * needs.length) {
    const lapsed = unmet();
    let action: Action | undefined;
    for (const condition of lapsed) action ??= findRefresh(problem, walk, draft, condition, ahead);
    if (!action) break;
    const intended: IntendedStep = {
      action,
      assumes: observedKeysOf(action.skill).flatMap((key) => walk.supplied(key)),
      refreshes: [],
    };
    perform(project, draft, intended);
    const left = unmet();
    tried.push({ ...intended, refreshes: lapsed.filter((condition) => !left.includes(condition)) });
    if (left.length < best.unmet) best = { length: tried.length, unmet: left.length };
  }
  return tried.slice(0, best.length);
}

/** Walks steps against the clock, placing a refresh wherever a need will have lapsed and a skill can renew it. */
export function walkWithRefreshes(
  problem: Problem,
  intendedSteps: readonly IntendedStep[],
  isFirstUnderWay = false,
): Walk {
  const { project, world, goal } = problem;
  const walk = new Walk(project, world, intendedSteps, goal);
  for (let index = 0; index <= intendedSteps.length; index++) {
    const intended = intendedSteps[index];
    const isUnderWay = isFirstUnderWay && index === 0;
    const conditions = intended?.action.skill.preconditions ?? goal;
    if (!intended) walk.waitFor(goal);
    else if (!isUnderWay) walk.waitBefore(intended);
    const needs = walk.factsBehind(conditions, intended?.action);
    if (!isUnderWay && walk.lapsed(needs).length > 0) {
      const refreshes = chooseRefreshes(problem, walk, needs, intendedSteps.slice(index));
      for (const refresh of refreshes) walk.take(refresh);
      if (intended && refreshes.length > 0) {
        walk.waitFor(conditions, intended.action);
        walk.take({ ...intended, waitMs: 0 });
        continue;
      }
    }
    if (intended) walk.take(intended, isUnderWay);
  }
  return walk;
}
