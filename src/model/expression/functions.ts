// The functions that Worldbench adds to CEL, or runs in place of the library's.

import type { Parsed } from "../parsed";
import { escapeForKey } from "../placeholder";
import { parseRegex, type Regex } from "../regex/regex";
import { parseDuration, parseInstant } from "../time";
import { measureEdit } from "./measure-edit";

/** What a function may ask of the evaluation that it runs in. */
export interface Host {
  /** Throws if the fact is not known. */
  fact(key: string): unknown;
  isKnown(key: string): boolean;
  variable(name: string): unknown;
  spend(steps: number): void;
}

/** A plain `Error` thrown here makes the call unknown, with its message as the problem. */
export type OwnFunction = (host: Host, args: unknown[]) => unknown;

const STEPS_TO_COMPILE_A_PATTERN = 10_000;
const LONGEST_DURATION = 64;

const isNumber = (value: unknown): value is number | bigint => typeof value === "number" || typeof value === "bigint";

function must<T>(result: Parsed<T>): T {
  if (!result.ok) throw new Error(result.problem);
  return result.value;
}

function asText(value: unknown, user: string): string {
  if (typeof value !== "string") throw new Error(`${user} takes text`);
  return value;
}

function keyPartOf(value: unknown): string {
  if (typeof value === "object") throw new Error("a key is filled with text, a number, true or false");
  return escapeForKey(String(value));
}

/** Each `*` of the pattern takes the next argument. */
const keyOf = (pieces: readonly string[], args: unknown[]): string =>
  pieces.reduce((key, piece, index) => key + keyPartOf(args[index - 1]) + piece);

export function factReader(name: "fact" | "known", pattern: string): OwnFunction {
  const pieces = pattern.split("*");
  if (name === "known") return (host, args) => host.isKnown(keyOf(pieces, args));
  return (host, args) => host.fact(keyOf(pieces, args));
}

/** The library's `matches` is a bare RegExp, which a text could hang. */
export function matcher(constant: Regex | undefined): OwnFunction {
  return (host, [text, pattern]) => {
    if (!constant) host.spend(STEPS_TO_COMPILE_A_PATTERN);
    return (constant ?? must(parseRegex(asText(pattern, "matches")))).test(asText(text, "matches"));
  };
}

export const fieldTest =
  (field: string): OwnFunction =>
  (_, [holder]) => {
    if (typeof holder !== "object" || Array.isArray(holder)) throw new Error("has() looks into a map");
    return holder !== null && Object.hasOwn(holder, field);
  };

const extreme =
  (name: string, isFirst: (a: number | bigint, b: number | bigint) => boolean): OwnFunction =>
  (_, [a, b]) => {
    if (!isNumber(a) || !isNumber(b)) throw new Error(`${name} takes two numbers`);
    return isFirst(a, b) ? a : b;
  };

const timestamp: OwnFunction = (_, [time]) => {
  if (time instanceof Date) return time;
  return new Date(must(parseInstant(isNumber(time) ? Number(time) : asText(time, "timestamp"))));
};

/** Respells the project's durations, such as `3d`, for the library's `duration`. */
export const durationText: OwnFunction = (_, [value]) => {
  const text = asText(value, "duration");
  if (text.length > LONGEST_DURATION) throw new Error("that is too long to be a duration");
  const ms = parseDuration(text);
  return ms.ok ? `${ms.value}ms` : text;
};

const editMeasure: OwnFunction = (_, [args]) => {
  if (typeof args !== "object" || args === null) throw new Error("measureEdit takes a call's arguments");
  return measureEdit(args);
};

/** By name and number of arguments. */
export const OWN_FUNCTIONS = new Map<string, { type: string; apply: OwnFunction }>([
  ["min/2", { type: "dyn", apply: extreme("min", (a, b) => a <= b) }],
  ["max/2", { type: "dyn", apply: extreme("max", (a, b) => a >= b) }],
  ["timestamp/1", { type: "google.protobuf.Timestamp", apply: timestamp }],
  ["measureEdit/1", { type: "dyn", apply: editMeasure }],
]);
