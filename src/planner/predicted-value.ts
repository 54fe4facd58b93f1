import {
  type Action,
  doneKey,
  type FactCondition,
  type FactSpec,
  isDoneKey,
  mayWrite,
  type Project,
  type ResolvedEffect,
  runningKey,
  type Skill,
  satisfies,
  shifted,
  unsetValue,
  type Value,
  writeOf,
} from "../model";
import { beliefOf, isSureEnough, resolveEffects, Scope, type World } from "../world";
import { moverOf } from "./machines";

/** What a skill's success leaves of a fact: a known value, or null when it is unknown or uncertain. */
export type PredictedValue = Value | null;

function predictReport(spec: FactSpec, value: Value, confidence: number, prior: number): PredictedValue {
  const belief = spec.fusion === "filter" ? confidence + (1 - confidence) * prior : confidence;
  const isRivalled = spec.values !== undefined && spec.fusion !== "latest" && belief <= 0.5;
  return isSureEnough(spec, belief) && !isRivalled ? value : null;
}

/** Whether what a skill takes from its output can make the fact known. */
export const canReport = (skill: Skill, spec: FactSpec): boolean =>
  mayWrite(spec, skill.name) && (skill.confidence === 1 || predictReport(spec, true, skill.confidence, 0) !== null);

export function knownValueOf(project: Project, world: World, key: string): PredictedValue {
  const { status, value } = beliefOf(project, world, key);
  return status === "known" ? (value ?? null) : null;
}

/** A skill's effects as worked out in one state, with the values of that state, which shifts start from. */
export interface Resolution {
  effects: readonly ResolvedEffect[];
  before(key: string): PredictedValue;
}

export const resolveNow = (project: Project, world: World, action: Action): Resolution => ({
  effects: resolveEffects(new Scope(project, world, action), action.skill.postconditions),
  before: (key) => knownValueOf(project, world, key),
});

/**
 * Undefined when the skill leaves the fact alone, as it does when the reducer would refuse the effect.
 * `priorOf` is how probable a value is sure to be beforehand, which a filtered fact builds on.
 * Without a `resolution`, a shift or a computed effect leaves the fact unknown.
 */
export function predictValue(
  world: World,
  skill: Skill,
  key: string,
  spec: FactSpec,
  priorOf?: (value: Value) => number,
  resolution?: Resolution,
): PredictedValue | undefined {
  if (isDoneKey(key) && key === doneKey(skill.name)) return true;
  const effects = resolution?.effects ?? skill.postconditions;
  let predicted: PredictedValue | undefined =
    world.running.has(skill.name) && key === runningKey(skill.name) ? false : undefined;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    if (effect?.key !== key || !(spec.kind === "machine" ? skill.name === moverOf(key) : mayWrite(spec, skill.name)))
      continue;
    const write = effect.op === "unknown" ? ({ kind: "computed" } as const) : writeOf(effect, spec);
    switch (write.kind) {
      case "set": {
        const { value } = write;
        predicted =
          skill.confidence === 1 ? value : predictReport(spec, value, skill.confidence, priorOf?.(value) ?? 0);
        break;
      }
      case "forget":
        predicted = unsetValue(spec, key) ?? null;
        break;
      case "shift": {
        const before: PredictedValue = predicted === undefined ? (resolution?.before(key) ?? null) : predicted;
        predicted = before === null ? null : (shifted(before, write.by) ?? before);
        break;
      }
      case "computed":
        predicted = null;
        break;
      default:
        write.kind satisfies "bad-value";
    }
  }
  return predicted;
}

/** The condition that a fact has just this value. */
export const valueIs = (key: string, value: Value, spec: FactSpec): FactCondition =>
  spec.type === "boolean" ? { key, op: value ? "is" : "not" } : { key, op: "==", value };

export const meets = (condition: FactCondition, predicted: PredictedValue | undefined, spec: FactSpec): boolean =>
  predicted !== null && predicted !== undefined && spec.kind !== "scratch" && satisfies(condition, predicted, spec);
