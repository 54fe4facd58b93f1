import {
  type Check,
  type FactCondition,
  type FactSpec,
  formatCondition,
  type Project,
  requiredFactsOf,
  satisfies,
  specOf,
  type Value,
} from "../../model";

/** If any number passes some comparisons with these, then one of the numbers given does. */
export function numbersToTry(compared: readonly number[]): number[] {
  const sorted = [0, ...compared].filter(Number.isFinite).sort((a, b) => a - b);
  const around = (value: number): number[] => [value, Math.ceil(value) - 1, Math.floor(value) + 1];
  return sorted.flatMap((value, index) => [...around(value), (value + (sorted[index + 1] ?? value)) / 2]);
}

function valuesToTry(spec: FactSpec, conditions: readonly FactCondition[]): readonly Value[] {
  if (spec.type === "boolean") return [true, false];
  if (spec.type === "list" && spec.values) return spec.values;
  const named = conditions.flatMap((condition) => ("value" in condition ? [condition.value] : []));
  const numbers = numbersToTry(named.map(Number));
  return spec.type === "number" ? numbers : [...named, ...numbers, true, false];
}

/** Why the parts of a check that speak of one fact can never be true at one moment, if they cannot. */
export function contradictionOf({ holds = [], status = [] }: Check, project: Project): string | undefined {
  const required = requiredFactsOf(holds);
  for (const key of new Set(required.map((condition) => condition.key))) {
    const spec = specOf(project, key);
    const conditions = required.filter((condition) => condition.key === key);
    const named = conditions.map(formatCondition).join(" and ");
    const fits = (value: Value): boolean => conditions.every((condition) => satisfies(condition, value, spec));
    if (!valuesToTry(spec, conditions).some(fits)) return `no value of ${key} meets ${named}`;
    const state = status.find(([each]) => each === key)?.[1];
    if (spec.kind === "declared" && (state === "stale" || state === "unknown"))
      return `${named} cannot hold while ${key} is ${state}`;
  }
  return undefined;
}
