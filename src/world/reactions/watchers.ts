import {
  type Condition,
  guardsOf,
  type Instant,
  type Machine,
  perProject,
  readsOfConditions,
  type Trigger,
} from "../../model";
import { type FactRecord, staleAt } from "../belief/report";

interface Watchers {
  triggers: Set<Trigger>;
  machines: Set<Machine>;
}

export interface Watched {
  /** By key, or by a pattern that an expression reads. */
  byKey: ReadonlyMap<string, Watchers>;
  patterns: readonly string[];
  /** Whether some condition reads `now`. Its watchers are under `CLOCK`. */
  watchesClock: boolean;
}

/** No key has a space. */
export const CLOCK = "the clock";

function inputsOf(conditions: readonly Condition[]): string[] {
  const { keys, variables } = readsOfConditions(conditions);
  // A condition that reads no fact must still be looked at once, at the start.
  return variables.has("now") || (keys.length === 0 && conditions.length > 0) ? [...keys, CLOCK] : keys;
}

/** Who looks at each key, so that an event costs only what it touches. */
export const watchersOf = perProject((project): Watched => {
  const byKey = new Map<string, Watchers>();
  const watchers = (key: string): Watchers => {
    const entry = byKey.get(key) ?? { triggers: new Set(), machines: new Set() };
    byKey.set(key, entry);
    return entry;
  };
  for (const trigger of project.triggers) {
    for (const key of inputsOf([...trigger.when, ...trigger.goal])) watchers(key).triggers.add(trigger);
  }
  for (const machine of project.machines) {
    for (const key of inputsOf(guardsOf(machine).flat())) watchers(key).machines.add(machine);
  }
  return { byKey, patterns: [...byKey.keys()].filter((key) => key.includes("*")), watchesClock: byKey.has(CLOCK) };
});

/** A fade below `min_confidence` has no closed form under `pool`, so it is looked for this often in a half-life. */
const LOOKS_PER_HALF_LIFE = 32;
/** By now a report that never goes stale has a millionth of its weight left. */
const LAST_LOOK = 20 * LOOKS_PER_HALF_LIFE;

/** The next time after `now` at which this fact's belief is worth another look, with no further event. */
export function nextLookAt({ spec, reports }: FactRecord, now: Instant): Instant {
  let next = Number.POSITIVE_INFINITY;
  for (const report of reports) {
    const expiry = staleAt(spec, report);
    if (expiry <= now) continue;
    next = Math.min(next, expiry);
    if (spec.halfLifeMs === undefined || report.validForMs !== undefined) continue;
    const interval = Math.ceil(spec.halfLifeMs / LOOKS_PER_HALF_LIFE);
    const look = Math.floor((now - report.at) / interval) + 1;
    const lookAt = report.at + look * interval;
    if (look <= LAST_LOOK && lookAt > now) next = Math.min(next, lookAt);
  }
  return next;
}
