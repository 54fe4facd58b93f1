import { familyOf, matchesPattern, type Project, type RecordedEffect, type ResolvedEffect, specOf } from "../../model";
import { fingerprint } from "../../model/short-text";
import { beliefOf } from "../belief/belief";
import type { World } from "../world";

/**
 * Gives a function that words an effect for a digest, just after it was applied. What a skill works out from a call
 * is private even if it is a number, so it is recorded only as equal or unequal to other values. True, false and a
 * fact's declared values stay.
 */
export function effectRecorder(project: Project): (world: World, effect: ResolvedEffect) => RecordedEffect[] {
  const computed = [...project.skills.values()]
    .flatMap(({ postconditions, onFailure }) => [...postconditions, ...onFailure])
    .flatMap(({ op, key }) => (op === "copy" || op === "compute" ? familyOf(key) : []));
  const numbers = new Map<string, number>();
  return (world, effect) => {
    const { key, op } = effect;
    if (op === "forget" || op === "unknown") return [{ key, op }];
    const isPrivate = !specOf(project, key).values && computed.some((family) => matchesPattern(family, key));
    if (!isPrivate) return [op === "set" ? { key, op, value: effect.value } : { key, op, by: effect.by }];
    const value = op === "set" ? effect.value : beliefOf(project, world, key).value;
    if (value === undefined) return [];
    if (typeof value === "boolean") return [{ key, op: "set", value }];
    const print = fingerprint(JSON.stringify(value));
    if (!numbers.has(print)) numbers.set(print, numbers.size + 1);
    return [{ key, op: "set", withheld: numbers.get(print) }];
  };
}
