import {
  doneKey,
  type Effect,
  failuresKey,
  formatEffect,
  hasPlaceholder,
  type Instant,
  nearestName,
  runningKey,
  type Skill,
  type SkillEvent,
  type SkillRecord,
  type StatedEdge,
} from "../model";
import { beliefOf } from "./belief";
import { describeGateReason, gateReasons } from "./gate";
import { loggedEffect } from "./logged-text";
import { followResult, followStart } from "./plan-watch";
import { note, type Reduction, type Refusal } from "./reduction";
import { goalOf, type World } from "./world";
import { applyEffect, forget, writeCertain } from "./write";

export function unknownSkill({ project }: Reduction, name: string): Refusal {
  const near = nearestName(name, project.skills.keys());
  const hint = near === undefined ? "" : `. Did you mean ${near}?`;
  return { reason: "unknown-skill", message: `the project has no skill named ${name}${hint}` };
}

function noteViolation(reduction: Reduction, skill: Skill): void {
  const reasons = gateReasons(reduction.project, reduction.world, skill).map(describeGateReason);
  if (reasons.length > 0) note(reduction, { kind: "violation", skill: skill.name, reasons });
}

function dropImportedEdges(world: World, isOutdated: (edge: StatedEdge) => boolean): void {
  world.imported = { ...world.imported, edges: world.imported.edges.filter((edge) => !isOutdated(edge)) };
}

export function unblock(world: World, skill: string): void {
  if (!world.blocked.delete(skill)) return;
  dropImportedEdges(world, (edge) => edge.relation === "BLOCKED_BY" && [edge.source, edge.target].includes(skill));
}

export function countFailure(reduction: Reduction, skill: string): void {
  const failures = Number(beliefOf(reduction.project, reduction.world, failuresKey(skill)).value);
  writeCertain(reduction, failuresKey(skill), (failures || 0) + 1, skill);
}

/** Completes or blocks a skill and keeps its built-in keys. `keys` are those that the run set. */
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

export function startSkill(reduction: Reduction, skill: Skill): void {
  noteViolation(reduction, skill);
  reduction.world.running.set(skill.name, reduction.world.clock);
  writeCertain(reduction, runningKey(skill.name), true, skill.name);
  followStart(reduction, skill.name);
}

/** Gives the keys that were set. */
export function applyEffects(reduction: Reduction, skill: Skill, at: Instant, effects: readonly Effect[]): string[] {
  const setKeys: string[] = [];
  for (const effect of effects.filter(({ key }) => !hasPlaceholder(key))) {
    const refusal = applyEffect(reduction, effect, skill.name, at, skill.confidence);
    if (refusal) note(reduction, { kind: "rejected", effect: formatEffect(effect), ...refusal });
    else if (effect.op === "set") setKeys.push(effect.key);
  }
  return setKeys;
}

export function finishSkill(reduction: Reduction, skill: Skill, event: SkillEvent): void {
  const { world } = reduction;
  const { at, result, summary = "" } = event;
  // The gate is asked when a skill starts; what expires while it runs is no violation.
  if (world.running.delete(skill.name)) forget(reduction, runningKey(skill.name));
  else noteViolation(reduction, skill);

  const named = (event.effects ?? []).map(loggedEffect);
  const effects = { success: [...skill.postconditions, ...named], partial: named, failed: [] }[result];
  recordResult(reduction, { skill: skill.name, at, result, summary }, applyEffects(reduction, skill, at, effects));
  if (world.critique.forced === skill.name) world.critique = { ...world.critique, forced: undefined };
  followResult(reduction, event);
}

export function resetSkills(reduction: Reduction): void {
  const { world } = reduction;
  for (const key of world.facts.keys()) {
    if (key.startsWith("done:") || key.startsWith("failures:")) forget(reduction, key);
  }
  world.completed.clear();
  world.blocked.clear();
  world.critique = { skipped: [], forced: undefined };
  dropImportedEdges(world, ({ relation }) => relation === "COMPLETED" || relation === "BLOCKED_BY");
}
