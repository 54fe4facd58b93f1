const CHARACTERS_A_STEP = 16;
/** Anything lighter is weighed again sooner than it is remembered. */
const LIGHTEST_KEPT = 16;

/** Values never change, and a record is weighed again each time that a loop reads it. */
const weights = new WeakMap<object, number>();

/** About how many steps it takes to read all of a value. A part that it holds twice counts twice. */
export function weightOf(value: unknown): number {
  if (typeof value === "string") return value.length / CHARACTERS_A_STEP;
  if (typeof value !== "object" || value === null) return 0;
  if (value instanceof Uint8Array) return value.length / CHARACTERS_A_STEP;
  let weight = weights.get(value);
  if (weight === undefined) {
    weight = 0;
    if (Array.isArray(value)) for (const item of value) weight += 1 / 4 + weightOf(item);
    else for (const field in value) weight += 1 / 4 + weightOf(value[field as keyof object]);
    if (weight >= LIGHTEST_KEPT) weights.set(value, weight);
  }
  return weight;
}

const isPlain = (value: object): boolean =>
  Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** One level of a CEL value as JSON holds it: a whole number as a number, a timestamp or a duration as text. */
export function plainOf(value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Date) return value.toISOString();
  return typeof value !== "object" || value === null || isPlain(value) ? value : String(value);
}

/** A CEL value as JSON text. */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a whole number that an expression made needs the slower way.
    return JSON.stringify(value, (_, item) => plainOf(item));
  }
}
