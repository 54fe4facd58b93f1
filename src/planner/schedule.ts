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

const waitOf = ({ steps, finalWaitMs }: Route): number => steps.reduce((sum, { waitMs }) => sum + waitMs, finalWaitMs);

/** The same steps, with the refreshes after a wait taken in its last moments. */
function refreshingSooner(intendedSteps: readonly IntendedStep[]): IntendedStep[] {
  return intendedSteps.map((intended, index) => {
    let { waitMs = 0 } = intended;
    for (let at = index; waitMs > 0 && intendedSteps[at]?.refreshes.length; at++)
      waitMs -= (intendedSteps[at] as IntendedStep).action.skill.durationMs;
    return { ...intended, waitMs: Math.max(0, waitMs) };
  });
}

function time(problem: Problem, intendedSteps: readonly IntendedStep[]): Timing {
  const { project, world, goal, priceOf } = problem;
  const first = walkWithRefreshes(problem, intendedSteps);
  const refreshes = first.intendedSteps.filter((intended) => intended.refreshes.length > 0);
  // The first walk does not follow where the refreshes' own needs come from.
  const walk =
    first.intendedSteps.length > intendedSteps.length ? walkThrough(project, world, first.intendedSteps, goal) : first;
  let route = walk.arrive(goal);
  if (walk.faults === 0 && refreshes.some(({ waitMs }) => waitMs)) {
    const sooner = walkThrough(project, world, refreshingSooner(first.intendedSteps), goal);
    const other = sooner.arrive(goal);
    if (sooner.faults === 0 && risksOf(other) <= risksOf(route) && waitOf(other) < waitOf(route)) route = other;
  }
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

/** Without its refreshes. A computed cost may change with the order. */
const ownCostOf = ({ steps }: Route): number =>
  Number(steps.reduce((sum, { cost, refreshes }) => sum + (refreshes.length > 0 ? 0 : cost), 0).toPrecision(12));

const isBetter = (a: Timing, b: Timing): boolean =>
  (a.faults - b.faults ||
    ownCostOf(a.route) - ownCostOf(b.route) ||
    a.risks - b.risks ||
    a.surcharge - b.surcharge ||
    a.route.steps.length - b.route.steps.length ||
    waitOf(a.route) - waitOf(b.route)) < 0;

/** Orders that bring a need nearer to a supply that does not last until then, and orders that put a wait to use. */
function* closerOrders(
  { project, world, goal, first }: Problem,
  intendedSteps: readonly IntendedStep[],
): Generator<IntendedStep[]> {
  const { steps, finalWaitMs, dependencies } = walkThrough(project, world, intendedSteps, goal).arrive(goal);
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
  for (const [at, waitMs] of [...steps.map((step) => step.waitMs), finalWaitMs].entries()) {
    if (waitMs === 0) continue;
    for (let later = at + 1; later < steps.length; later++)
      if (steps[later]?.needs.every(({ from }) => from < at || from === later))
        yield moved(later, Math.max(at, movable));
    for (let earlier = at - 2; earlier >= movable; earlier--)
      if (steps[earlier]?.supplies.every(({ to }) => to >= at)) yield moved(earlier, at - 1);
  }
}

/** Drops each wait that can as well be left to a later gate, so that no step is put off without need. */
export function withoutIdleWaits(problem: Problem, intendedSteps: readonly IntendedStep[]): readonly IntendedStep[] {
  let [steps, best] = [intendedSteps, time(problem, intendedSteps)];
  intendedSteps.forEach((intended, index) => {
    if (!intended.waitMs) return;
    const sooner = steps.with(index, { ...intended, waitMs: 0 });
    const timing = time(problem, sooner);
    if (!isBetter(best, timing)) [steps, best] = [sooner, timing];
  });
  return steps;
}

/** Turns the steps that a search found into a timed, explained route. A better order is preferred to a refresh. */
export function schedule(problem: Problem, intendedSteps: readonly IntendedStep[]): Pick<Timing, "route" | "faults"> {
  let order = intendedSteps;
  let best = time(problem, order);
  let tries = 0;
  const mayImprove = ({ risks, route }: Timing): boolean =>
    risks > 0 || route.steps.length > intendedSteps.length || waitOf(route) > 0;
  for (let hasImproved = true; hasImproved && mayImprove(best); ) {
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
