import type { Condition, Project } from "../model";
import { continuePlan, findPlan, type PlanResult } from "../planner";
import { goalOf, type World } from "../world";

/** In nodes and not in time, so that the page and the command print the same. */
const SEARCH_BUDGET = { nodes: 5000 };

/** A world with its goal and a plan for it, which is what prompts and views are rendered from. */
export class PlannedWorld {
  readonly project: Project;
  readonly world: World;
  readonly goal: readonly Condition[];
  #plan: PlanResult | undefined;

  /** Without a `plan`, one is searched for when it is first needed. */
  constructor(project: Project, world: World, plan?: PlanResult) {
    this.project = project;
    this.world = world;
    this.goal = goalOf(project, world);
    this.#plan = plan;
  }

  /** Undefined with no goal. */
  get plan(): PlanResult | undefined {
    const { project, world, goal } = this;
    if (goal.length === 0) return undefined;
    this.#plan ??=
      continuePlan(project, world) ?? findPlan(project, world, { goal, objective: "cost", budget: SEARCH_BUDGET });
    return this.#plan;
  }
}
