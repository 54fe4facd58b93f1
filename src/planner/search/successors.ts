import { atomsOf, holdAll, holds, type IndexedTask, isWorthRunning, type Operator, type State } from "./task";

/** Pruning is measured on the first few states and on a sample of the rest, and rests while it keeps nearly everything. */
const TRIAL_STATES = 3;
const SAMPLE_GAP = 128;
const MOST_KEPT = 0.8;

/**
 * The operators to try in a state, pruned by stubborn sets (Wehrle and Helmert, 2014) so that independent steps are
 * tried in one order only. Some cheapest plan always survives.
 */
export class Successors {
  readonly #task: IndexedTask;
  /** Hold the number of the last state in which an operator, or an atom's list of them, joined the set. */
  readonly #joined: Int32Array;
  readonly #addersJoined: Int32Array;
  readonly #needersJoined: Int32Array;
  readonly #deletersJoined: Int32Array;
  readonly #queue: Int32Array;
  /** Each operator is filed under its rarest need, and looked at only when that holds. */
  readonly #filedUnder: number[][];
  readonly #unconditional: number[] = [];
  #queued = 0;
  #states = 0;
  #kept = 0;
  #offered = 0;

  constructor(task: IndexedTask) {
    this.#task = task;
    this.#joined = new Int32Array(task.operators.length);
    this.#queue = new Int32Array(task.operators.length);
    this.#addersJoined = new Int32Array(task.atomCount);
    this.#needersJoined = new Int32Array(task.atomCount);
    this.#deletersJoined = new Int32Array(task.atomCount);
    this.#filedUnder = task.neededBy.map(() => []);
    const demandFor = (atom: number): number => (task.neededBy[atom] as number[]).length;
    const rarer = (a: number, b: number): number => (demandFor(b) < demandFor(a) ? b : a);
    task.operators.forEach(({ needs }, index) => {
      (needs.length === 0 ? this.#unconditional : this.#filedUnder[needs.reduce(rarer)])?.push(index);
    });
  }

  /** Operator indexes. `state` must not be a goal. */
  of(state: State): number[] {
    const isOnTrial = ++this.#states <= TRIAL_STATES || this.#states % SAMPLE_GAP === 0;
    if (!isOnTrial && this.#kept > MOST_KEPT * this.#offered) return this.#all(state);
    const kept = this.#stubborn(state);
    if (isOnTrial) {
      this.#kept += kept.length;
      this.#offered += this.#all(state).length;
    }
    return kept;
  }

  #all(state: State): number[] {
    const { operators } = this.#task;
    const found = this.#unconditional.filter((index) => isWorthRunning(state, operators[index] as Operator));
    const atoms = atomsOf(state);
    for (let index = 0; index < atoms.length; index++) {
      const filed = this.#filedUnder[atoms[index] as number] as number[];
      for (let at = 0; at < filed.length; at++) {
        if (isWorthRunning(state, operators[filed[at] as number] as Operator)) found.push(filed[at] as number);
      }
    }
    return found;
  }

  #join(atom: number, lists: readonly number[][], listJoined: Int32Array): void {
    const stamp = this.#states;
    if (listJoined[atom] === stamp) return;
    listJoined[atom] = stamp;
    const list = lists[atom] as number[];
    const joined = this.#joined;
    for (let at = 0; at < list.length; at++) {
      const index = list[at] as number;
      if (joined[index] === stamp) continue;
      joined[index] = stamp;
      this.#queue[this.#queued++] = index;
    }
  }

  /** Brings in the suppliers of one false atom, as few as it can. False if all the atoms hold. */
  #joinSuppliers(state: State, atoms: readonly number[]): boolean {
    const { addedBy } = this.#task;
    let chosen = -1;
    for (let at = 0; at < atoms.length; at++) {
      const atom = atoms[at] as number;
      if (holds(state, atom)) continue;
      if (this.#addersJoined[atom] === this.#states) return true;
      if (chosen < 0 || (addedBy[atom] as number[]).length < (addedBy[chosen] as number[]).length) chosen = atom;
    }
    if (chosen >= 0) this.#join(chosen, addedBy, this.#addersJoined);
    return chosen >= 0;
  }

  #stubborn(state: State): number[] {
    const { operators, goal, neededBy, deletedBy } = this.#task;
    const found: number[] = [];
    this.#queued = 0;
    this.#joinSuppliers(state, goal);
    for (let next = 0; next < this.#queued; next++) {
      const index = this.#queue[next] as number;
      const { needs, adds, deletes } = operators[index] as Operator;
      if (this.#joinSuppliers(state, needs)) continue;
      if (!holdAll(state, adds)) found.push(index);
      // It can move to the front of a plan past any operator that it does not disable and that does not undo it.
      for (let at = 0; at < deletes.length; at++) this.#join(deletes[at] as number, neededBy, this.#needersJoined);
      for (let at = 0; at < adds.length; at++) this.#join(adds[at] as number, deletedBy, this.#deletersJoined);
    }
    return found;
  }
}
