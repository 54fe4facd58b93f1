import { parseClause, type SyntaxOptions } from "./clause";
import { admitLiteral, type FactSpec, unsetValue } from "./fact";
import { type Parsed, parsed, unreadable } from "./parsed";
import { formatLiteral, type Value } from "./value";

/** `key` sets true and `NOT key` sets false; `UNKNOWN key` forgets. */
export type Effect = { key: string; op: "set"; value: Value } | { key: string; op: "forget" };

/** What an effect does to its fact. `bad-value` does nothing: the fact does not take that value. */
type Write = { kind: "set"; value: Value } | { kind: "forget" } | { kind: "bad-value"; value: Value };

/** The one definition of effects. The reducer, the planner, the simulator and lint all read them through it. */
export function writeOf(effect: Effect, spec: FactSpec): Write {
  switch (effect.op) {
    case "set": {
      const value = admitLiteral(spec, effect.value);
      return value === undefined ? { kind: "bad-value", value: effect.value } : { kind: "set", value };
    }
    case "forget":
      return { kind: "forget" };
  }
}

/** The value that an effect leaves its fact with. Undefined when it leaves it unknown, or is refused. */
export function valueAfter(effect: Effect, spec: FactSpec): Value | undefined {
  const write = writeOf(effect, spec);
  switch (write.kind) {
    case "set":
      return write.value;
    case "forget":
      return unsetValue(spec, effect.key);
    case "bad-value":
      return undefined;
  }
}

/** The value that an effect names, as written: true for `key`, false for `NOT key`. */
export function literalOf(effect: Effect): Value | undefined {
  switch (effect.op) {
    case "set":
      return effect.value;
    case "forget":
      return undefined;
  }
}

export function parseEffect(text: string, options: SyntaxOptions = {}): Parsed<Effect> {
  const clause = parseClause(text, options);
  if (!clause.ok) return clause;
  const { word, key, operator, value } = clause.value;
  const isAssignment = operator === "=" || operator === "==";
  if (word === "STALE" || (operator !== undefined && (word !== undefined || !isAssignment))) {
    return unreadable(`"${text}" is not an effect: write key, NOT key, key = value or UNKNOWN key`);
  }
  return parsed(word === "UNKNOWN" ? { key, op: "forget" } : { key, op: "set", value: word ? false : value });
}

export function formatEffect(effect: Effect): string {
  switch (effect.op) {
    case "set":
      if (typeof effect.value === "boolean") return effect.value ? effect.key : `NOT ${effect.key}`;
      return `${effect.key} = ${formatLiteral(effect.value)}`;
    case "forget":
      return `UNKNOWN ${effect.key}`;
  }
}
