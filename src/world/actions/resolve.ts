import {
  type Action,
  asNumber,
  type Effect,
  type Evaluated,
  jsonOf,
  LIMITS,
  mayHoldRecord,
  plainOf,
  type ResolvedEffect,
  type SkillResult,
  specOf,
  type Value,
} from "../../model";
import type { Scope } from "./scope";

function withValue(scope: Scope, key: string, { cause, value }: Evaluated): ResolvedEffect {
  const plain = plainOf(value);
  if (cause || (typeof plain === "number" && !Number.isFinite(plain))) return { key, op: "unknown" };
  if (typeof plain === "object" && !mayHoldRecord(specOf(scope.project, key))) return { key, op: "unknown" };
  const held = typeof plain === "object" ? jsonOf(plain) : (plain as Value);
  if (typeof held === "string" && held.length > LIMITS.recordCharacters)
    return { key, op: "unknown", isTooLarge: true };
  return { key, op: "set", value: held };
}

function resolveOnce(scope: Scope, effect: Effect): ResolvedEffect[] {
  const key = scope.fillKey(effect.key);
  if (typeof key !== "string") return [];
  switch (effect.op) {
    case "set":
    case "forget":
    case "shift":
      return [key === effect.key ? effect : { ...effect, key }];
    case "compute":
      return [withValue(scope, key, scope.evaluate(effect.to))];
    case "copy": {
      const found = scope.lookUp(effect.placeholder);
      if (effect.sign === undefined) return [withValue(scope, key, found)];
      const plain = plainOf(found.value);
      const amount = typeof plain === "number" || typeof plain === "string" ? asNumber(plain) : undefined;
      return [amount === undefined ? { key, op: "unknown" } : { key, op: "shift", by: effect.sign * amount }];
    }
  }
}

/** Works out keys and values, all against the world as it is. An effect whose key cannot be filled is left out. */
export function resolveEffects(scope: Scope, effects: readonly Effect[]): ResolvedEffect[] {
  const resolved: ResolvedEffect[] = [];
  for (const effect of effects) {
    const { if: condition, each } = effect.op === "compute" ? effect : {};
    const applies = condition ? scope.evaluate(condition).value : true;
    if (applies === false) continue;
    if (applies === true && !each) {
      resolved.push(...resolveOnce(scope, effect));
      continue;
    }
    const items = applies === true && each ? scope.evaluate(each).value : undefined;
    if (Array.isArray(items)) scope.forEach(items, () => resolved.push(...resolveOnce(scope, effect)));
    else {
      const key = scope.fillKey(effect.key);
      if (typeof key === "string") resolved.push({ key, op: "unknown" });
    }
  }
  return resolved;
}

/** The effects of an action that ended so. `named` are those that the result itself lists. */
export function effectsOf(
  { skill, origin }: Action,
  result: SkillResult,
  named: readonly Effect[] = [],
): readonly Effect[] {
  if (result === "success") return named.length > 0 ? [...skill.postconditions, ...named] : skill.postconditions;
  if (result === "partial") return named;
  return origin === "call" ? skill.onFailure : [];
}
