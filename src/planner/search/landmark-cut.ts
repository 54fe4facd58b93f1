import { type IndexedTask, lowestAtom, type Operator, operatorsByAtom, type State } from "./task";

/** Every plan from some state runs one of these operators. `cost` is the share of their costs that it has claimed, in ticks. */
export interface Landmark {
  cost: number;
  operators: number[];
}

/** Distances are small integers, which JavaScript engines handle without allocating. */
const UNREACHED = 2 ** 30 - 1;
/** One call stops after about this many visits, so that a huge task cannot overrun a budget. */
const MOST_EFFORT_AT_ONCE = 500_000;

/** The least power of ten that makes every cost whole, or else the most that keeps their sum in range. */
function ticksPerCost(operators: readonly Operator[]): number {
  const total = operators.reduce((sum, { cost }) => sum + cost, 0);
  if (total >= UNREACHED) return (UNREACHED - 1) / Math.min(total, Number.MAX_VALUE) / operators.length;
  let scale = 1;
  while (total * scale * 10 < UNREACHED && !operators.every(({ cost }) => Math.round(cost * scale) / scale === cost))
    scale *= 10;
  return scale;
}

/** Rounded down where it is not exact, so that the estimate stays a lower bound. */
function inTicks(cost: number, scale: number): number {
  const ticks = Math.round(cost * scale);
  return ticks / scale > cost ? ticks - 1 : ticks;
}

/**
 * The LM-cut lower bound (Helmert and Domshlak, 2009), computed incrementally (Pommerening and Helmert, 2013): a state
 * starts from the landmarks of its parent that still stand, so it usually needs one or two cuts of its own.
 */
export class LandmarkCut {
  /** Atoms visited so far: a measure of time that is the same in every run. */
  effort = 0;
  /** Ticks in one unit of cost. */
  readonly scale: number;
  readonly #needs: number[][];
  readonly #adds: number[][];
  readonly #neededBy: number[][];
  readonly #addedBy: number[][];
  /** Two atoms of our own: one that always holds, and one that a free operator adds once the goal holds. */
  readonly #start: number;
  readonly #end: number;
  readonly #fullCost: Int32Array;
  readonly #needCount: Int32Array;

  readonly #cost: Int32Array;
  readonly #waiting: Int32Array;
  /** By operator: its dearest need, or -1 until it is reached. */
  readonly #dearest: Int32Array;
  /** By atom: h-max under the costs that are left. */
  readonly #distance: Int32Array;
  /** By atom: 1 once visited, plus 2 while queued. */
  readonly #flags: Uint8Array;
  /** A ring, whose length is a power of two. */
  readonly #queue: Int32Array;
  #tail = 0;
  readonly #zone: Int32Array;
  readonly #inZone: Int32Array;
  readonly #inCut: Int32Array;
  #round = 0;

