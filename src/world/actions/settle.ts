import {
  type Action,
  builtInOf,
  doneKey,
  type Effect,
  failuresKey,
  formatEffect,
  hasPlaceholder,
  type Instant,
  type SkillRecord,
  type SkillResult,
  type StatedEdge,
  withArgs,
} from "../../model";
import { beliefOf } from "../belief/belief";
import { applyEffect, forget, writeCertain } from "../belief/write";
import { note, type Reduction } from "../reduction";
import { goalOf, type World } from "../world";

/** How an action ended. `effects` are those that the result itself names. */
interface Ending {
  result: SkillResult;
  at: Instant;
  summary?: string;
  effects?: readonly Effect[];
}

function dropImportedEdges(world: World, isOutdated: (edge: StatedEdge) => boolean): void {
  world.imported = { ...world.imported, edges: world.imported.edges.filter((edge) => !isOutdated(edge)) };
}

export function unblock(world: World, skill: string): void {
  if (!world.blocked.delete(skill)) return;
  dropImportedEdges(world, (edge) => edge.relation === "BLOCKED_BY" && [edge.source, edge.target].includes(skill));
}

function countFailure(reduction: Reduction, skill: string): void {
  const failures = Number(beliefOf(reduction.project, reduction.world, failuresKey(skill)).value);
  writeCertain(reduction, failuresKey(skill), (failures || 0) + 1, skill);
}

/** Completes or blocks a skill and keeps its built-in keys. `keys` are those that get a COMPLETED edge. */
export function recordResult(reduction: Reduction, record: SkillRecord, keys: readonly string[]): void {
  const { project, world } = reduction;
  const { skill, result } = record;
  if (result === "failed") {
    world.blocked.set(skill, { ...record, holdsUp: goalOf(project, world)[0]?.key });
    countFailure(reduction, skill);
    return;
  }
  // Deleted first, so that the map stays in the order of completion.
  const earlier = world.completed.get(skill)?.keys ?? [];
  world.completed.delete(skill);
  world.completed.set(skill, { ...record, keys: [...new Set([...earlier, ...keys])] });
  if (result === "partial") return;
  unblock(world, skill);
  writeCertain(reduction, doneKey(skill), true, skill);
}

function effectsOf({ skill, origin }: Action, { result, effects = [] }: Ending): readonly Effect[] {
  if (result === "success") return [...skill.postconditions, ...effects];
  if (result === "partial") return effects;
  return origin === "call" ? skill.onFailure : [];
}

/** Writes an action's result into the world, and gives the keys that it set. A refused effect is noted alone. */
export function settle(reduction: Reduction, action: Action, ending: Ending): string[] {
  const { skill, origin } = action;
  const { result, at, summary = "" } = ending;
  const effects = effectsOf(action, ending);
  const keys: string[] = [];
  for (const effect of withArgs(effects, action)) {
    if (hasPlaceholder(effect.key)) continue;
    const rejection = applyEffect(reduction, effect, skill.name, at, skill.confidence);
    if (rejection) note(reduction, { kind: "rejected", effect: formatEffect(effect), ...rejection });
    else if (reduction.world.facts.has(effect.key)) keys.push(effect.key);
  }
  // Keys made from arguments have no end, so they get no COMPLETED edges.
  const edges = keys.filter((key) => effects.some((effect) => effect.key === key));
  if (result === "failed" && origin === "call") countFailure(reduction, skill.name);
  else recordResult(reduction, { skill: skill.name, at, result, summary }, edges);
  // A copy has no spare room, which counts when a long log keeps a note for each call.
  return keys.slice();
}

/** Forgets which skills have completed or failed, for a new task in the same world. */
export function resetSkills(reduction: Reduction): void {
  const { world } = reduction;
  for (const key of world.facts.keys()) {
    const kind = builtInOf(key)?.kind;
    if (kind === "done" || kind === "failures") forget(reduction, key);
  }
  world.completed.clear();
  world.blocked.clear();
  world.critique = { skipped: [], forced: undefined };
  dropImportedEdges(world, ({ relation }) => relation === "COMPLETED" || relation === "BLOCKED_BY");
}
