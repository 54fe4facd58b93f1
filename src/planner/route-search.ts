import { requirementsOf } from "../model";
import type { Work } from "./budget";
import { type ForeseenTask, foresee, isLapse } from "./foresight";
import type { Move } from "./ground-task";
import { type IntendedStep, stepsOfMoves } from "./imagine";
import { emptyResult, hasRefresh, type PlanLimit, type PlanResult } from "./plan";
import type { Problem } from "./problem";
import { surpriseOf } from "./readings";
import { provesUnreachable, timedPartsOf } from "./root-cause";
import { schedule, withoutIdleWaits } from "./schedule";
import { AnytimeSearch } from "./search/anytime";
import { simplify } from "./search/simplify";
import type { IndexedTask } from "./search/task";
import { TimedSearch } from "./timed-search";

/** The search among plans of one cost is a second search, and gets no more than this. */
const TIE_NODES = 2000;
const PART_NODES = 10_000;
/** Far below any cost, so that they only break ties: first by the readings, then by the delays. */
const TIE_PRICES = { surprise: 1e-4, longestDelay: 1e-8 };

const priceOfMoves = ({ priceOf }: Problem, moves: readonly Move[]): number =>
  moves.reduce((sum, move) => sum + ("action" in move ? priceOf(move.action, move.cost) : 0), 0);

/** The plan of some steps. It is `optimal` if it `isProved` so at its `price`, and nothing lies outside what that proves. */
function solvedWith(
  problem: Problem,
  { isPlain, isTimed, gap }: ForeseenTask,
  steps: readonly IntendedStep[],
  { price, isProved }: { price: number; isProved: boolean },
): PlanResult {
  const { route, faults } = schedule(problem, steps);
  if (faults > 0 && (isTimed || !isPlain))
    return { ...emptyResult("budget"), limit: { kind: isTimed ? "time" : "unforeseen" } };
  const limit = isProved && gap && price > gap.exactUpTo ? gap.limit : undefined;
  return {
    ...emptyResult("solved"),
    ...route,
    optimal: isProved && !limit && !hasRefresh(route),
    ...(limit && { limit }),
  };
}

export const solvedBy = (problem: Problem, task: ForeseenTask, moves: readonly Move[], isProved = false): PlanResult =>
  solvedWith(problem, task, stepsOfMoves(problem, moves), { price: priceOfMoves(problem, moves), isProved });

/** Searches a task, breaks ties between its cheapest plans, and turns to real worlds if the clock rules its plan out. */
export class RouteSearch {
  /** Once it has ended without a plan: `none` is a proof. */
  ending: "none" | "out-of-memory" | PlanLimit | undefined;
  readonly #problem: Problem;
  readonly #task: ForeseenTask;
  readonly #simple: IndexedTask<Move>;
  readonly #search: AnytimeSearch<Move>;
  #timedSearch: TimedSearch | undefined;
  #sequel: Work | undefined;
  #best: { moves: readonly Move[]; isProved: boolean; result: PlanResult } | undefined;

  constructor(problem: Problem, task: ForeseenTask) {
    this.#problem = problem;
    this.#task = task;
    this.#simple = simplify(task);
    this.#search = new AnytimeSearch(this.#simple);
  }

  /** Whether the task had a plan, and the clock ruled it out. */
  get hasRuledOut(): boolean {
    return this.#timedSearch !== undefined;
  }

  get expanded(): number {
    return this.#search.expanded + (this.#timedSearch?.expanded ?? 0);
  }

