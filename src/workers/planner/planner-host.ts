import { type ProxyMarked, proxy } from "comlink";
import type { NamedAction, Project } from "../../model";
import {
  type Budget,
  findPlan,
  type GreedyRoute,
  greedyRoute,
  type Objective,
  type OtherReading,
  type PlanResult,
  type PlanStep,
  type Policy,
  SearchTree,
  type TreeNode,
  type WhyNot,
} from "../../planner";
import { type Decision, Deliberation } from "../../simulation";
import { goalOf, loadStatechartsFor, type World } from "../../world";

/** A question about the plan that was made for `world`. */
export interface PlanQuestion {
  world: World;
  plan: PlanResult;
  objective: Objective;
  budgetMs: number;
}

export interface Comparison {
  greedy: GreedyRoute;
  steps: PlanResult;
  cost: PlanResult;
}

export interface TreeView {
  status: SearchTree["status"];
  nodes: TreeNode[];
  /** The node that was expanded last. */
  latest: number | undefined;
}

const now = (): number => performance.now();
const budgetOf = (ms: number): Budget => ({ ms, now });

/** Plans for one project. A search moves only when asked for a slice, so not asking cancels it. */
export class PlannerHost {
  readonly #project: Project;
  #deliberation: Deliberation | undefined;
  #tree: { search: SearchTree; latest?: number } | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  begin(world: World, policy: Policy): void {
    this.#deliberation = new Deliberation(this.#project, world, policy);
  }

  #begun(): Deliberation {
    if (!this.#deliberation) throw new Error("No search has begun.");
    return this.#deliberation;
  }

  /** True once the search has finished. */
  advance(ms: number): boolean {
    for (const until = now() + ms; now() < until; ) if (this.#begun().advance(1)) return true;
    return false;
  }

  decision(): Decision {
    return this.#begun().decision();
  }

  async whyNot({ world, plan, objective, budgetMs }: PlanQuestion, asked: string | NamedAction): Promise<WhyNot> {
    const { whyNot } = await import("../../planner/why-not");
    const goal = goalOf(this.#project, world);
    return whyNot(this.#project, world, plan, asked, { goal, objective, budget: budgetOf(budgetMs) });
  }

  async alternatives({ world, plan, objective, budgetMs }: PlanQuestion): Promise<PlanResult[]> {
    const { findAlternatives } = await import("../../planner/alternatives");
    const goal = goalOf(this.#project, world);
    return findAlternatives(this.#project, world, plan, { goal, objective, budget: budgetOf(budgetMs) });
  }

  async otherReadings({ world, plan, objective, budgetMs }: PlanQuestion): Promise<OtherReading[]> {
    const { findOtherReadings } = await import("../../planner/other-readings");
    const goal = goalOf(this.#project, world);
    return findOtherReadings(this.#project, world, plan, { goal, objective, budget: budgetOf(budgetMs) });
  }

  compare(world: World, budgetMs: number): Comparison {
    const goal = goalOf(this.#project, world);
    const best = (objective: Objective): PlanResult =>
      findPlan(this.#project, world, { goal, objective, budget: budgetOf(budgetMs / 2) });
    return { greedy: greedyRoute(this.#project, world, goal), steps: best("steps"), cost: best("cost") };
  }

  plantTree(world: World, objective: Objective): void {
    this.#tree = { search: new SearchTree(this.#project, world, { goal: goalOf(this.#project, world), objective }) };
  }

  /** Expands up to `count` nodes, for up to `ms`. */
  growTree(count: number, ms: number): TreeView | undefined {
    const tree = this.#tree;
    if (!tree) return undefined;
    const until = now() + ms;
    for (let left = count; left > 0 && tree.search.status === "searching" && now() < until; left--) {
      tree.latest = tree.search.expand() ?? tree.latest;
    }
    return { status: tree.search.status, nodes: tree.search.nodes(), latest: tree.latest };
  }

  pathTo(node: number): PlanStep[] {
    return this.#tree?.search.pathTo(node) ?? [];
  }
}

export async function plannerFor(project: Project): Promise<PlannerHost & ProxyMarked> {
  await loadStatechartsFor(project);
  return proxy(new PlannerHost(project));
}
