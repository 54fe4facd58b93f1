import { invert, type PackedLists, pack } from "./packed-lists";
import type { IndexedTask, Operator, State } from "./task";

/** Every plan from some state runs one of these operators. `cost` is the share of their costs that it has claimed, in ticks. */
export interface Landmark {
  cost: number;
  operators: number[];
}

/** Distances are small integers, which JavaScript engines handle without allocating. */
const UNREACHED = 0x3fffffff;
/** One call stops after about this many visits, so that a huge task cannot overrun a budget. */
const MOST_EFFORT_AT_ONCE = 1_000_000;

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
  /** Operators and atoms visited so far: a measure of time that is the same in every run. */
  effort = 0;
  /** What the last state is known to cost beyond its landmarks, in ticks. */
  unclaimed = 0;
  /** Ticks in one unit of cost. */
  readonly scale: number;
  /** One free operator follows the task's: it adds the `end` atom once the goal holds. Needs are in rising order. */
  readonly #needs: PackedLists;
  readonly #adds: PackedLists;
  readonly #neededBy: PackedLists;
  readonly #addedBy: PackedLists;
  /** Two atoms follow the task's. `start` stands in as the need of an operator that has none. */
  readonly #start: number;
  readonly #end: number;
  readonly #fullCost: Int32Array;
  readonly #dearestCost: number;
  readonly #needCount: Int32Array;

  readonly #cost: Int32Array;
  /** By operator: how many of its needs are unreached. */
  readonly #waiting: Int32Array;
  /** By operator: its dearest need. It is -1 while the operator is unreached. */
  readonly #dearest: Int32Array;
  /** By atom: h-max under the costs that are left. */
  readonly #distance: Int32Array;
  /** By atom: its distance before this wave lowered it, or else 0. */
  readonly #former: Int32Array;
  /** Operators, and one place to spare. */
  readonly #queue: Int32Array;
  readonly #zone: Int32Array;
  /** These hold the last round in which an atom or operator joined. */
  readonly #inZone: Int32Array;
  readonly #inCut: Int32Array;
  #round = 0;

  constructor({ atomCount, operators, goal }: IndexedTask) {
    const count = operators.length + 1;
    this.#start = atomCount;
    this.#end = atomCount + 1;
    this.scale = ticksPerCost(operators);
    this.#fullCost = new Int32Array(count);
    this.#needCount = new Int32Array(count);
    const needs: (readonly number[])[] = [];
    for (let index = 0; index < count; index++) {
      const own = operators[index]?.needs ?? goal;
      needs.push(own.length > 0 ? own : [this.#start]);
      this.#fullCost[index] = inTicks(operators[index]?.cost ?? 0, this.scale);
      this.#needCount[index] = own.length || 1;
    }
    this.#neededBy = invert(pack(needs), atomCount + 2);
    // Inverting twice puts each operator's needs in rising order.
    this.#needs = invert(this.#neededBy, count);
    this.#neededBy.items.subarray(this.#neededBy.starts[this.#start]).reverse();
    this.#adds = pack(operators.map(({ adds }) => adds).concat([[this.#end]]));
    this.#addedBy = invert(this.#adds, atomCount + 2);
    this.#dearestCost = this.#fullCost.reduce((most, cost) => Math.max(most, cost));
    this.#cost = new Int32Array(count);
    this.#waiting = new Int32Array(count);
    this.#dearest = new Int32Array(count);
    this.#inCut = new Int32Array(count);
    this.#queue = new Int32Array(count + 1);
    this.#former = new Int32Array(atomCount + 2);
    this.#distance = new Int32Array(atomCount + 2);
    this.#zone = new Int32Array(atomCount + 2);
    this.#inZone = new Int32Array(atomCount + 2);
  }

  /**
   * Adds to the landmarks known for a state. Their costs and `unclaimed` always sum to a lower bound. It pauses once
   * that has grown by `enough` ticks, or after much work, and another call goes on from there.
   */
  extend(state: State, landmarks: Landmark[], enough = UNREACHED): "complete" | "paused" | "dead-end" {
    const pauseAt = this.effort + MOST_EFFORT_AT_ONCE;
    this.#begin(landmarks);
    // Often the operators that the landmarks have paid for reach the goal, and the rest need no visit.
    const queued = this.#reachForFree(state);
    this.unclaimed = 0;
    if (this.#distance[this.#end] === 0) return "complete";
    // Every way on starts with one of the queued operators. Where costs are alike, that is bound enough for now.
    let least = UNREACHED;
    for (let at = 0; at < queued; at++) least = Math.min(least, this.#cost[this.#queue[at] as number] as number);
    if (queued > 0 && least >= enough && 2 * least >= this.#dearestCost) {
      this.unclaimed = least;
      return "paused";
    }
    for (let changed = queued, gain = 0; ; ) {
      this.#propagate(changed);
      const distance = this.#distance[this.#end] as number;
      if (distance === UNREACHED) return "dead-end";
      this.unclaimed = distance;
      if (distance === 0) return "complete";
      if (gain + distance >= enough || (gain > 0 && this.effort > pauseAt)) return "paused";
      const landmark = this.#cut();
      landmarks.push(landmark);
      gain += landmark.cost;
      changed = landmark.operators.length;
    }
  }

  /** Follows the operators that have no cost left. Queues the others that come within reach, and returns how many. */
  #reachForFree(state: State): number {
    const queue = this.#queue;
    const atoms = this.#zone;
    const cost = this.#cost;
    const waiting = this.#waiting;
    const distance = this.#distance;
    const dearest = this.#dearest;
    const { starts: firstAdd, items: adds } = this.#adds;
    const { starts: firstUser, items: users } = this.#neededBy;
    const end = this.#end;
    let count = 0;
    let size = 1;
    atoms[0] = this.#start;
    distance[this.#start] = 0;
    for (let word = 0; word < state.length; word++) {
      for (let bits = state[word] as number; bits !== 0; bits &= bits - 1) {
        const atom = 32 * word + 31 - Math.clz32(bits & -bits);
        distance[atom] = 0;
        atoms[size++] = atom;
      }
    }
    for (let next = 0; next < size && distance[end] !== 0; next++) {
      const need = atoms[next] as number;
      for (let index = firstUser[need] as number, last = firstUser[need + 1] as number; index < last; index++) {
        const user = users[index] as number;
        if (--(waiting[user] as number) !== 0) continue;
        if (cost[user] !== 0) {
          queue[count++] = user;
          continue;
        }
        dearest[user] = need;
        for (let at = firstAdd[user] as number, stop = firstAdd[user + 1] as number; at < stop; at++) {
          const atom = adds[at] as number;
          if (distance[atom] === 0) continue;
          distance[atom] = 0;
          atoms[size++] = atom;
        }
      }
    }
    this.effort += size + count;
    return count;
  }

  #begin(landmarks: readonly Landmark[]): void {
    const cost = this.#cost;
    cost.set(this.#fullCost);
    for (let index = 0; index < landmarks.length; index++) {
      const { operators, cost: claimed } = landmarks[index] as Landmark;
      for (let at = 0; at < operators.length; at++) (cost[operators[at] as number] as number) -= claimed;
    }
    this.#waiting.set(this.#needCount);
    this.#dearest.fill(-1);
    this.#distance.fill(UNREACHED);
  }

  /**
   * Corrects distances from the queued operators, which are new or cheaper. It goes in waves, of operators and then of the
   * atoms that they have lowered, which on these shallow graphs is quicker than keeping a heap. Most of a search is spent
   * here, so it calls nothing, and uses arithmetic in place of the branches that a processor cannot foresee.
   */
  #propagate(queued: number): void {
    const queue = this.#queue;
    const cost = this.#cost;
    const waiting = this.#waiting;
    const dearest = this.#dearest;
    const distance = this.#distance;
    const { starts: firstNeed, items: needs } = this.#needs;
    const { starts: firstAdd, items: adds } = this.#adds;
    const { starts: firstUser, items: users } = this.#neededBy;
    const lowered = this.#zone;
    const former = this.#former;
    for (let count = queued; count > 0 && distance[this.#end] !== 0; ) {
      let size = 0;
      this.effort += count;
      for (let head = 0; head < count; head++) {
        const operator = queue[head] as number;
        let chosen = 0;
        let most = 0;
        for (let at = firstNeed[operator] as number, stop = firstNeed[operator + 1] as number; at < stop; at++) {
          const atom = needs[at] as number;
          const gap = ((distance[atom] as number) - most) | 0;
          // All ones unless the atom is nearer. A tie goes to the higher number, which is the atom further from the goal.
          const isTaken = ~(gap >> 31);
          most = (most + (gap & isTaken)) | 0;
          chosen ^= (chosen ^ atom) & isTaken;
        }
        dearest[operator] = chosen;
        const reached = most + (cost[operator] as number);
        for (let index = firstAdd[operator] as number, last = firstAdd[operator + 1] as number; index < last; index++) {
          const atom = adds[index] as number;
          const before = distance[atom] as number;
          if (reached >= before) continue;
          distance[atom] = reached;
          if (former[atom] !== 0) continue;
          former[atom] = before;
          lowered[size++] = atom;
        }
      }
      count = 0;
      for (let next = 0; next < size; next++) {
        const atom = lowered[next] as number;
        const stop = firstUser[atom + 1] as number;
        // Each user is written to the queue, which grows over it only if it is due.
        if (former[atom] === UNREACHED) {
          for (let at = firstUser[atom] as number; at < stop; at++) {
            const user = users[at] as number;
            queue[count] = user;
            count = (count + +(--(waiting[user] as number) === 0)) | 0;
          }
        } else {
          for (let at = firstUser[atom] as number; at < stop; at++) {
            const user = users[at] as number;
            queue[count] = user;
            count = (count + +(dearest[user] === atom)) | 0;
          }
        }
        former[atom] = 0;
      }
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
    const { starts: firstSupplier, items: suppliers } = this.#addedBy;
    const entering = this.#queue;
    let count = 0;
    let size = 1;
    zone[0] = this.#end;
    inZone[this.#end] = round;
    for (let next = 0; next < size; next++) {
      const atom = zone[next] as number;
      for (let at = firstSupplier[atom] as number, stop = firstSupplier[atom + 1] as number; at < stop; at++) {
        const operator = suppliers[at] as number;
        const need = dearest[operator] as number;
        if (need < 0 || inZone[need] === round || inCut[operator] === round) continue;
        if ((cost[operator] as number) > 0) {
          inCut[operator] = round;
          entering[count++] = operator;
        } else {
          inZone[need] = round;
          zone[size++] = need;
        }
      }
    }
    this.effort += size;
    let kept = 0;
    let least = UNREACHED;
    for (let at = 0; at < count; at++) {
      const operator = entering[at] as number;
      if (inZone[dearest[operator] as number] === round) continue;
      entering[kept++] = operator;
      if ((cost[operator] as number) < least) least = cost[operator] as number;
    }
    const operators = new Array<number>(kept);
    for (let at = 0; at < kept; at++) {
      const operator = entering[at] as number;
      operators[at] = operator;
      (cost[operator] as number) -= least;
    }
    return { cost: least, operators };
  }
}