  /** True once it has ended. */
  advance(nodes: number): boolean {
    for (let left = nodes; left > 0; left--) {
      if (!this.#search.advance(1)) continue;
      this.#sequel ??= this.#conclude();
      if (this.#sequel.next().done) return true;
    }
    return false;
  }

  /** The best so far, if it has any that works. */
  plan(): PlanResult | undefined {
    const { plan: moves, state } = this.#search;
    if (!moves) return undefined;
    const isProved = state === "proved";
    if (this.#best?.moves !== moves || this.#best.isProved !== isProved)
      this.#best = { moves, isProved, result: solvedBy(this.#problem, this.#task, moves, isProved) };
    return this.#best.result.status === "solved" ? this.#best.result : undefined;
  }

  *#conclude(): Work {
    const { plan: moves, state } = this.#search;
    const { gap, isTimed } = this.#task;
    if (!moves) {
      this.ending = state === "out-of-memory" ? state : provesUnreachable(this.#task) ? "none" : gap?.limit;
      return;
    }
    if (this.plan() && state === "proved") yield* this.#breakTies(moves);
    if (!this.plan() && isTimed) yield* this.#searchInTime(state === "proved" ? priceOfMoves(this.#problem, moves) : 0);
    else if (!this.plan()) this.ending = { kind: "unforeseen" };
  }

  #replaceBest(result: PlanResult): void {
    if (this.#best && result.status === "solved") this.#best.result = result;
  }

  *#breakTies(moves: readonly Move[]): Work {
    const problem = this.#problem;
    const { operators } = this.#simple;
    if (!moves.some((move) => "finds" in move || ("waits" in move && move.waits > 0))) return;
    const longestMs = operators.reduce((most, { label }) => Math.max(most, "waits" in label ? label.waits : 0), 1);
    const extraFor = (move: Move): number => {
      if ("finds" in move) return TIE_PRICES.surprise * surpriseOf(problem.project, problem.world, move.finds);
      return "waits" in move ? (TIE_PRICES.longestDelay * move.waits) / longestMs : 0;
    };
    const extraOf = (plan: readonly Move[]): number => plan.reduce((sum, move) => sum + extraFor(move), 0);
    const priced = operators.map((operator) => ({ ...operator, cost: operator.cost + extraFor(operator.label) }));
    const search = new AnytimeSearch({ ...this.#simple, operators: priced });
    for (let node = 0; node < TIE_NODES && !search.advance(1); node++) yield;
    const other = search.plan;
    if (!other || extraOf(other) >= extraOf(moves) * (1 - 1e-12)) return;
    const isDearer = priceOfMoves(problem, other) > priceOfMoves(problem, moves) * (1 + 1e-12);
    if (isDearer || other.filter(isLapse).length > moves.filter(isLapse).length) return;
    const [result, held] = [solvedBy(problem, this.#task, other, true), this.plan() as PlanResult];
    const risksOf = ({ steps }: PlanResult): number => steps.filter(({ atRisk }) => atRisk.length > 0).length;
    if ((result.optimal || !held.optimal) && risksOf(result) <= risksOf(held)) this.#replaceBest(result);
  }

  /** Whether the part of the goal that machines bear on is out of reach by itself, which is far quicker to prove. */
  *#isPartlyRuledOut(): Work<boolean> {
    const timedParts = timedPartsOf(this.#problem);
    if (timedParts.length === 0 || timedParts.length === requirementsOf(this.#problem.goal).length) return false;
    const narrowed = { ...this.#problem, goal: timedParts };
    const search = new TimedSearch(narrowed, foresee(narrowed));
    for (let node = 0; node < PART_NODES; node++) {
      if (search.advance(1)) return !search.plan && search.isExhaustive;
      yield;
    }
    return false;
  }

  *#searchInTime(leastPrice: number): Work {
    const search = new TimedSearch(this.#problem, this.#task);
    this.#timedSearch = search;
    if (yield* this.#isPartlyRuledOut()) {
      this.ending = "none";
      return;
    }
    while (!search.advance(1)) yield;
    const limit = this.#task.gap?.limit ?? { kind: "time" };
    if (search.plan) {
      const { steps, price } = search.plan;
      const isProved = search.isExhaustive || price <= leastPrice * (1 + 1e-12);
      const result = solvedWith(this.#problem, this.#task, withoutIdleWaits(this.#problem, steps), { price, isProved });
      this.#replaceBest(isProved ? result : { ...result, limit });
    }
    if (!this.plan()) this.ending = search.isExhaustive && !search.plan ? "none" : limit;
  }
}
