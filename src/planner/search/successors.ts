import { invert, lengthAt, type PackedLists } from "./packed-lists";
import { atomsOf, holdAll, holds, type IndexedTask, isWorthRunning, type Operator, type State } from "./task";

/** Pruning is measured on the first few states and on a sample of the rest, and rests while it keeps nearly everything. */
const TRIAL_STATES = 3;
const SAMPLE_GAP = 128;
const MOST_KEPT = 0.8;

/** For each operator, a list of the one need that the fewest others share, or of `atomCount` if it has none. */
function rarestNeedsOf({ operators, neededBy, atomCount }: IndexedTask): PackedLists {
  const starts = new Int32Array(operators.length + 1);
  const items = new Int32Array(operators.length);
  for (let index = 0; index < operators.length; index++) {
    const { needs } = operators[index] as Operator;
    let rarest = needs[0] ?? atomCount;
    for (let at = 1; at < needs.length; at++)
      if (lengthAt(neededBy, needs[at] as number) < lengthAt(neededBy, rarest)) rarest = needs[at] as number;
    items[index] = rarest;
    starts[index + 1] = index + 1;
  }
  return { starts, items };
}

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
  /** Each operator is filed under its rarest need, and looked at only when that holds. One with none is under `atomCount`. */
  readonly #filedUnder: PackedLists;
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
    this.#filedUnder = invert(rarestNeedsOf(task), task.atomCount + 1);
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
    const { operators, atomCount } = this.#task;
    const { starts, items: filed } = this.#filedUnder;
    const found: number[] = [];
    const atoms = atomsOf(state);
    for (let index = -1; index < atoms.length; index++) {
      const atom = index < 0 ? atomCount : (atoms[index] as number);
      for (let at = starts[atom] as number; at < (starts[atom + 1] as number); at++) {
        if (isWorthRunning(state, operators[filed[at] as number] as Operator)) found.push(filed[at] as number);
      }
    }
    return found;
  }

  #join(atom: number, { starts, items }: PackedLists, listJoined: Int32Array): void {
    const stamp = this.#states;
    if (listJoined[atom] === stamp) return;
    listJoined[atom] = stamp;
    const joined = this.#joined;
    for (let at = starts[atom] as number; at < (starts[atom + 1] as number); at++) {
      const index = items[at] as number;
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
      if (chosen < 0 || lengthAt(addedBy, atom) < lengthAt(addedBy, chosen)) chosen = atom;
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
