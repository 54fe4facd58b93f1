import { Heap } from "./heap";
import { type Landmark, LandmarkCut } from "./landmark-cut";
import { StateTable } from "./state-table";
import { Successors } from "./successors";
import { apply, holdAll, type IndexedTask, initialState, type Operator, type State } from "./task";

export interface SearchNode {
  /** Its state's number. */
  id: number;
  parent: SearchNode | undefined;
  /** The operator that led here from the parent. */
  via: number;
  g: number;
  h: number;
  /** Undefined until the node is first estimated. */
  landmarks: Landmark[] | undefined;
  stage: "waiting" | "estimated" | "expanded" | "dead-end";
}

/** Rough sizes on the JavaScript heap, for the memory limit. */
const NODE_BYTES = 130;
const LANDMARK_BYTES = 200;
/** Sums of decimal costs differ in their last digits. */
const ROUNDING = 1 - 1e-12;

export function pathOf(node: SearchNode): number[] {
  const path: number[] = [];
  for (let at = node; at.parent; at = at.parent) path.push(at.via);
  return path.reverse();
}

/**
 * A* when `weight` is 1. A child first waits under the bound that its parent's landmarks give it for nothing, and is
 * estimated in full only if it comes to the front: most never do.
 */
export class BestFirst {
  readonly root: SearchNode;
  /** Only plans cheaper than this are looked for. */
  bound = Number.POSITIVE_INFINITY;
  expanded = 0;
  /** Hears of each successor. `isBetter` is false when its state had already been reached as cheaply. */
  onChild: ((child: SearchNode, parent: SearchNode, via: number, isBetter: boolean) => void) | undefined;
  readonly #task: IndexedTask;
  readonly #weight: number;
  readonly #heuristic: LandmarkCut;
  readonly #successors: Successors;
  readonly #table: StateTable;
  readonly #nodes: SearchNode[] = [];
  readonly #open = new Heap<SearchNode>();
  readonly #state: State;
  readonly #scratch: State;
  /** By operator: how much of the expanded node's estimate it would use up. */
  readonly #claimed: Int32Array;
  #landmarkBytes = 0;

  constructor(task: IndexedTask, weight: number, successors = new Successors(task)) {
    this.#task = task;
    this.#weight = weight;
    this.#heuristic = new LandmarkCut(task);
    this.#successors = successors;
    this.#state = initialState(task);
    this.#scratch = initialState(task);
    this.#claimed = new Int32Array(task.operators.length);
    this.#table = new StateTable(this.#state.length);
    const id = this.#table.numberOf(this.#state);
    this.root = { id, parent: undefined, via: -1, g: 0, h: 0, landmarks: undefined, stage: "waiting" };
    this.#nodes.push(this.root);
    this.#enqueue(this.root);
  }

  get bytes(): number {
    return this.#table.bytes + this.#nodes.length * NODE_BYTES + this.#landmarkBytes;
  }

  get effort(): number {
    return this.#heuristic.effort;
  }

  /** Takes the best node. Returns it if it is a goal, and `exhausted` when nothing under the bound is left. */
  step(): SearchNode | "exhausted" | undefined {
    const node = this.take();
    if (!node) return "exhausted";
    if (this.isGoal(node)) return node;
    if (node.stage === "waiting") {
      const isReady = this.estimate(node, true) === "estimated";
      if (!isReady || !this.#isPromising(node.g + node.h) || this.#rankOf(node) > this.#open.leastRank) {
        this.#enqueue(node);
        return undefined;
      }
    }
    this.expand(node);
    return undefined;
  }

