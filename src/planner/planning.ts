import { actionKey, type Condition, type Project } from "../model";
import { allHold, goalOf, livePlan, type World } from "../world";
import { Allowance, type Budget, type Work } from "./budget";
import { type ForeseenTask, foresee, hopingAgain, rereadableKeysOf } from "./foresight";
import { type IntendedStep, resolveSteps } from "./imagine";
import { emptyResult, type Fix, type Objective, type PlanResult } from "./plan";
import { forcedAction, type Problem, passesGate, poseProblem, widened, withoutNeedsOn } from "./problem";
import { walkWithRefreshes } from "./refresh";
import { findRepair } from "./repair";
import { contradictionIn, explainUnreachable } from "./root-cause";
import { RouteSearch } from "./route-search";

export interface PlanOptions {
  goal: readonly Condition[];
  objective: Objective;
}

/** One search, advanced in slices so that its owner can report progress or drop it. */
export class Planning {
  readonly #work: Work;
  #search: RouteSearch;
  #expandedBefore = 0;
  #withoutPlan: PlanResult | undefined;

  /**
   * Without `wantsRepair`, it ends as soon as the goal is proved out of reach. Without `mayHopeAgain`, it takes a known
   * fact to stay as it is.
   */
  constructor(
    project: Project,
    world: World,
    { goal, objective }: PlanOptions,
    { wantsRepair = true, mayHopeAgain = true } = {},
  ) {
    const problem = poseProblem(project, world, goal, objective);
    const task = foresee(problem);
    this.#search = new RouteSearch(problem, task);
    this.#work = this.#plan(problem, task, wantsRepair, mayHopeAgain);
  }

  /** True once finished: proved, explained, or at the memory limit. */
  advance(nodes: number): boolean {
    for (let left = nodes; left > 0; left--) if (this.#work.next().done) return true;
    return false;
  }

  *#plan(problem: Problem, task: ForeseenTask, wantsRepair: boolean, mayHopeAgain: boolean): Work {
    const explainIn = (wide: Problem, wideTask: ForeseenTask, repair: Fix[], isTiming = false): PlanResult => ({
      ...emptyResult("unreachable"),
      ...explainUnreachable(wide, wideTask, repair, isTiming),
      repair,
    });
    if (contradictionIn(problem.project, problem.goal)) {
      this.#withoutPlan = explainIn(problem, task, []);
      return;
    }
    while (!this.#search.advance(1)) yield;
    const mayHope = mayHopeAgain && this.#search.ending !== undefined && rereadableKeysOf(problem).length > 0;
    if (this.#search.ending === "none" && mayHope) {
      const hopeful = hopingAgain(problem);
      this.#expandedBefore = this.#search.expanded;
      this.#search = new RouteSearch(hopeful, foresee(hopeful));
      while (!this.#search.advance(1)) yield;
    }
    let last = this.#search;
    if (typeof last.ending === "object") this.#withoutPlan = { ...emptyResult("budget"), limit: last.ending };
    // A counter without a bound hides nothing, if there is no plan even with all that is asked of it granted.
    const granted: string[] = [];
    while (typeof last.ending === "object" && last.ending.kind === "values" && !granted.includes(last.ending.key)) {
      granted.push(last.ending.key);
      const easier = withoutNeedsOn(mayHope ? hopingAgain(problem) : problem, granted);
      last = new RouteSearch(easier, foresee(easier));
      while (!last.advance(1) && !last.plan()) yield;
    }
    if (last.ending !== "none") return;
    const wide = withoutNeedsOn(widened(problem), granted);
    const isSame = granted.length === 0 && wide.actions.length <= problem.actions.length;
    const wideTask = isSame ? task : foresee(wide);
    this.#withoutPlan = explainIn(wide, wideTask, [], last.hasRuledOut);
    if (!wantsRepair) return;
    const repair = yield* findRepair(wide, wideTask.isTimed || granted.length > 0 ? problem.goal : undefined);
    this.#withoutPlan = explainIn(wide, wideTask, repair, last.hasRuledOut);
  }

  /** The best so far. */
  result(): PlanResult {
    const best = this.#search.plan() ?? this.#withoutPlan ?? emptyResult("budget");
    return { ...best, expanded: this.#expandedBefore + this.#search.expanded };
  }
}

export function findPlan(project: Project, world: World, options: PlanOptions & { budget?: Budget }): PlanResult {
  const allowance = new Allowance(options.budget);
  const planning = new Planning(project, world, options);
  allowance.spendOn(planning);
  return planning.result();
}

/** The rest of the logged plan, numbered from 0, if it still works as it stands in this project and at this time. */
export function continuePlan(project: Project, world: World): PlanResult | undefined {
  const plan = livePlan(world);
  const goal = goalOf(project, world);
  if (!plan || allHold(project, world, goal)) return undefined;
  const { event, stepsDone, isStepRunning, since } = plan;
  const rest = event.steps.slice(stepsDone);
  const intendedSteps = resolveSteps(project, rest).map((intended, index) => ({
    ...intended,
    outwaits: rest[index]?.wait_ms !== undefined,
  }));
  const [next] = intendedSteps;
  // Only a refresh needs the actions to be listed.
  let posed: Problem | undefined;
  const pose = (): Problem => {
    posed ??= poseProblem(project, world, goal, event.objective ?? "cost");
    return posed;
  };
  const problem: Problem = {
    project,
    world,
    goal,
    first: forcedAction(project, world),
    get actions() {
      return pose().actions;
    },
    priceOf: (action, cost) => pose().priceOf(action, cost),
  };
  if (!next || intendedSteps.length < rest.length) return undefined;
  if (problem.first && !isStepRunning && actionKey(problem.first) !== actionKey(next.action)) return undefined;
  const follow = (steps: readonly IntendedStep[]): PlanResult | undefined => {
    const walk = walkWithRefreshes(problem, steps, isStepRunning);
    const route = walk.arrive(goal);
    const cannotStart = !isStepRunning && route.steps[0]?.waitMs === 0 && !passesGate(project, world, next.action);
    if (walk.faults > 0 || route.steps.length > rest.length || cannotStart) return undefined;
    return { ...emptyResult("solved"), ...route, optimal: event.optimal ?? false };
  };
  // A wait is worked out anew, since a machine may have moved sooner. One that no gate asks for is kept as logged.
  const asLogged = intendedSteps.map((intended, index) => ({
    ...intended,
    waitMs: (rest[index]?.wait_ms ?? 0) - (index === 0 ? world.clock - since : 0),
  }));
  return follow(intendedSteps) ?? (asLogged.some(({ waitMs }) => waitMs > 0) ? follow(asLogged) : undefined);
}
