import { invert, type PackedLists, pack } from "./packed-lists";

/** `adds` and `deletes` share no atom. */
export interface Operator<Label = unknown> {
  needs: number[];
  adds: number[];
  deletes: number[];
  cost: number;
  /** Of all the operators that share this object, one may run, once. */
  once: object | undefined;
  label: Label;
}

/** Atoms are numbered from 0. Nothing ever needs an atom to be false, so more true atoms are never worse. */
export interface Task<Label = unknown> {
  atomCount: number;
  initial: readonly number[];
  goal: readonly number[];
  operators: readonly Operator<Label>[];
}

/** One bit an atom. */
export type State = Int32Array;

export const holds = (state: State, atom: number): boolean => ((state[atom >> 5] as number) & (1 << atom)) !== 0;

export function atomsOf(state: State): number[] {
  const atoms: number[] = [];
  for (let word = 0; word < state.length; word++) {
    for (let bits = state[word] as number; bits !== 0; bits &= bits - 1)
      atoms.push(32 * word + 31 - Math.clz32(bits & -bits));
  }
  return atoms;
}

export function holdAll(state: State, atoms: readonly number[]): boolean {
  for (let index = 0; index < atoms.length; index++) {
    const atom = atoms[index] as number;
    if (((state[atom >> 5] as number) & (1 << atom)) === 0) return false;
  }
  return true;
}

export function apply(state: State, { adds, deletes }: Pick<Operator, "adds" | "deletes">): void {
  for (let index = 0; index < deletes.length; index++) {
    const atom = deletes[index] as number;
    (state[atom >> 5] as number) &= ~(1 << atom);
  }
  for (let index = 0; index < adds.length; index++) {
    const atom = adds[index] as number;
    (state[atom >> 5] as number) |= 1 << atom;
  }
}

/** An operator that adds nothing new leads to a state that is no better. */
export const isWorthRunning = (state: State, { needs, adds }: Operator): boolean =>
  holdAll(state, needs) && !holdAll(state, adds);

export function initialState({ atomCount, initial }: Task): State {
  const state = new Int32Array((atomCount >> 5) + 1);
  apply(state, { adds: initial as number[], deletes: [] });
  return state;
}

/** For each atom, the indexes of the operators that list it in that role. */
export const operatorsByAtom = ({ atomCount, operators }: Task, role: "needs" | "adds" | "deletes"): PackedLists =>
  invert(pack(operators.map((operator) => operator[role])), atomCount);

/** A simplified task, ready to search. */
export interface IndexedTask<Label = unknown> extends Task<Label> {
  neededBy: PackedLists;
  addedBy: PackedLists;
  deletedBy: PackedLists;
}
