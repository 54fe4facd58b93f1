import {
  admitLiteral,
  asNumber,
  type Condition,
  doneKey,
  type FactSpec,
  isScratchKey,
  mayWrite,
  runningKey,
  type Skill,
  satisfies,
  type Value,
} from "../model";
import type { World } from "../world";

/** What a skill's success leaves of a fact: a known value, or null when it is unknown or uncertain. */
export type Outcome = Value | null;

const TOLERANCE = 1e-9;

function outcomeOfReport(spec: FactSpec, value: Value, confidence: number, prior: number): Outcome {
  const belief = spec.fusion === "filter" ? confidence + (1 - confidence) * prior : confidence;
  const isRivalled = spec.values !== undefined && spec.fusion !== "latest" && belief <= 0.5;
  return belief >= spec.minConfidence - TOLERANCE && !isRivalled ? value : null;
}

/**
 * Undefined when the skill leaves the fact alone, as it does when the reducer would refuse the effect.
 * `priorOf` is how probable a value is sure to be beforehand, which a filtered fact builds on.
 */
export function outcomeOf(
  world: World,
  skill: Skill,
  key: string,
  spec: FactSpec,
  priorOf?: (value: Value) => number,
): Outcome | undefined {
  if (key.startsWith("done:") && key === doneKey(skill.name)) return true;
  for (let index = skill.postconditions.length - 1; index >= 0; index--) {
    const effect = skill.postconditions[index];
    if (effect?.key !== key || !mayWrite(spec, skill.name)) continue;
    if (effect.op === "forget") return spec.kind !== "flag" ? null : key.startsWith("failures:") ? 0 : false;
    const value = admitLiteral(spec, effect.value);
    if (value === undefined) continue;
    return skill.confidence === 1 ? value : outcomeOfReport(spec, value, skill.confidence, priorOf?.(value) ?? 0);
  }
  return world.running.has(skill.name) && key === runningKey(skill.name) ? false : undefined;
}

export const meets = (condition: Condition, outcome: Outcome | undefined, spec: FactSpec): boolean =>
  outcome !== null && outcome !== undefined && spec.kind !== "scratch" && satisfies(condition, outcome, spec);

/** Values of one fact that between them meet every combination of these conditions that can be met. */
export function sampleValues(spec: FactSpec, conditions: readonly Condition[]): readonly Value[] {
  if (spec.values) return spec.values;
  const literals = conditions.flatMap((condition) => ("value" in condition ? [condition.value] : []));
  const marks = [...new Set([0, ...literals.flatMap((literal) => asNumber(literal) ?? [])])].sort((a, b) => a - b);
  const around = marks.flatMap((mark, index) => [mark + 1, mark - 1, (mark + (marks[index + 1] ?? mark)) / 2]);
  const other = `not ${literals.join(" or ")}`.trim();
  const samples = [...literals, true, false, ...around, 0, other, ""];
  return [...new Set(samples.flatMap((sample) => admitLiteral(spec, sample) ?? []))];
}

/** A value that meets all of these conditions on one fact, if there is one. */
export function witnessOf(spec: FactSpec, conditions: readonly Condition[], preferred?: Value): Value | undefined {
  if (conditions.some(({ key }) => isScratchKey(key))) return undefined;
  const fits = (value: Value): boolean => conditions.every((condition) => satisfies(condition, value, spec));
  return preferred !== undefined && fits(preferred) ? preferred : sampleValues(spec, conditions).find(fits);
}

export function groupByKey(conditions: Iterable<Condition>): Map<string, Condition[]> {
  const groups = new Map<string, Condition[]>();
  for (const condition of conditions) append(groups, condition.key, condition);
  return groups;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
