// How likely a look is to find what a plan hopes for.
import { type FactCondition, type Project, satisfies, specOf, type Value } from "../model";
import { beliefOf, type World } from "../world";
import { groupByKey } from "./witness";

/** With nothing fresh to go by, the value that a fact last had counts this much more than any other. */
const LAST_VALUE_WEIGHT = 1.5;

/** The chance that a look finds a fact as these conditions ask. Only the order of two such chances means much. */
function chanceOf(project: Project, world: World, key: string, hopes: readonly FactCondition[]): number {
  const spec = specOf(project, key);
  const { value: last, distribution } = beliefOf(project, world, key);
  const fits = (value: Value): boolean => hopes.every((hope) => satisfies(hope, value, spec));
  if (!spec.values) return (last !== undefined && fits(last) ? LAST_VALUE_WEIGHT : 1) / (1 + LAST_VALUE_WEIGHT);
  const weights = distribution ?? spec.values.map((value) => (value === last ? LAST_VALUE_WEIGHT : 1));
  const sumOf = (counts: (value: Value) => boolean): number =>
    (spec.values ?? []).reduce<number>((sum, value, index) => sum + (counts(value) ? (weights[index] ?? 0) : 0), 0);
  return sumOf(fits) / sumOf(() => true);
}

/** Less for likelier readings, and it adds up along a plan. Bounded, since belief can always be revised. */
export const surpriseOf = (project: Project, world: World, hopes: readonly FactCondition[]): number =>
  [...groupByKey(hopes)].reduce(
    (sum, [key, group]) => sum - Math.log(Math.max(1e-4, chanceOf(project, world, key, group))),
    0,
  );
