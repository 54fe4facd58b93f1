import type { Action, Project, Value } from "../../model";
import { type Belief, certainOf } from "../belief/belief";
import type { World } from "../world";
import { Scope } from "./scope";

/** A scope whose facts come from a function: a state that the planner tries, or a scenario's hidden world. */
export class SupposedScope extends Scope {
  readonly #valueOf: (key: string) => Value | null;

  /** `supposed` gives null for a fact that is not known. */
  constructor(project: Project, world: World, action: Action | undefined, supposed: (key: string) => Value | null) {
    super(project, world, action);
    this.#valueOf = supposed;
  }

  override belief(key: string): Belief {
    return certainOf(this.#valueOf(key));
  }
}
