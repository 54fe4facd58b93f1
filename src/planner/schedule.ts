import type { IntendedStep } from "./imagine";
import type { Route } from "./plan";
import type { Problem } from "./problem";
import { walkWithRefreshes } from "./refresh";
import { walkThrough } from "./walk";

/** Each order tried is a walk through the reducer, so the trials are bounded by their steps in all. */
const MOST_TRIAL_STEPS = 600;

interface Timing {
  route: Route;
  faults: number;
  risks: number;
  /** What its refreshes add. */
  surcharge: number;
}

const risksOf = ({ steps }: Route): number => steps.reduce((sum, { atRisk }) => sum + atRisk.length, 0);

function time(problem: Problem, intendedSteps: readonly IntendedStep[]): Timing {
  const { project, world, goal, priceOf } = problem;
  const first = walkWithRefreshes(problem, intendedSteps);
  const refreshes = first.intendedSteps.filter((intended) => intended.refreshes.length > 0);
  // The first walk does not follow where the refreshes' own needs come from.
  const walk =
    first.intendedSteps.length > intendedSteps.length ? walkThrough(project, world, first.intendedSteps, goal) : first;
  const route = walk.arrive(goal);
  if (walk.faults > 0 && refreshes.length > 0) {
    // A refresh has changed a fact that a rule or an effect reads, so the needs are left at risk.
    const bare = walkThrough(project, world, intendedSteps, goal);
    const risky = bare.arrive(goal);
    if (bare.faults === 0) return { route: risky, faults: 0, risks: risksOf(risky), surcharge: 0 };
  }
  return {
    route,
    faults: walk.faults,
    risks: risksOf(route),
    surcharge: refreshes.reduce((sum, { action }) => sum + priceOf(action), 0),
  };
}

const isBetter = (a: Timing, b: Timing): boolean =>
  (a.faults - b.faults ||
    a.risks - b.risks ||
    a.surcharge - b.surcharge ||
    a.route.steps.length - b.route.steps.length) < 0;

/** Orders that shorten the wait between a supply and a need that it does not last until. */
function* closerOrders(
  { project, world, goal, first }: Problem,
  intendedSteps: readonly IntendedStep[],
): Generator<IntendedStep[]> {
  const { steps, dependencies } = walkThrough(project, world, intendedSteps, goal).arrive(goal);
  const movable = first ? 1 : 0;
  const moved = (from: number, to: number): IntendedStep[] =>
    intendedSteps.toSpliced(from, 1).toSpliced(to, 0, intendedSteps[from] as IntendedStep);
  for (const { condition, from, to } of dependencies) {
    if (!(steps[to] ?? steps.at(-1))?.atRisk.includes(condition)) continue;
    if (from >= movable && from < to - 1) yield moved(from, to - 1);
    const needs = steps[to]?.needs;
    if (!needs) continue;
    const earliest = needs.reduce((latest, need) => Math.max(latest, need.from + 1), movable);
    if (earliest < to) yield moved(to, earliest);
    for (let between = to - 1; between >= Math.max(from + 1, movable); between--) yield moved(between, to);
  }
}

/** Turns the steps that a search found into a timed, explained route. A better order is preferred to a refresh. */
export function schedule(problem: Problem, intendedSteps: readonly IntendedStep[]): Pick<Timing, "route" | "faults"> {
  let order = intendedSteps;
  let best = time(problem, order);
  let tries = 0;
  for (let hasImproved = true; hasImproved && (best.risks > 0 || best.route.steps.length > intendedSteps.length); ) {
    hasImproved = false;
    for (const other of closerOrders(problem, order)) {
      if (++tries * intendedSteps.length > MOST_TRIAL_STEPS) break;
      const timing = time(problem, other);
      hasImproved = isBetter(timing, best);
      if (!hasImproved) continue;
      [order, best] = [other, timing];
      break;
    }
  }
  return best;
}
