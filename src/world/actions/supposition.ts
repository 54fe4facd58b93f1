import { type Action, doneKey, failuresKey, type Project } from "../../model";
import { beginReduction } from "../apply-events";
import { cloneRecord } from "../belief/report";
import type { Reduction } from "../reduction";
import type { World } from "../world";
import { prepare, type Settlement, settle } from "./settle";

/** A world as it would be after some actions, with no time passing. It copies only the facts that they write. */
export class Supposition {
  readonly reduction: Reduction;

  constructor(project: Project, world: World) {
    const draft = { ...world };
    draft.facts = copyOf(world.facts);
    draft.completed = copyOf(world.completed);
    this.reduction = beginReduction(project, draft, {});
  }

  /** To read only. */
  get world(): World {
    return this.reduction.world;
  }

  #own(key: string): void {
    const record = this.world.facts.get(key);
    if (record) this.world.facts.set(key, cloneRecord(record));
  }

  settle(settlement: Settlement): void {
    const { world } = this;
    const { action, effects, result, identity } = settlement;
    for (const { key } of effects) this.#own(key);
    if (result !== "unknown") this.#own((result === "failed" ? failuresKey : doneKey)(action.skill.name));
    if (result === "failed" || world.blocked.size > 0) world.blocked = copyOf(world.blocked);
    if (identity !== undefined) world.completedActions = new Set(world.completedActions);
    settle(this.reduction, settlement);
  }

  succeed(action: Action): void {
    this.settle(prepare(this.reduction, action, { result: "success", at: this.world.clock }));
  }
}

/** V8 does this faster than `new Map(map)`. */
function copyOf<Key, Item>(map: ReadonlyMap<Key, Item>): Map<Key, Item> {
  const copy = new Map<Key, Item>();
  for (const [key, item] of map) copy.set(key, item);
  return copy;
}
