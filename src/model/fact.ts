import type { FactCondition } from "./condition";
import type { Place } from "./diagnostic";
import { builtInOf } from "./key";
import { asNumber, sameValue, type Value } from "./value";

export const LAYERS = ["physical", "device", "task", "social", "belief", "memory"] as const;
export type Layer = (typeof LAYERS)[number];
export const FUSIONS = ["latest", "pool", "filter"] as const;
export type Fusion = (typeof FUSIONS)[number];

/** The rules for one key or family of keys, with every default filled in. */
export interface FactSpec {
  /** A key, or a pattern with `*`. */
  key: string;
  /** `flag` and `scratch` are undeclared; `machine` is a state machine's current state. */
  kind: "declared" | "flag" | "scratch" | "machine";
  description: string;
  layer: Layer;
  type: "boolean" | "number" | "text" | "list" | "record" | "any";
  /** Set when the fact is discrete. Ties go to the first. */
  values: readonly Value[] | undefined;
  validForMs: number | undefined;
  halfLifeMs: number | undefined;
  staleBelow: number;
  minConfidence: number;
  fusion: Fusion;
  /** Anyone may write when this is undefined. */
  owners: readonly string[] | undefined;
  acceptsInference: boolean | "trusted";
  initial: Value | undefined;
  place: Place | undefined;
  /** The kind whose objects are its values. */
  valuesKind?: string;
  /** For one of the facts that a key such as `at:{parcel}` declares: that key, and the objects that fill it. */
  member?: { template: string; objects: readonly Value[] };
}

const BOOLEANS: readonly Value[] = [true, false];

export function declareFact(key: string, fields: Partial<FactSpec> = {}): FactSpec {
  const type = fields.type ?? (fields.values ? "list" : "boolean");
  const values = type === "boolean" ? BOOLEANS : fields.values;
  const isMemory = fields.layer === "memory";
  return {
    key,
    kind: fields.kind ?? "declared",
    description: fields.description ?? "",
    layer: fields.layer ?? "task",
    type,
    values,
    validForMs: isMemory ? undefined : fields.validForMs,
    halfLifeMs: isMemory ? undefined : fields.halfLifeMs,
    staleBelow: fields.staleBelow ?? 0.25,
    minConfidence: fields.minConfidence ?? 0.7,
    fusion: fields.fusion ?? (values ? "pool" : "latest"),
    owners: fields.owners,
    acceptsInference: fields.acceptsInference ?? false,
    initial: fields.initial,
    place: fields.place,
    ...(fields.valuesKind !== undefined && { valuesKind: fields.valuesKind }),
  };
}

export const FLAG_SPEC = declareFact("*", { kind: "flag", type: "any" });
/** An undeclared key that some skill shifts. */
export const COUNTER_SPEC = declareFact("*", { kind: "flag", type: "number" });
export const SCRATCH_SPEC = declareFact("scratch.*", {
  kind: "scratch",
  type: "any",
  layer: "belief",
  acceptsInference: true,
});

/** What a fact is while nothing has reported it: a flag is false, a count 0, and any other unknown. */
export function unsetValue(spec: FactSpec, key: string): Value | undefined {
  if (spec.kind !== "flag") return undefined;
  return spec.type === "number" || builtInOf(key)?.kind === "failures" ? 0 : false;
}

/** A reported value as the fact holds it, or undefined if it is not one of the fact's. */
export function admitValue(spec: FactSpec, value: Value): Value | undefined {
  if (spec.type === "list") {
    return spec.values?.includes(value) ? value : spec.values?.find((declared) => sameValue(declared, value));
  }
  if (spec.type === "any" || spec.type === "record") return value;
  return typeof value === (spec.type === "text" ? "string" : spec.type) ? value : undefined;
}

/** Like `admitValue` for a value typed in a condition or effect, where `5` may be text and `5.0` a number. */
export function admitLiteral(spec: FactSpec, literal: Value): Value | undefined {
  if (spec.type === "text") return typeof literal === "boolean" ? undefined : String(literal);
  return spec.type === "number" ? asNumber(literal) : admitValue(spec, literal);
}

/** Completes "door takes …". */
export function describeValues(spec: FactSpec): string {
  if (spec.type === "list") return `one of ${spec.values?.join(", ")}`;
  return { boolean: "true or false", number: "a number", text: "text", record: "any JSON", any: "any value" }[
    spec.type
  ];
}

export const mayWrite = (spec: FactSpec, source: string): boolean =>
  spec.kind !== "machine" && (spec.owners === undefined || spec.owners.includes(source));

/** Whether a known value meets a condition. The gate, the planner and the linter all decide it here. */
export function satisfies(condition: FactCondition, value: Value, spec: FactSpec): boolean {
  if (!("value" in condition)) return condition.op !== "stale" && Boolean(value) === (condition.op === "is");
  if (condition.op === "==" || condition.op === "!=") {
    // A machine in `working.driving` is also in `working`.
    const isInside = spec.kind === "machine" && String(value).startsWith(`${condition.value}.`);
    return (isInside || sameValue(value, condition.value)) === (condition.op === "==");
  }
  const [left, right] = [asNumber(value), asNumber(condition.value)];
  if (left === undefined || right === undefined) return false;
  if (condition.op === "<") return left < right;
  if (condition.op === "<=") return left <= right;
  return condition.op === ">" ? left > right : left >= right;
}
