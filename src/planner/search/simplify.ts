import { type IndexedTask, type Operator, operatorsByAtom, type Task } from "./task";

/** What can come true, and what can run, if nothing is ever deleted. Whatever is left out is out of reach for sure. */
export function relaxedReach(task: Task): { atoms: Uint8Array; operators: Uint8Array } {
  const atoms = new Uint8Array(task.atomCount);
  const operators = new Uint8Array(task.operators.length);
  const waiting = new Int32Array(task.operators.length);
  const { starts, items: users } = operatorsByAtom(task, "needs");
  const queue = [...task.initial];
  const fire = (index: number): void => {
    const { adds } = task.operators[index] as Operator;
    operators[index] = 1;
    for (let at = 0; at < adds.length; at++) queue.push(adds[at] as number);
  };
  task.operators.forEach(({ needs }, index) => {
    waiting[index] = needs.length;
    if (needs.length === 0) fire(index);
  });
  for (let atom = queue.pop(); atom !== undefined; atom = queue.pop()) {
    if (atoms[atom]) continue;
    atoms[atom] = 1;
    for (let at = starts[atom] as number; at < (starts[atom + 1] as number); at++)
      if (--(waiting[users[at] as number] as number) === 0) fire(users[at] as number);
  }
  return { atoms, operators };
}

function mark(marks: Uint8Array, atoms: readonly number[]): void {
  for (let at = 0; at < atoms.length; at++) marks[atoms[at] as number] = 1;
}

/** The operators that can help, and the atoms that matter and can change. An atom that starts true needs no supplier until something that can help deletes it. */
function findRelevant(task: Task, canRun: Uint8Array): { atoms: number[]; operators: Uint8Array; deleted: Uint8Array } {
  const { starts, items: suppliers } = operatorsByAtom(task, "adds");
  const [isInitial, needed, deleted, queued] = [0, 1, 2, 3].map(() => new Uint8Array(task.atomCount)) as [
    Uint8Array,
    Uint8Array,
    Uint8Array,
    Uint8Array,
  ];
  const operators = new Uint8Array(task.operators.length);
  const atoms: number[] = [];
  const note = (marks: Uint8Array, list: readonly number[]): void => {
    for (let at = 0; at < list.length; at++) {
      const atom = list[at] as number;
      marks[atom] = 1;
      if (queued[atom] || !needed[atom] || (isInitial[atom] && !deleted[atom])) continue;
      queued[atom] = 1;
      atoms.push(atom);
    }
  };
  mark(isInitial, task.initial);
  note(needed, task.goal);
  for (let next = 0; next < atoms.length; next++) {
    const atom = atoms[next] as number;
    for (let at = starts[atom] as number; at < (starts[atom + 1] as number); at++) {
      const index = suppliers[at] as number;
      const { needs, deletes } = task.operators[index] as Operator;
      if (operators[index] || !canRun[index] || needs.includes(atom)) continue;
      operators[index] = 1;
      note(needed, needs);
      note(deleted, deletes);
    }
  }
  return { atoms, operators, deleted };
}

/**
 * Drops what cannot run, cannot help or cannot change, and turns `once` into atoms. An operator whose gains are never
 * deleted gets no such atom, since a second run is never worth it.
 */
export function simplify<Label>(task: Task<Label>): IndexedTask<Label> {
  const relevant = findRelevant(task, relaxedReach(task).operators);
  const numbers = new Int32Array(task.atomCount).fill(-1);
  relevant.atoms.forEach((atom, index) => {
    numbers[atom] = index;
  });
  const renumber = (atoms: readonly number[], except?: readonly number[]): number[] => {
    const kept: number[] = [];
    for (let at = 0; at < atoms.length; at++) {
      const number = numbers[atoms[at] as number] as number;
      if (number >= 0 && !except?.includes(number) && !kept.includes(number)) kept.push(number);
    }
    return kept;
  };
  const initial = task.initial.map((atom) => numbers[atom] as number).filter((number) => number >= 0);
  const operators: Operator<Label>[] = [];
  const groups = new Map<object, Operator[]>();
  task.operators.forEach(({ needs, adds, deletes, cost, once, label }, index) => {
    if (!relevant.operators[index]) return;
    const kept = renumber(needs);
    const operator = {
      needs: kept,
      adds: renumber(adds, kept),
      deletes: renumber(deletes),
      cost,
      once: undefined,
      label,
    };
    operators.push(operator);
    if (once && !groups.get(once)?.push(operator)) groups.set(once, [operator]);
  });

  let atomCount = relevant.atoms.length;
  const canBeLost = (atom: number): boolean => relevant.deleted[relevant.atoms[atom] as number] === 1;
  groups.forEach((group) => {
    if (group.length === 1 && !group[0]?.adds.some(canBeLost)) return;
    const unused = atomCount++;
    initial.push(unused);
    for (const { needs, deletes } of group) {
      needs.push(unused);
      deletes.push(unused);
    }
  });
  const simple = { atomCount, initial, goal: renumber(task.goal), operators };
  return {
    ...simple,
    neededBy: operatorsByAtom(simple, "needs"),
    addedBy: operatorsByAtom(simple, "adds"),
    deletedBy: operatorsByAtom(simple, "deletes"),
  };
}
