import {
  type Condition,
  type FactCondition,
  isBuiltInKey,
  keysOf,
  type Lets,
  leavesOf,
  matchesPattern,
  type Project,
  perProject,
  sameValue,
  satisfies,
  specOf,
  type Value,
  valuesDiffer,
} from "../../model";
import { groupByKey, isPlain } from "../../planner";
import type { Belief } from "../../world";

const conditionsByKey = perProject((project): ReadonlyMap<string, FactCondition[]> => {
  const needs = [...project.skills.values()].flatMap(({ preconditions }) => preconditions);
  const watched = project.triggers.flatMap(({ when, goal }) => [...when, ...goal]);
  return groupByKey(leavesOf([...needs, ...watched, ...project.goal]).filter(isPlain));
});

/** The keys and patterns whose exact value an expression or a placeholder may turn on. */
const computedKeysOf = perProject((project): readonly string[] => {
  const keysIn = (conditions: readonly Condition[], lets?: Lets): string[] =>
    keysOf(
      leavesOf(conditions).filter((leaf) => !isPlain(leaf)),
      lets,
    );
  return [
    ...[...project.skills.values()].flatMap(({ preconditions, lets }) => keysIn(preconditions, lets)),
    ...keysIn([...project.triggers.flatMap(({ when, goal }) => [...when, ...goal]), ...project.goal]),
  ];
});

export const isAgentsOwn = (project: Project, key: string): boolean =>
  isBuiltInKey(key) || specOf(project, key).kind === "machine";

/** A fact's value in the hidden world: if unset, false, 0, empty or its first. The agent's own facts have none. */
export function hiddenValue(project: Project, key: string, set: Value | undefined): Value | undefined {
  const { type, values, kind } = specOf(project, key);
  if (isAgentsOwn(project, key) || kind === "scratch") return undefined;
  return set ?? { list: values?.[0], number: 0, text: "", record: "{}", boolean: false, any: false }[type] ?? false;
}

/** Whether the agent is confidently wrong. A number is never exact, so it is wrong only where a condition would differ, or an expression reads it. */
export function isMistaken(
  project: Project,
  key: string,
  belief: Pick<Belief, "status" | "value">,
  truth: Value,
): boolean {
  const { status, value } = belief;
  if (status !== "known" || value === undefined) return false;
  if (typeof truth !== "number" || typeof value !== "number" || specOf(project, key).values)
    return !sameValue(value, truth);
  const spec = specOf(project, key);
  if (computedKeysOf(project).some((pattern) => matchesPattern(pattern, key))) return valuesDiffer(value, truth);
  const conditions = conditionsByKey(project).get(key) ?? [];
  return conditions.some((condition) => satisfies(condition, value, spec) !== satisfies(condition, truth, spec));
}
