import { Heap } from "./heap";
import { RelaxedPlanner } from "./relaxed-plan";
import { StateTable } from "./state-table";
import type { Successors } from "./successors";
import { apply, holdAll, type IndexedTask, initialState, isWorthRunning, type Operator, type State } from "./task";

interface Trail {
  id: number;
  parent: Trail | undefined;
  via: number[];
  isExpanded: boolean;
}

const TRAIL_BYTES = 180;

/**
 * Greedy best-first search for any plan at all. From each state it also follows the relaxed plan as far as that really
 * works (Vidal's lookahead, 2004), which often reaches the goal at once. Such leaps take turns with ordinary steps.
 */
export class FirstPlanSearch {
  expanded = 0;
  readonly #task: IndexedTask;
  readonly #relaxed: RelaxedPlanner;
  readonly #successors: Successors;
  readonly #table: StateTable;
  readonly #trails: Trail[] = [];
  readonly #helpful = new Heap<Trail>();
  readonly #others = new Heap<Trail>();
  readonly #state: State;

  constructor(task: IndexedTask, successors: Successors) {
    this.#task = task;
    this.#relaxed = new RelaxedPlanner(task);
    this.#successors = successors;
    this.#state = initialState(task);
    this.#table = new StateTable(this.#state.length);
    this.#offer(this.#helpful, this.#state, undefined, [], 0);
  }

  get bytes(): number {
    return this.#table.bytes + this.#trails.length * TRAIL_BYTES;
  }

  /** Takes one state. Returns a plan if it finds one, and `exhausted` if there is none. */
  step(): number[] | "exhausted" | undefined {
    const { operators, goal } = this.#task;
    const trail = this.#take();
    if (!trail) return "exhausted";
    const state = this.#state;
    this.#table.read(trail.id, state);
    const relaxed = this.#relaxed.planFrom(state);
    if (!relaxed) return undefined;
    this.expanded++;
    const next = state.slice();
    const leap = this.#follow(next, relaxed);
    if (holdAll(next, goal)) {
      const legs = [leap];
      for (let at: Trail | undefined = trail; at; at = at.parent) legs.push(at.via);
      return legs.reverse().flat();
    }
    if (leap.length > 0) this.#offer(this.#helpful, next, trail, leap, relaxed.length - leap.length);
    for (const index of this.#successors.of(state)) {
      next.set(state);
      apply(next, operators[index] as Operator);
      this.#offer(relaxed.includes(index) ? this.#helpful : this.#others, next, trail, [index], relaxed.length);
    }
    return undefined;
  }

  #take(): Trail | undefined {
    const [first, second] = this.expanded % 4 === 3 ? [this.#others, this.#helpful] : [this.#helpful, this.#others];
    for (;;) {
      const trail = first.pop() ?? second.pop();
      if (trail?.isExpanded) continue;
      if (trail) trail.isExpanded = true;
      return trail;
    }
  }

  /** Runs what it can of a relaxed plan on `state`, putting off operators that delete what the rest needs. */
  #follow(state: State, relaxed: readonly number[]): number[] {
    const { operators, atomCount } = this.#task;
    const demand = new Int32Array(atomCount);
    for (const index of relaxed) for (const atom of (operators[index] as Operator).needs) (demand[atom] as number)++;
    const done: number[] = [];
    let left = relaxed;
    for (let mayHarm = false; left.length > 0; ) {
      const before = done.length;
      left = left.filter((index) => {
        const operator = operators[index] as Operator;
        const { needs, deletes } = operator;
        if (!isWorthRunning(state, operator)) return true;
        if (!mayHarm && deletes.some((atom) => (demand[atom] as number) > (needs.includes(atom) ? 1 : 0))) return true;
        mayHarm = false;
        for (const atom of needs) (demand[atom] as number)--;
        apply(state, operator);
        done.push(index);
        return false;
      });
      if (done.length > before) continue;
      if (mayHarm) break;
      mayHarm = true;
    }
    return done;
  }

  #offer(queue: Heap<Trail>, state: State, parent: Trail | undefined, via: number[], rank: number): void {
    const id = this.#table.numberOf(state);
    if (id === this.#trails.length) this.#trails.push({ id, parent, via, isExpanded: false });
    else if (queue === this.#others) return;
    queue.push(this.#trails[id] as Trail, rank, id);
  }
}
