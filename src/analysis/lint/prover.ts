import { type Condition, type Project, startingValuesOf } from "../../model";
import { Planning, type PlanResult } from "../../planner";
import type { World } from "../../world";

/** In skills visited. A count and not a time, so that a project has the same findings on every machine. */
const WORK = 600_000;
const MOST_NODES = 3000;
/** Setting up a search costs about as much as this many of its nodes. */
const SETUP_NODES = 25;
const LEAST_NODE_COST = 40;
/** With objects, the actions that can be reached grow with the facts at the start, and not with the skills. */
const FACTS_PER_SKILL = 4;

/** Asks the planner whether there is any plan at all, from one allowance for all the questions about a project. */
export class Prover {
  #nodes: number;

  constructor(project: Project) {
    const { skills, objects } = project;
    const ofObjects = objects.size > 0 ? startingValuesOf(project).size / FACTS_PER_SKILL : 0;
    this.#nodes = WORK / Math.max(LEAST_NODE_COST, skills.size, ofObjects);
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
