import { type Action, type Args, formatCondition, labelOf, namedAction, type Project } from "../model";
import type { World } from "../world";
import { foresee, hopingAgain, rereadableKeysOf } from "./foresight";
import type { Move } from "./ground-task";
import { type IntendedStep, stepsOfMoves } from "./imagine";
import { observedKeysOf } from "./needs";
import type { PlanStep } from "./plan";
import type { PlanOptions } from "./planning";
import { type Problem, poseProblem } from "./problem";
import { provesUnreachable } from "./root-cause";
import { RouteSearch } from "./route-search";
import { schedule } from "./schedule";
import { BestFirst, type SearchNode } from "./search/best-first";
import { simplify } from "./search/simplify";
import type { IndexedTask, Operator } from "./search/task";
import { walkThrough } from "./walk";

export interface TreeNode {
  /** Its index in `nodes()`. The root is 0. */
  id: number;
  parent: number | undefined;
  /** Undefined at the root, unless a forced skill starts every plan. */
  skill: string | undefined;
  args?: Args;
  /** If set, this node runs nothing: it lets a machine move or time pass, until this holds. */
  awaits?: string;
  /** If not empty, this node runs nothing: it is one thing that `skill`, an earlier look, may have found. */
  assumes: string[];
  /** If set, this node runs nothing either: it sees that this rule holds. */
  checks: string | undefined;
  g: number;
  /** Infinite at a dead end that the estimate has seen coming. */
  h: number;
  /** From 1, once it has been taken from the frontier. */
  order: number | undefined;
  /** A `duplicate` reaches a state that another node reaches at least as cheaply. */
  state: "frontier" | "expanded" | "dead-end" | "duplicate" | "goal";
}

const MOST_NODES = 20_000;

/** Whether the planner would find no plan at first, and go on to outwait a known fact. */
function mustHopeAgain(problem: Problem): boolean {
  if (rereadableKeysOf(problem).length === 0) return false;
  const search = new RouteSearch(problem, foresee(problem));
  search.advance(MOST_NODES);
  return search.ending === "none";
}

/** The planner's A*, one node at a time. Every child is estimated at once, so that it can be shown. */
export class SearchTree {
  readonly #problem: Problem;
  readonly #isTimed: boolean;
  readonly #lapsePrice: number;
  readonly #task: IndexedTask<Move>;
  readonly #search: BestFirst;
  readonly #nodes: TreeNode[] = [];
  /** By id: the move that led to a node. */
  readonly #moves: (Move | undefined)[] = [];
  /** The tree node that stands for each state's best path. */
  readonly #shown = new Map<SearchNode, TreeNode>();
  #provesUnreachable: boolean;
  readonly #startCost: number;
  #taken = 0;
  #status: "searching" | "solved" | "unreachable" | "budget" = "searching";

  constructor(project: Project, world: World, { goal, objective }: PlanOptions) {
    const posed = poseProblem(project, world, goal, objective);
    const problem = mustHopeAgain(posed) ? hopingAgain(posed) : posed;
    this.#problem = problem;
    this.#startCost = problem.first ? problem.priceOf(problem.first) : 0;
    const task = foresee(problem);
    this.#isTimed = task.isTimed;
    this.#lapsePrice = task.lapsePrice;
    this.#task = simplify(task);
    this.#provesUnreachable = provesUnreachable(task);
    this.#search = new BestFirst(this.#task, 1);
    this.#search.onChild = (child, parent, via, isBest) => this.#add(child, parent, this.#task.operators[via], isBest);
    this.#add(this.#search.root, undefined, undefined, true);
  }

  /** `budget` once the tree is too large to show, or has ended without a proof. */
  get status(): "searching" | "solved" | "unreachable" | "budget" {
    return this.#status;
  }

  /** Takes the best node of the frontier and returns its id, or undefined if the search has ended. */
  expand(): number | undefined {
    if (this.#status !== "searching") return undefined;
    const node = this.#search.take();
    const shown = node && this.#shown.get(node);
    if (!node || !shown) {
      this.#status = this.#provesUnreachable ? "unreachable" : "budget";
      return undefined;
    }
    shown.order = ++this.#taken;
    if (this.#search.isGoal(node)) {
      if (this.#isTimed && schedule(this.#problem, this.#stepsTo(shown.id)).faults > 0) {
        // The clock rules this path out, though not perhaps another to the same state.
        shown.state = "dead-end";
        this.#provesUnreachable = false;
        return shown.id;
      }
      shown.state = "goal";
      this.#status = "solved";
      return shown.id;
    }
    const before = this.#nodes.length;
    this.#search.expand(node);
    shown.state = this.#nodes.length > before ? "expanded" : "dead-end";
    if (this.#nodes.length >= MOST_NODES) this.#status = "budget";
    return shown.id;
  }

  nodes(): TreeNode[] {
    return this.#nodes.map((node) => ({ ...node }));
  }

  /** The steps from the present to a node, for `imagine`. They are not given refreshes. */
  pathTo(id: number): PlanStep[] {
    return walkThrough(this.#problem.project, this.#problem.world, this.#stepsTo(id), []).steps;
  }

  #stepsTo(id: number | undefined): IntendedStep[] {
    return stepsOfMoves(this.#problem, this.#movesTo(id));
  }

  #movesTo(id: number | undefined): Move[] {
    const moves: Move[] = [];
    for (let at = id; at !== undefined; at = this.#nodes[at]?.parent) {
      const move = this.#moves[at];
      if (move) moves.push(move);
    }
    return moves.reverse();
  }

  #actionOf(move: Move | undefined, parent: number | undefined): Action | undefined {
    if (!move) return this.#problem.first;
    if ("action" in move) return move.action;
    if (!("finds" in move)) return undefined;
    const earlier = this.#stepsTo(parent).map(({ action }) => action);
    return earlier.findLast(({ skill }) => move.finds.some(({ key }) => observedKeysOf(skill).includes(key)));
  }

  #add(node: SearchNode, from: SearchNode | undefined, operator: Operator<Move> | undefined, isBest: boolean): void {
    while (node.stage === "waiting") this.#search.estimate(node);
    const parent = from && this.#shown.get(from);
    const move = operator?.label;
    const action = this.#actionOf(move, parent?.id);
    const isWait = move !== undefined && "waits" in move;
    const shown: TreeNode = {
      id: this.#nodes.length,
      parent: parent?.id,
      skill: undefined,
      ...(action && namedAction(action)),
      ...(isWait && { awaits: labelOf(move.until) }),
      assumes: move && "finds" in move ? move.finds.map(formatCondition) : [],
      checks: move && "checks" in move ? labelOf(move.checks) : undefined,
      g: Number(((parent?.g ?? this.#startCost) + (isWait ? 0 : (operator?.cost ?? 0))).toPrecision(15)),
      h: node.stage === "dead-end" ? Number.POSITIVE_INFINITY : node.h % (this.#lapsePrice || Number.POSITIVE_INFINITY),
      order: undefined,
      state: node.stage === "dead-end" ? "dead-end" : isBest ? "frontier" : "duplicate",
    };
    this.#nodes.push(shown);
    this.#moves.push(move);
    if (!isBest) return;
    const replaced = this.#shown.get(node);
    if (replaced?.state === "frontier") replaced.state = "duplicate";
    this.#shown.set(node, shown);
  }
}
