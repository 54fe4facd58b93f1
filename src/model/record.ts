// A fact holds a list, a map or null as its JSON text. A world then stays plain values that compare with ===.
import type { FactSpec } from "./fact";
import type { Value } from "./value";

const STRUCTURED = /^(?:[[{]|null$)/;
/** Few, so that most parsed values die young, which costs the garbage collector nothing. */
const MOST_KEPT_TEXTS = 128;
const MOST_KEPT_CHARACTERS = 8_000_000;

/** The rules of one call read the same few records many times. It only caches. */
const recent = { parsed: new Map<string, unknown>(), characters: 0 };

/** Text that is JSON as its value, and any other text as itself. Callers must not change the value. */
export function parseIfJson(text: string): unknown {
  let value = recent.parsed.get(text);
  if (value !== undefined) return value;
  try {
    value = JSON.parse(text);
  } catch {
    value = text;
  }
  recent.characters += text.length;
  if (recent.parsed.size >= MOST_KEPT_TEXTS || recent.characters > MOST_KEPT_CHARACTERS) {
    recent.parsed.clear();
    recent.characters = text.length;
  }
  recent.parsed.set(text, value);
  return value;
}

export const isContainer = (data: unknown): data is object => typeof data === "object" && data !== null;

export const mayHoldRecord = ({ type }: FactSpec): boolean => type === "record" || type === "any";

/** A fact's value as JSON has it: a record as its list or map. */
export const dataOf = (spec: FactSpec, value: Value): unknown =>
  typeof value === "string" && mayHoldRecord(spec) && STRUCTURED.test(value) ? parseIfJson(value) : value;