  /** Removes the best node from the frontier. */
  take(): SearchNode | undefined {
    for (;;) {
      const rank = this.#open.leastRank;
      const node = this.#open.pop();
      if (!node) return undefined;
      if (this.#weight === 1 && !this.#isPromising(rank)) return undefined;
      if (node.stage === "expanded" || node.stage === "dead-end" || !this.#isPromising(node.g + node.h)) continue;
      if (this.#rankOf(node) <= rank) return node;
      this.#enqueue(node);
    }
  }

  isGoal(node: SearchNode): boolean {
    this.#table.read(node.id, this.#state);
    return holdAll(this.#state, this.#task.goal);
  }

  /**
   * The node may still be `waiting` afterwards, with a better bound: on a huge task, or with `mayStop`, as soon as that
   * bound has risen. Most such nodes never come to the front again.
   */
  estimate(node: SearchNode, mayStop = false): SearchNode["stage"] {
    const landmarks = node.landmarks ?? this.#inherit(node);
    const known = landmarks.length;
    this.#table.read(node.id, this.#scratch);
    const ending = this.#heuristic.extend(
      this.#scratch,
      landmarks,
      mayStop && !node.landmarks ? this.#ticksToSetBack(node, landmarks) : undefined,
    );
    if (ending === "dead-end") {
      node.stage = "dead-end";
      return node.stage;
    }
    let h = 0;
    for (let at = 0; at < landmarks.length; at++) h += (landmarks[at] as Landmark).cost;
    this.#landmarkBytes += 12 * landmarks.length;
    for (let at = known; at < landmarks.length; at++) {
      this.#landmarkBytes += LANDMARK_BYTES + 8 * (landmarks[at] as Landmark).operators.length;
    }
    // A copy has no spare capacity.
    node.landmarks = landmarks.slice();
    node.h = Math.max(node.h, (h + this.#heuristic.unclaimed) / this.#heuristic.scale);
    if (ending === "complete") node.stage = "estimated";
    return node.stage;
  }

  expand(node: SearchNode): void {
    const state = this.#state;
    const scratch = this.#scratch;
    const claimed = this.#claimed;
    const landmarks = node.landmarks ?? [];
    node.stage = "expanded";
    this.expanded++;
    claimed.fill(0);
    let total = 0;
    for (let index = 0; index < landmarks.length; index++) {
      const { operators, cost } = landmarks[index] as Landmark;
      total += cost;
      for (let at = 0; at < operators.length; at++) (claimed[operators[at] as number] as number) += cost;
    }
    this.#table.read(node.id, state);
    const choices = this.#successors.of(state);
    for (let at = 0; at < choices.length; at++) {
      const via = choices[at] as number;
      const operator = this.#task.operators[via] as Operator;
      const g = node.g + operator.cost;
      const h = (total - (claimed[via] as number)) / this.#heuristic.scale;
      if (!this.#isPromising(g + h)) continue;
      for (let word = 0; word < state.length; word++) scratch[word] = state[word] as number;
      apply(scratch, operator);
      const id = this.#table.numberOf(scratch);
      const isNew = id === this.#nodes.length;
      if (isNew) this.#nodes.push({ id, parent: node, via, g, h, landmarks: undefined, stage: "waiting" });
      const child = this.#nodes[id] as SearchNode;
      const isBetter = isNew || (g < child.g && g < child.g * ROUNDING);
      if (isBetter) {
        child.parent = node;
        child.via = via;
        child.g = g;
        child.h = Math.max(child.h, h);
        if (child.stage === "expanded") child.stage = "estimated";
        this.#enqueue(child);
      } else if (h > child.h && child.landmarks === undefined && g <= child.g) {
        // An equally cheap parent that knows more is the better one to inherit from.
        child.parent = node;
        child.via = via;
        child.h = h;
      }
      this.onChild?.(child, node, via, isBetter);
    }
  }

  /** What the estimate must gain over these landmarks to rise. */
  #ticksToSetBack({ h }: SearchNode, landmarks: readonly Landmark[]): number {
    let ticks = Math.round(h * this.#heuristic.scale) + 1;
    for (let at = 0; at < landmarks.length; at++) ticks -= (landmarks[at] as Landmark).cost;
    return ticks;
  }

  #inherit({ parent, via }: SearchNode): Landmark[] {
    return (parent?.landmarks ?? []).filter(({ operators }) => !operators.includes(via));
  }

  #isPromising(cost: number): boolean {
    return cost < this.bound * ROUNDING;
  }

  #rankOf({ g, h }: SearchNode): number {
    return g + this.#weight * h;
  }

  #enqueue(node: SearchNode): void {
    if (node.stage !== "dead-end" && this.#isPromising(node.g + node.h))
      this.#open.push(node, this.#rankOf(node), node.h);
  }
}
