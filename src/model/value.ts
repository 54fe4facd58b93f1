export type Value = boolean | number | string;

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const SHOWN_DIGITS = 6;
const QUOTED = /^(?:"(.*)"|'(.*)')$/s;

/** The number that a value is or spells, if any. */
export function asNumber(value: Value): number | undefined {
  if (typeof value === "number") return value;
  if (typeof value === "boolean" || !NUMBER.test(value)) return undefined;
  return Number.isFinite(Number(value)) ? Number(value) : undefined;
}

/** Reads a value as typed in a condition. `1.10` stays text, since it may be a version; it still compares as a number. */
export function parseLiteral(text: string): Value {
  const quoted = QUOTED.exec(text);
  if (quoted) return (quoted[1] ?? quoted[2] ?? "").normalize("NFC");
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const number = asNumber(text);
  return number !== undefined && String(number) === text ? number : text.normalize("NFC");
}

/** The inverse of `parseLiteral`. */
export function formatLiteral(value: Value): string {
  if (typeof value !== "string") return String(value);
  return /^[^\s,"'=<>!]+$/u.test(value) && parseLiteral(value) === value ? value : `"${value}"`;
}

export function sameValue(a: Value, b: Value): boolean {
  if (typeof a === typeof b) return a === b;
  if (typeof a === "number" || typeof b === "number") return asNumber(a) === asNumber(b);
  return String(a) === String(b);
}

/** A value for people to read: numbers lose their floating-point tail. */
export function formatValue(value: Value): string {
  return typeof value === "number" && !Number.isInteger(value)
    ? String(Number(value.toPrecision(SHOWN_DIGITS)))
    : String(value);
}

/** Digits past these are the noise of floating point. */
const MEANINGFUL_DIGITS = 14;

/** A value as its source gave it, where `formatValue` would make two readings look the same. */
export function formatReported(value: Value): string {
  return typeof value === "number" && !Number.isInteger(value)
    ? String(Number(value.toPrecision(MEANINGFUL_DIGITS)))
    : String(value);
}

/** Whether two values differ by more than rounding error. */
export function valuesDiffer(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return false;
  if (typeof a !== "number" || typeof b !== "number" || (Number.isInteger(a) && Number.isInteger(b))) return true;
  return a.toPrecision(MEANINGFUL_DIGITS) !== b.toPrecision(MEANINGFUL_DIGITS);
}

/** As `formatValue`, with as many more digits as it takes to tell a number from another. */
export function formatValueBeside(value: Value, other: Value | undefined): string {
  if (typeof value !== "number" || typeof other !== "number" || Number.isInteger(value)) return formatValue(value);
  if (!valuesDiffer(value, other)) return formatValue(value);
  let digits = SHOWN_DIGITS;
  while (value.toPrecision(digits) === other.toPrecision(digits)) digits++;
  return String(Number(value.toPrecision(digits)));
}
