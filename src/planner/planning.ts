import type { Condition, Project } from "../model";
import { allHold, goalOf, livePlan, type World } from "../world";
import { Allowance, type Budget, type Work } from "./budget";
import { type GroundTask, ground, type Move } from "./grounding";
import { resolveSteps, stepsOfMoves } from "./imagine";
import { emptyResult, hasRefresh, type Objective, type PlanResult } from "./plan";
import { type Problem, passesGate, poseProblem } from "./problem";
import { walkWithRefreshes } from "./refresh";
import { findRepair } from "./repair";
import { contradictionIn, explainUnreachable, provesUnreachable } from "./root-cause";
import { schedule } from "./schedule";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";

export interface PlanOptions {
  goal: readonly Condition[];
  objective: Objective;
}

/** The plan of some moves. It is `optimal` if a search `isProved` and nothing lies outside what that proves. */
export function solvedBy(
  problem: Problem,
  { isPlain, gap }: GroundTask,
  moves: readonly Move[],
  isProved = false,
): PlanResult {
  const { route, faults } = schedule(problem, stepsOfMoves(problem.first, moves));
  if (faults > 0 && !isPlain) return { ...emptyResult("budget"), limit: { kind: "unforeseen" } };
  const price = moves.reduce((sum, move) => sum + ("action" in move ? problem.priceOf(move.action, move.cost) : 0), 0);
  const limit = isProved && gap && price > gap.exactUpTo ? gap.limit : undefined;
  return {
    ...emptyResult("solved"),
    ...route,
    optimal: isProved && !limit && !hasRefresh(route),
    ...(limit && { limit }),
  };
}

/** One search, advanced in slices so that its owner can report progress or drop it. */
export class Planning {
  readonly #problem: Problem;
  readonly #task: GroundTask;
  readonly #search: AnytimeSearch<Move>;
  readonly #isContradictory: boolean;
  readonly #wantsRepair: boolean;
  #solved: { moves: readonly Move[]; isProved: boolean; result: PlanResult } | undefined;
  #withoutPlan: PlanResult | undefined;
  #diagnosis: Work | undefined;

  /** Without `wantsRepair`, it ends as soon as the goal is proved out of reach. */
  constructor(project: Project, world: World, { goal, objective }: PlanOptions, wantsRepair = true) {
    this.#wantsRepair = wantsRepair;
    this.#problem = poseProblem(project, world, goal, objective);
    this.#task = ground(this.#problem);
    this.#search = new AnytimeSearch(simplify(this.#task));
    this.#isContradictory = contradictionIn(project, goal) !== undefined;
  }

  /** True once finished: proved, explained, or at the memory limit. */
  advance(nodes: number): boolean {
    const search = this.#search;
    for (let left = nodes; left > 0; left--) {
      if (!this.#isContradictory && !search.advance(1)) continue;
      if (search.plan || search.state === "out-of-memory") return true;
      this.#diagnosis ??= this.#diagnose();
      if (this.#diagnosis.next().done) return true;
    }
    return false;
  }

  *#diagnose(): Work {
    if (!this.#isContradictory && !provesUnreachable(this.#task)) {
      this.#withoutPlan = { ...emptyResult("budget"), limit: this.#task.gap?.limit };
      return;
    }
    const explain = (repair: PlanResult["repair"]): PlanResult => ({
      ...emptyResult("unreachable"),
      ...explainUnreachable(this.#problem, this.#task, repair),
      repair,
    });
    this.#withoutPlan = explain([]);
    if (this.#wantsRepair && !this.#isContradictory) this.#withoutPlan = explain(yield* findRepair(this.#problem));
  }

  /** The best so far. */
  result(): PlanResult {
    const { plan: moves, state, expanded } = this.#search;
    if (!moves) return { ...(this.#withoutPlan ?? emptyResult("budget")), expanded };
    const isProved = state === "proved";
    if (this.#solved?.moves !== moves || this.#solved.isProved !== isProved)
      this.#solved = { moves, isProved, result: solvedBy(this.#problem, this.#task, moves, isProved) };
    return { ...this.#solved.result, expanded };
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
  const { event, stepsDone, isStepRunning } = plan;
  const rest = event.steps.slice(stepsDone);
  const intendedSteps = resolveSteps(project, rest);
  const problem = poseProblem(project, world, goal, event.objective ?? "cost");
  if (intendedSteps.length < rest.length) return undefined;
  if (problem.first && !isStepRunning && problem.first.skill !== intendedSteps[0]?.action.skill) return undefined;
  const walk = walkWithRefreshes(problem, intendedSteps, isStepRunning);
  const route = walk.arrive(goal);
  const next = intendedSteps[0]?.action;
  const cannotStart = !isStepRunning && next !== undefined && !passesGate(project, world, next);
  if (walk.faults > 0 || route.steps.length > rest.length || cannotStart) return undefined;
  return { ...emptyResult("solved"), ...route, optimal: event.optimal ?? false };
}
