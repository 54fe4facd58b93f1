import type { Condition, Project } from "../model";
import { continuePlan, Planning, type PlanResult, type Policy, type Recommendation, recommend } from "../planner";
import { goalOf, type World } from "../world";

/** What to do next, and the plan behind it. */
export interface Decision extends Recommendation {
  policy: Policy;
  goal: readonly Condition[];
  /** Undefined with no goal, and under the greedy policy. */
  plan: PlanResult | undefined;
  /** Whether `plan` is the rest of the logged plan, not a new one. */
  isLogged: boolean;
}

/** Decides in slices. It follows the logged plan while that holds, and searches only otherwise. */
export class Deliberation {
  readonly #project: Project;
  readonly #world: World;
  readonly #policy: Policy;
  readonly #logged: PlanResult | undefined;
  readonly #planning: Planning | undefined;

  constructor(project: Project, world: World, policy: Policy, extent: ConstructorParameters<typeof Planning>[3] = {}) {
    this.#project = project;
    this.#world = world;
    this.#policy = policy;
    const goal = goalOf(project, world);
    if (policy === "greedy" || goal.length === 0) return;
    if ((world.plan?.event.objective ?? "cost") === policy) this.#logged = continuePlan(project, world);
    if (!this.#logged) this.#planning = new Planning(project, world, { goal, objective: policy }, extent);
  }

  /** True once more search would change nothing. */
  advance(nodes: number): boolean {
    return this.#planning?.advance(nodes) ?? true;
  }

  /** The best so far. */
  decision(): Decision {
    const plan = this.#logged ?? this.#planning?.result();
    const goal = goalOf(this.#project, this.#world);
    const recommendation = recommend(this.#project, this.#world, goal, plan);
    return { ...recommendation, policy: this.#policy, goal, plan, isLogged: this.#logged !== undefined };
  }
}
