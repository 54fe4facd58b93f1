import { BestFirst, pathOf } from "./best-first";
import { FirstPlanSearch } from "./first-plan";
import { Successors } from "./successors";
import { apply, holdAll, type IndexedTask, initialState, type Operator, type Task } from "./task";

/** Each of the two searches that run side by side gives up at this size. */
const MOST_BYTES = 128 * 2 ** 20;
/** Until there is a plan, the greedy search gets the first few nodes, then a few of each round while A* looks easy, then half. */
const HEAD_START = 2;
const EASY = { turns: 1000, effort: 200_000, round: 64 };
/** Once A* has spent this much without an end, weighted searches get one part of the time to its five, to improve the plan meanwhile. */
const PATIENCE = 6_000_000;
const EXACT_SHARE = 5;
const WEIGHTS = [3, 2, 1.5, 1.25];
/** Trimming takes quadratic time. */
const LONGEST_TRIMMED = 2000;

/** Drops each step that the plan can do without, together with the steps that only it made possible. */
function trim<Label>(task: Task<Label>, plan: readonly Operator<Label>[]): readonly Operator<Label>[] {
  if (plan.length > LONGEST_TRIMMED) return plan;
  const before = initialState(task);
  let kept = plan;
  for (let at = 0; at < kept.length; ) {
    const state = before.slice();
    const without = kept.filter((operator, index) => {
      if (index <= at || !holdAll(state, operator.needs)) return index < at;
      apply(state, operator);
      return true;
    });
    if (holdAll(state, task.goal)) kept = without;
    else apply(before, kept[at++] as Operator);
  }
  return kept;
}

/** Finds some plan quickly, then cheaper ones, then the proof that none is cheaper. */
export class AnytimeSearch<Label> {
  /** The best so far. */
  plan: readonly Label[] | undefined;
  /** `proved`: the plan is a cheapest one, or there is none. */
  state: "searching" | "proved" | "out-of-memory" = "searching";
  expanded = 0;
  readonly #task: IndexedTask<Label>;
  readonly #successors: Successors;
  readonly #mostBytes: number;
  #cost = Number.POSITIVE_INFINITY;
  #turns = 0;
  #greedy: FirstPlanSearch | undefined;
  #exact: BestFirst | undefined;
  #isExactFull = false;
  #weighted: BestFirst | undefined;
  #weightedEffort = 0;
  readonly #weights = [...WEIGHTS];

  constructor(task: IndexedTask<Label>, mostBytes = MOST_BYTES) {
    this.#task = task;
    this.#mostBytes = mostBytes;
    this.#successors = new Successors(task);
    this.#greedy = new FirstPlanSearch(task, this.#successors);
  }

  /** True once there is nothing more to do. */
  advance(nodes: number): boolean {
    for (let left = nodes; left > 0 && this.state === "searching"; left--) this.#step();
    if (this.state === "searching") return false;
    this.#greedy = this.#exact = this.#weighted = undefined;
    return true;
  }

  #step(): void {
    const turn = this.#turns++;
    const effort = this.#exact?.effort ?? 0;
    const round = turn < EASY.turns && effort < EASY.effort ? EASY.round : 2;
    const isExactAhead = effort > PATIENCE + EXACT_SHARE * this.#weightedEffort;
    if (this.#greedy && (turn < HEAD_START || turn % round === 0 || this.#isExactFull)) this.#stepGreedy(this.#greedy);
    else if (!this.#greedy && this.#weights.length > 0 && (isExactAhead || this.#isExactFull)) this.#stepWeighted();
    else if (this.#isExactFull) this.state = "out-of-memory";
    else this.#stepExact();
  }

  #stepGreedy(search: FirstPlanSearch): void {
    const before = search.expanded;
    const found = search.step();
    this.expanded += search.expanded - before;
    if (found === "exhausted") this.state = "proved";
    else if (found) this.#keep(found);
    else if (search.bytes > this.#mostBytes) this.#greedy = undefined;
  }

  #stepExact(): void {
    this.#exact ??= new BestFirst(this.#task, 1, this.#successors);
    if (this.#stepBestFirst(this.#exact)) this.state = "proved";
    else if (this.#exact.bytes > this.#mostBytes) [this.#exact, this.#isExactFull] = [undefined, true];
  }

  #stepWeighted(): void {
    this.#weighted ??= new BestFirst(this.#task, this.#weights[0] ?? 1, this.#successors);
    const search = this.#weighted;
    const before = search.effort;
    const hasEnded = this.#stepBestFirst(search);
    this.#weightedEffort += search.effort - before;
    if (
      !hasEnded &&
      search.bytes <= this.#mostBytes &&
      search.effort <= PATIENCE * 2 ** (WEIGHTS.length - this.#weights.length)
    )
      return;
    this.#weights.shift();
    this.#weighted = undefined;
  }

  /** True when the search has found its plan or run out of nodes. */
  #stepBestFirst(search: BestFirst): boolean {
    const before = search.expanded;
    search.bound = this.#cost;
    const found = search.step();
    this.expanded += search.expanded - before;
    if (found === "exhausted") this.state = "proved";
    else if (found) this.#keep(pathOf(found));
    return found !== undefined;
  }

  #keep(path: readonly number[]): void {
    const plan = trim(
      this.#task,
      path.map((index) => this.#task.operators[index] as Operator<Label>),
    );
    this.plan = plan.map(({ label }) => label);
    this.#cost = plan.reduce((sum, { cost }) => sum + cost, 0);
    this.#greedy = undefined;
    if (this.#cost === 0) this.state = "proved";
  }
}
