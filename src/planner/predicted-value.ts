import {
  doneKey,
  type FactCondition,
  type FactSpec,
  isDoneKey,
  mayWrite,
  runningKey,
  type Skill,
  satisfies,
  unsetValue,
  type Value,
  writeOf,
} from "../model";
import { isSureEnough, type World } from "../world";

/** What a skill's success leaves of a fact: a known value, or null when it is unknown or uncertain. */
export type PredictedValue = Value | null;

function predictReport(spec: FactSpec, value: Value, confidence: number, prior: number): PredictedValue {
  const belief = spec.fusion === "filter" ? confidence + (1 - confidence) * prior : confidence;
  const isRivalled = spec.values !== undefined && spec.fusion !== "latest" && belief <= 0.5;
  return isSureEnough(spec, belief) && !isRivalled ? value : null;
}

/**
 * Undefined when the skill leaves the fact alone, as it does when the reducer would refuse the effect.
 * `priorOf` is how probable a value is sure to be beforehand, which a filtered fact builds on.
 */
export function predictValue(
  world: World,
  skill: Skill,
  key: string,
  spec: FactSpec,
  priorOf?: (value: Value) => number,
): PredictedValue | undefined {
  if (isDoneKey(key) && key === doneKey(skill.name)) return true;
  for (let index = skill.postconditions.length - 1; index >= 0; index--) {
    const effect = skill.postconditions[index];
    if (effect?.key !== key || !mayWrite(spec, skill.name)) continue;
    const write = writeOf(effect, spec);
    switch (write.kind) {
      case "set": {
        const { value } = write;
        return skill.confidence === 1 ? value : predictReport(spec, value, skill.confidence, priorOf?.(value) ?? 0);
      }
      case "forget":
        return unsetValue(spec, key) ?? null;
      case "shift":
      case "computed":
        return null;
      default:
        write.kind satisfies "bad-value";
    }
  }
  return world.running.has(skill.name) && key === runningKey(skill.name) ? false : undefined;
}

export const meets = (condition: FactCondition, predicted: PredictedValue | undefined, spec: FactSpec): boolean =>
  predicted !== null && predicted !== undefined && spec.kind !== "scratch" && satisfies(condition, predicted, spec);
