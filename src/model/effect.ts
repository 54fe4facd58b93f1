import { parseClause, type SyntaxOptions } from "./clause";
import type { Condition } from "./condition";
import type { Expression } from "./expression/expression";
import { admitLiteral, type FactSpec, unsetValue } from "./fact";
import { matchesPattern } from "./key";
import { type Parsed, parsed, unreadable } from "./parsed";
import { familyOf } from "./placeholder";
import { asNumber, formatLiteral, type Value } from "./value";

/** An effect that needs nothing from an action: `key`, `NOT key`, `key = v`, `UNKNOWN key`, `key += n`. */
type PlainEffect =
  { key: string; op: "set"; value: Value } | { key: string; op: "forget" } | { key: string; op: "shift"; by: number };

export type Effect =
  | PlainEffect
  /** `key = {path}`, or with `sign`, `key += {path}` and `key -= {path}`. */
  | { key: string; op: "copy"; placeholder: string; sign?: 1 | -1 }
  /** `{ set: key, to: expression }`, once for each `item` of `each` if that is given, and only under its `if`. */
  | { key: string; op: "compute"; to: Expression; each?: Expression; if?: Expression };

/** The expressions of a computed effect, in the order that they are evaluated. Any other effect has none. */
export const expressionsOfEffect = (effect: Effect): Expression[] =>
  effect.op === "compute" ? [effect.if ?? [], effect.each ?? [], effect.to].flat() : [];

/** An effect with its key and value worked out. `unknown` is what a value that cannot be had leaves of a fact. */
export type ResolvedEffect = PlainEffect | { key: string; op: "unknown"; isTooLarge?: true };

/** What an effect does to its fact. */
type Write =
  | { kind: "set"; value: Value }
  | { kind: "forget" }
  | { kind: "shift"; by: number }
  /** Nothing: the fact does not take that value. */
  | { kind: "bad-value"; value: Value }
  /** Only the action and its result can tell. */
  | { kind: "computed" };

/** The one definition of effects. The reducer, the planner, the simulator and lint all read them through it. */
export function writeOf(effect: Effect, spec: FactSpec): Write {
  switch (effect.op) {
    case "set": {
      const value = admitLiteral(spec, effect.value);
      return value === undefined ? { kind: "bad-value", value: effect.value } : { kind: "set", value };
    }
    case "forget":
      return { kind: "forget" };
    case "shift":
      return spec.type === "number" || spec.type === "any"
        ? { kind: "shift", by: effect.by }
        : { kind: "bad-value", value: effect.by };
    case "copy":
    case "compute":
      return { kind: "computed" };
  }
}

/** Rounded, so that ten times 0.1 is 1. False is what an undeclared key holds before it has counted. */
export const shifted = (value: Value, by: number): number | undefined =>
  typeof value === "number" || value === false ? Number((Number(value) + by).toPrecision(15)) : undefined;

/**
 * The value that an effect leaves its fact with, where `before` is the one that it had. Undefined when it leaves it
 * unknown, is refused, or depends on the action.
 */
export function valueAfter(effect: Effect, spec: FactSpec, before?: Value): Value | undefined {
  const write = writeOf(effect, spec);
  switch (write.kind) {
    case "set":
      return write.value;
    case "forget":
      return unsetValue(spec, effect.key);
    case "shift":
      return before === undefined ? undefined : shifted(before, write.by);
    case "bad-value":
    case "computed":
      return undefined;
  }
}

export const isEffect = (item: Condition | Effect): item is Effect =>
  ["set", "forget", "shift", "copy", "compute"].includes(item.op);

/** Whether the value that an effect leaves cannot be told from the effect alone. */
export const isOpenEnded = ({ op }: Effect): boolean => op === "shift" || op === "copy" || op === "compute";

export const isShift = (effect: Effect): boolean =>
  effect.op === "shift" || (effect.op === "copy" && effect.sign !== undefined);

/** The value that an effect names, as written: true for `key`, false for `NOT key`. */
export function literalOf(effect: Effect): Value | undefined {
  switch (effect.op) {
    case "set":
      return effect.value;
    case "forget":
    case "shift":
    case "copy":
    case "compute":
      return undefined;
  }
}

/** `x-=1` has always set the key `x-`, so a minus needs a space before it. */
const SHIFT = /^([^=<>!]*?)(?:\s*(\+)|\s+(-))=(?!=)/;

/** Reads an effect that is written on one line. */
export function parseEffect(text: string, options: SyntaxOptions = {}): Parsed<Effect> {
  const shift = SHIFT.exec(text);
  const clause = parseClause(shift ? `${shift[1]} =${text.slice(shift[0].length)}` : text, options);
  if (!clause.ok) return clause;
  const { word, key, operator, value, placeholder } = clause.value;
  const isAssignment = operator === "=" || operator === "==";
  if (word === "STALE" || (operator !== undefined && (word !== undefined || !isAssignment))) {
    return unreadable(`"${text}" is not an effect: write key, NOT key, key = value, key += number or UNKNOWN key`);
  }
  const sign = shift?.[2] ? 1 : -1;
  if (placeholder !== undefined) return parsed({ key, op: "copy", placeholder, ...(shift && { sign }) });
  if (!shift)
    return parsed(word === "UNKNOWN" ? { key, op: "forget" } : { key, op: "set", value: word ? false : value });
  const amount = asNumber(value);
  if (amount === undefined) return unreadable(`"${text}" shifts a number, and "${value}" is not one`);
  return parsed({ key, op: "shift", by: sign * amount });
}

/** An effect as a file holds it: a line of text, or a map. */
export function effectData(effect: Effect): string | Record<string, string> {
  const { key } = effect;
  switch (effect.op) {
    case "set":
      if (typeof effect.value === "boolean") return effect.value ? key : `NOT ${key}`;
      return `${key} = ${formatLiteral(effect.value)}`;
    case "forget":
      return `UNKNOWN ${key}`;
    case "shift":
      return `${key} ${effect.by < 0 ? "-" : "+"}= ${Math.abs(effect.by)}`;
    case "copy":
      return `${key} ${effect.sign === undefined ? "" : effect.sign < 0 ? "-" : "+"}= {${effect.placeholder}}`;
    case "compute":
      return {
        ...(effect.each && { each: effect.each.source }),
        set: key,
        to: effect.to.source,
        ...(effect.if && { if: effect.if.source }),
      };
  }
}

/** The canonical text: a line, or a computed effect as JSON. */
export function formatEffect(effect: Effect): string {
  const data = effectData(effect);
  return typeof data === "string" ? data : JSON.stringify(data);
}

/** An effect for people. */
export function effectLabelOf(effect: Effect): string {
  if (effect.op !== "compute") return formatEffect(effect);
  const each = effect.each ? `, for each of ${effect.each.source}` : "";
  return `${effect.key} = ${effect.to.source}${each}${effect.if ? `, if ${effect.if.source}` : ""}`;
}

/** Whether one of these puts the fact in doubt, with `to: "null"`. */
export const castsDoubt = (effects: readonly Effect[], key: string): boolean =>
  effects.some(
    (effect) => effect.op === "compute" && effect.to.source === "null" && matchesPattern(familyOf(effect.key), key),
  );