  constructor(task: IndexedTask) {
    this.#start = task.atomCount;
    this.#end = task.atomCount + 1;
    const atomCount = task.atomCount + 2;
    const finish = {
      needs: [...task.goal],
      adds: [this.#end],
      deletes: [],
      cost: 0,
      once: undefined,
      label: undefined,
    };
    const operators = [...task.operators, finish].map(
      (operator): Operator => (operator.needs.length > 0 ? operator : { ...operator, needs: [this.#start] }),
    );
    this.#needs = operators.map(({ needs }) => needs);
    this.#adds = operators.map(({ adds }) => adds);
    this.#neededBy = operatorsByAtom({ ...task, atomCount, operators }, "needs");
    this.#addedBy = [...task.addedBy, [], [operators.length - 1]];
    this.scale = ticksPerCost(operators);
    this.#fullCost = new Int32Array(operators.map(({ cost }) => inTicks(cost, this.scale)));
    this.#needCount = new Int32Array(operators.map(({ needs }) => needs.length));
    this.#cost = new Int32Array(operators.length);
    this.#waiting = new Int32Array(operators.length);
    this.#dearest = new Int32Array(operators.length);
    this.#inCut = new Int32Array(operators.length);
    this.#distance = new Int32Array(atomCount);
    this.#flags = new Uint8Array(atomCount);
    this.#queue = new Int32Array(2 << Math.log2(atomCount));
    this.#zone = new Int32Array(atomCount);
    this.#inZone = new Int32Array(atomCount);
  }

  /** Adds to the landmarks known for a state. Their costs always sum to a lower bound; `paused` asks for another call. */
  extend(state: State, landmarks: Landmark[]): "complete" | "paused" | "dead-end" {
    const pauseAt = this.effort + MOST_EFFORT_AT_ONCE;
    this.#begin(state, landmarks);
    this.#propagate();
    if (this.#distance[this.#end] === UNREACHED) return "dead-end";
    while ((this.#distance[this.#end] as number) > 0) {
      landmarks.push(this.#cut());
      this.#propagate();
      if (this.effort > pauseAt) return "paused";
    }
    return "complete";
  }

  #begin(state: State, landmarks: readonly Landmark[]): void {
    const cost = this.#cost;
    cost.set(this.#fullCost);
    for (let index = 0; index < landmarks.length; index++) {
      const { operators, cost: claimed } = landmarks[index] as Landmark;
      for (let at = 0; at < operators.length; at++) (cost[operators[at] as number] as number) -= claimed;
    }
    this.#waiting.set(this.#needCount);
    this.#dearest.fill(-1);
    this.#distance.fill(UNREACHED);
    this.#flags.fill(0);
    this.#lower(this.#start, 0);
    for (let word = 0; word < state.length; word++) {
      for (let bits = state[word] as number; bits !== 0; bits &= bits - 1) {
        this.#lower(lowestAtom(word, bits), 0);
      }
    }
  }

  #lower(atom: number, distance: number): void {
    this.#distance[atom] = distance;
    if ((this.#flags[atom] as number) >= 2) return;
    (this.#flags[atom] as number) += 2;
    this.#queue[this.#tail++ & (this.#queue.length - 1)] = atom;
  }

  /** Corrects distances in arrival order, which on these shallow graphs is quicker than keeping a heap. */
  #propagate(): void {
    const queue = this.#queue;
    const flags = this.#flags;
    const waiting = this.#waiting;
    const dearest = this.#dearest;
    const neededBy = this.#neededBy;
    let head = 0;
    for (; head < this.#tail; head++) {
      const atom = queue[head & (queue.length - 1)] as number;
      const isFirstVisit = flags[atom] === 2;
      flags[atom] = 1;
      const users = neededBy[atom] as number[];
      for (let at = 0; at < users.length; at++) {
        const operator = users[at] as number;
        if (isFirstVisit ? --(waiting[operator] as number) === 0 : dearest[operator] === atom) this.#relax(operator);
      }
    }
    this.effort += head;
    this.#tail = 0;
  }

  #relax(operator: number): void {
    const distance = this.#distance;
    const needs = this.#needs[operator] as number[];
    let dearest = needs[0] as number;
    let most = distance[dearest] as number;
    for (let at = 1; at < needs.length; at++) {
      const atom = needs[at] as number;
      // A tie goes to the higher number, which is the atom further from the goal.
      if ((distance[atom] as number) < most || (distance[atom] === most && atom < dearest)) continue;
      dearest = atom;
      most = distance[atom] as number;
    }
    this.#dearest[operator] = dearest;
    const reached = most + (this.#cost[operator] as number);
    const adds = this.#adds[operator] as number[];
    for (let at = 0; at < adds.length; at++) {
      if (reached < (distance[adds[at] as number] as number)) this.#lower(adds[at] as number, reached);
    }
  }

  /** The operators that enter the zone from which the goal is free. Takes the cheapest one's cost off them all. */
  #cut(): Landmark {
    const round = ++this.#round;
    const zone = this.#zone;
    const inZone = this.#inZone;
    const inCut = this.#inCut;
    const cost = this.#cost;
    const dearest = this.#dearest;
    const entering: number[] = [];
    let size = 1;
    zone[0] = this.#end;
    inZone[this.#end] = round;
    for (let next = 0; next < size; next++) {
      const suppliers = this.#addedBy[zone[next] as number] as number[];
      for (let at = 0; at < suppliers.length; at++) {
        const operator = suppliers[at] as number;
        const need = dearest[operator] as number;
        if (need < 0 || inZone[need] === round || inCut[operator] === round) continue;
        if ((cost[operator] as number) > 0) {
          inCut[operator] = round;
          entering.push(operator);
        } else {
          inZone[need] = round;
          zone[size++] = need;
        }
      }
    }
    this.effort += size;
    const operators: number[] = [];
    let least = UNREACHED;
    for (let at = 0; at < entering.length; at++) {
      const operator = entering[at] as number;
      if (inZone[dearest[operator] as number] === round) continue;
      operators.push(operator);
      if ((cost[operator] as number) < least) least = cost[operator] as number;
    }
    for (let at = 0; at < operators.length; at++) {
      (cost[operators[at] as number] as number) -= least;
      this.#relax(operators[at] as number);
    }
    return { cost: least, operators };
  }
}
