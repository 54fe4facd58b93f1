import type { Condition, Project } from "../../model";
import { Planning, type PlanResult } from "../../planner";
import type { World } from "../../world";

/** In skills visited. A count and not a time, so that a project has the same findings on every machine. */
const WORK = 600_000;
const MOST_NODES = 3000;
/** Setting up a search costs about as much as this many of its nodes. */
const SETUP_NODES = 25;
const LEAST_NODE_COST = 40;

/** Asks the planner whether there is any plan at all, from one allowance for all the questions about a project. */
export class Prover {
  #nodes: number;

  constructor({ skills }: Project) {
    this.#nodes = WORK / Math.max(LEAST_NODE_COST, skills.size);
  }

  get isSpent(): boolean {
    return this.#nodes <= SETUP_NODES;
  }

  /** Undefined when the allowance runs out first, which proves nothing. */
  search(project: Project, world: World, goal: readonly Condition[]): PlanResult | undefined {
    if (this.isSpent) return undefined;
    this.#nodes -= SETUP_NODES;
    const planning = new Planning(project, world, { goal, objective: "steps" });
    for (let spent = 0; spent < MOST_NODES && this.#nodes-- > 0; spent++) {
      planning.advance(1);
      const result = planning.result();
      if (result.status !== "budget") return result;
      if (result.limit) break;
    }
    return undefined;
  }
}
