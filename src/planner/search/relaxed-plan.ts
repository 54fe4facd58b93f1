import { Heap } from "./heap";
import { holds, type IndexedTask, type Operator, type State } from "./task";

/** Finds a plan that ignores deletes, from the cheapest supplier of each atom (FF's heuristic over additive costs). */
export class RelaxedPlanner {
  readonly #task: IndexedTask;
  /** Added to every cost, so that free operators still count as distance. */
  readonly #toll: number;
  readonly #distance: Float64Array;
  readonly #supplier: Int32Array;
  readonly #waiting: Int32Array;
  readonly #spent: Float64Array;
  /** By operator: how many were reached before it. */
  readonly #turn: Int32Array;
  readonly #heap = new Heap<number>();
  #turns = 0;

  constructor(task: IndexedTask) {
    const { atomCount, operators } = task;
    this.#task = task;
    this.#toll = operators.reduce((least, { cost }) => (cost > 0 ? Math.min(least, cost) : least), 1) / 8;
    this.#distance = new Float64Array(atomCount);
    this.#supplier = new Int32Array(atomCount);
    this.#waiting = new Int32Array(operators.length);
    this.#spent = new Float64Array(operators.length);
    this.#turn = new Int32Array(operators.length);
  }

  /** Operator indexes, suppliers first. Undefined at a dead end. */
  planFrom(state: State): number[] | undefined {
    this.#explore(state);
    const chosen = new Set<number>();
    const wanted = [...this.#task.goal];
    for (let atom = wanted.pop(); atom !== undefined; atom = wanted.pop()) {
      if (holds(state, atom)) continue;
      const index = this.#supplier[atom] as number;
      if (index < 0) return undefined;
      if (chosen.has(index)) continue;
      chosen.add(index);
      for (const need of (this.#task.operators[index] as Operator).needs) wanted.push(need);
    }
    return [...chosen].sort((a, b) => (this.#turn[a] as number) - (this.#turn[b] as number));
  }

  #explore(state: State): void {
    const { atomCount, operators, neededBy } = this.#task;
    const { starts, items: users } = neededBy;
    const distance = this.#distance;
    const waiting = this.#waiting;
    const spent = this.#spent;
    const heap = this.#heap;
    this.#turns = 0;
    this.#supplier.fill(-1);
    for (let atom = 0; atom < atomCount; atom++) {
      distance[atom] = holds(state, atom) ? 0 : Number.POSITIVE_INFINITY;
      if (distance[atom] === 0) heap.push(atom, 0);
    }
    for (let index = 0; index < operators.length; index++) {
      const { needs, cost } = operators[index] as Operator;
      waiting[index] = needs.length;
      spent[index] = cost + this.#toll;
      if (needs.length === 0) this.#fire(index);
    }
    for (;;) {
      const reached = heap.leastRank;
      const atom = heap.pop();
      if (atom === undefined) return;
      if (reached > (distance[atom] as number)) continue;
      for (let at = starts[atom] as number; at < (starts[atom + 1] as number); at++) {
        const index = users[at] as number;
        (spent[index] as number) += reached;
        if (--(waiting[index] as number) === 0) this.#fire(index);
      }
    }
  }

  #fire(index: number): void {
    const { adds } = this.#task.operators[index] as Operator;
    // Additive costs can double with every layer, and an overflow would look like a dead end.
    const reached = Math.min(this.#spent[index] as number, Number.MAX_VALUE);
    this.#turn[index] = this.#turns++;
    for (let at = 0; at < adds.length; at++) {
      const atom = adds[at] as number;
      if (reached >= (this.#distance[atom] as number)) continue;
      this.#distance[atom] = reached;
      this.#supplier[atom] = index;
      this.#heap.push(atom, reached);
    }
  }
}
