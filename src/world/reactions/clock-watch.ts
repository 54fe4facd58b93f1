import {
  type Condition,
  guardsOf,
  type Instant,
  leavesOf,
  type Project,
  perProject,
  readsOfConditions,
} from "../../model";
import { truthOf } from "../conditions";
import type { World } from "../world";

const FIRST_PROBE_MS = 1000;
/** About two years. */
const LAST_PROBE_MS = FIRST_PROBE_MS * 2 ** 26;

const clockRulesOf = perProject(({ triggers, machines }): readonly Condition[] =>
  leavesOf([
    ...triggers.flatMap(({ when, goal }) => [...when, ...goal]),
    ...machines.flatMap((machine) => guardsOf(machine).flat()),
  ]).filter((leaf) => readsOfConditions([leaf]).variables.has("now")),
);

/** The first millisecond after `from` at which `isAsBefore` fails, given that it does at `by`. */
export function firstChange(from: Instant, by: Instant, isAsBefore: (at: Instant) => boolean): Instant {
  let [same, changed] = [Math.floor(from), Math.ceil(by)];
  while (changed - same > 1) {
    const middle = Math.floor((same + changed) / 2);
    if (isAsBefore(middle)) same = middle;
    else changed = middle;
  }
  return changed;
}

/**
 * When time alone next changes a rule of a trigger or a machine that reads `now`. It probes at doubling distances, so
 * it finds a change that lasts, and may pass over one that is soon undone.
 */
export function nextClockChange(project: Project, world: World): Instant {
  const { clock } = world;
  let next = Number.POSITIVE_INFINITY;
  for (const rule of clockRulesOf(project)) {
    const truth = truthOf(project, world, rule);
    const isAsBefore = (at: Instant): boolean => truthOf(project, world, rule, at) === truth;
    let [near, far] = [0, FIRST_PROBE_MS];
    while (far <= LAST_PROBE_MS && isAsBefore(clock + far)) [near, far] = [far, 2 * far];
    if (far <= LAST_PROBE_MS) next = Math.min(next, firstChange(clock + near, clock + far, isAsBefore));
  }
  return next;
}
