import {
  addTo,
  type Condition,
  costExpressionOf,
  doneKey,
  type Effect,
  familyOf,
  keysOf,
  readsOfEffects,
  readsOfExpression,
  requirementsOf,
  runningKey,
  type Skill,
} from "../model";
import { overlaps } from "./key-set";
import { isComputed } from "./needs";

/** The part of a problem that can bear on its goal, going by keys alone. */
export interface Relevance {
  skills: ReadonlySet<Skill>;
  /** Keys and patterns, the nearest to the goal first. */
  keys: ReadonlySet<string>;
  /** Each requirement, with the skill that has it. The goal's have none. */
  needs: { condition: Condition; skill: Skill | undefined }[];
  /** For each skill with a computed effect that matters, or a cost that varies: all of its effects that matter, in their order. */
  effects: Map<Skill, Effect[]>;
}

/** Works back from the goal, so that a counter which nothing reads adds no states. */
export function relevanceOf({
  skills,
  goal,
  goalOwner,
  hasVaryingCost,
}: {
  skills: readonly Skill[];
  goal: readonly Condition[];
  goalOwner?: Skill | undefined;
  hasVaryingCost?(skill: Skill): boolean;
}): Relevance {
  const touching = new Map<string, { skill: Skill; effect?: Effect }[]>();
  for (const skill of skills) {
    for (const effect of skill.postconditions) addTo(touching, familyOf(effect.key), { skill, effect });
    for (const key of [...skill.observes.map(familyOf), doneKey(skill.name), runningKey(skill.name)])
      addTo(touching, key, { skill });
  }
  const written = [...touching.keys()];
  const families = written.filter((key) => key.includes("*"));
  const needs: Relevance["needs"] = [];
  const keys = new Set<string>();
  const ask = (conditions: readonly Condition[], skill?: Skill): void => {
    for (const condition of requirementsOf(conditions)) {
      needs.push({ condition, skill });
      for (const key of keysOf([condition], skill?.lets)) keys.add(key);
    }
  };
  const included = new Set<Skill>();
  const include = (skill: Skill): void => {
    included.add(skill);
    ask(skill.preconditions, skill);
    const cost = costExpressionOf(skill);
    if (cost) for (const key of readsOfExpression(cost, skill.lets).keys) keys.add(key);
  };
  const mattering = new Set<Effect>();
  ask(goal, goalOwner);
  for (const key of keys) {
    const names = (key.includes("*") ? written : [key, ...families]).filter((name) => overlaps(name, key));
    for (const { skill, effect } of names.flatMap((name) => touching.get(name) ?? [])) {
      if (!included.has(skill)) include(skill);
      if (!effect) continue;
      mattering.add(effect);
      if (isComputed(effect)) for (const read of readsOfEffects([effect], skill.lets).keys) keys.add(read);
    }
  }
  const effects = new Map<Skill, Effect[]>();
  for (const skill of included) {
    const kept = skill.postconditions.filter((effect) => mattering.has(effect));
    if (kept.some(isComputed) || hasVaryingCost?.(skill)) effects.set(skill, kept);
  }
  return { skills: included, keys, needs, effects };
}
