import {
  addTo,
  admitLiteral,
  asNumber,
  type FactCondition,
  type FactSpec,
  isScratchKey,
  satisfies,
  type Value,
} from "../model";

/** Values of one fact that between them meet every combination of these conditions that can be met. */
export function sampleValues(spec: FactSpec, conditions: readonly FactCondition[]): readonly Value[] {
  if (spec.values) return spec.values;
  const literals = conditions.flatMap((condition) => ("value" in condition ? [condition.value] : []));
  const marks = [...new Set([0, ...literals.flatMap((literal) => asNumber(literal) ?? [])])].sort((a, b) => a - b);
  const around = marks.flatMap((mark, index) => {
    // Adding 1 does not move a very large number.
    const step = Math.max(1, Math.abs(mark) * Number.EPSILON);
    return [mark + step, mark - step, (mark + (marks[index + 1] ?? mark)) / 2];
  });
  const other = `not ${literals.join(" or ")}`.trim();
  const samples = [...literals, true, false, ...around, 0, other, ""];
  return [...new Set(samples.flatMap((sample) => admitLiteral(spec, sample) ?? []))];
}

/** A value that meets all of these conditions on one fact, if there is one. */
export function witnessOf(spec: FactSpec, conditions: readonly FactCondition[], preferred?: Value): Value | undefined {
  if (conditions.some(({ key }) => isScratchKey(key))) return undefined;
  const fits = (value: Value): boolean => conditions.every((condition) => satisfies(condition, value, spec));
  return preferred !== undefined && fits(preferred) ? preferred : sampleValues(spec, conditions).find(fits);
}

export function groupByKey(conditions: Iterable<FactCondition>): Map<string, FactCondition[]> {
  const groups = new Map<string, FactCondition[]>();
  for (const condition of conditions) addTo(groups, condition.key, condition);
  return groups;
}
