// What waiting alone may change: a clause that reads `now`, or that asks whether a fact which ages is known.
import {
  type Condition,
  type Effect,
  type Expression,
  expressionsOfEffect,
  type Lets,
  matchesPattern,
  type Project,
  readsOfConditions,
  readsOfEffects,
  specOf,
} from "../model";
import { beliefOf, type World } from "../world";

interface Setting {
  project: Project;
  world: World;
}

/** The keys and patterns that an expression gives to `known()`. */
const keysAskedBy = ({ source, facts }: Expression): string[] =>
  facts.flatMap(({ key, start }) => (/fact[\s(]*$/.test(source.slice(0, start)) ? [] : key));

export function mayLapse({ project, world }: Setting, pattern: string): boolean {
  const held = pattern.includes("*") ? [...world.facts.keys()].filter((key) => matchesPattern(pattern, key)) : [];
  return [pattern, ...held].some((key) => {
    const { validForMs, halfLifeMs } = specOf(project, key);
    return (validForMs ?? halfLifeMs) !== undefined || Number.isFinite(beliefOf(project, world, key).expiresAt);
  });
}

function isTimed(
  setting: Setting,
  { keys, variables }: ReturnType<typeof readsOfEffects>,
  expressions: readonly Expression[],
  lets: Lets | undefined,
): boolean {
  const asked = [...expressions, ...(lets?.values() ?? [])].flatMap(keysAskedBy);
  return variables.has("now") || asked.some((key) => keys.includes(key) && mayLapse(setting, key));
}

export const isTimedCondition = (setting: Setting, leaf: Condition, lets: Lets | undefined): boolean =>
  isTimed(setting, readsOfConditions([leaf], lets), "expression" in leaf ? [leaf.expression] : [], lets);

export function isTimedEffect(setting: Setting, effect: Effect, lets: Lets | undefined): boolean {
  return isTimed(setting, readsOfEffects([effect], lets), expressionsOfEffect(effect), lets);
}
