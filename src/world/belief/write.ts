import {
  admitValue,
  DEFAULT_SOURCE,
  type FactSpec,
  type Instant,
  LIMITS,
  matchesPattern,
  mayWrite,
  parseLiteral,
  type ReportEvent,
  type ResolvedEffect,
  shifted,
  specOf,
  type Value,
  writeOf,
} from "../../model";
import { loggedDuration } from "../logged-text";
import { nextLookAt } from "../reactions/watchers";
import type { Reduction, Rejection } from "../reduction";
import { isWithheld } from "../withheld";
import { FUSION_RULES } from "./fusion";
import { type FactRecord, peaked, type Report } from "./report";

const INFERENCE_CAP = 0.9;

type ReportedValue = Pick<Report, "value" | "confidence" | "likelihood">;
type Author = Pick<Report, "kind" | "source" | "at" | "confidence">;

function notOwner(spec: FactSpec, key: string, source: string): Rejection | undefined {
  return mayWrite(spec, source) ? undefined : { reason: "not-owner", key, spec, source };
}

function badValue(spec: FactSpec, key: string, value: unknown): Rejection {
  return { reason: "bad-value", problem: "outside-values", key, spec, value };
}

/** Whether any watched pattern stands for the key. */
function touchPatterns({ watched, touched }: Reduction, key: string): boolean {
  const matching = watched.patterns.filter((pattern) => matchesPattern(pattern, key));
  for (const pattern of matching) touched.add(pattern);
  return matching.length > 0;
}

function touch(reduction: Reduction, key: string, record: FactRecord | undefined): void {
  const { world, watched } = reduction;
  reduction.listener.wrote?.(key, reduction.seq);
  let isWatched = watched.byKey.size > 0 && watched.byKey.has(key);
  if (isWatched) reduction.touched.add(key);
  if (watched.patterns.length > 0 && touchPatterns(reduction, key)) isWatched = true;
  if (isWatched && record) world.quietUntil = Math.min(world.quietUntil, nextLookAt(record, world.clock));
}

function absorb(reduction: Reduction, key: string, spec: FactSpec, held: FactRecord | undefined, report: Report): void {
  const record = held ?? { spec, reports: [], anchor: undefined, posterior: undefined };
  if (!held) reduction.world.facts.set(key, record);
  FUSION_RULES[spec.fusion].absorb(record, report);
  touch(reduction, key, record);
}

/** Writes without asking who owns the fact: for initial values, built-in keys, machines and imports. */
export function writeValue(reduction: Reduction, key: string, value: Value, author: Author): void {
  const { kind, source, at, confidence } = author;
  const report = {
    kind,
    source,
    at,
    seq: reduction.seq,
    value,
    confidence,
    likelihood: undefined,
    validForMs: undefined,
  };
  absorb(reduction, key, specOf(reduction.project, key), reduction.world.facts.get(key), report);
}

/** The workbench's own bookkeeping follows the order of arrival, so it is stamped with the clock. */
export function writeCertain(reduction: Reduction, key: string, value: Value, source: string): void {
  writeValue(reduction, key, value, { kind: "effect", source, at: reduction.world.clock, confidence: 1 });
}

export function forget(reduction: Reduction, key: string): void {
  if (reduction.world.facts.delete(key)) touch(reduction, key, undefined);
}

export function retract(reduction: Reduction, key: string, source: string): Rejection | undefined {
  const refusal = notOwner(specOf(reduction.project, key), key, source);
  if (!refusal) forget(reduction, key);
  return refusal;
}

/** Leaves each report's age and confidence alone, so that arithmetic never makes an old reading fresh. */
function shift(reduction: Reduction, key: string, spec: FactSpec, by: number, author: Author): Rejection | undefined {
  const record = reduction.world.facts.get(key);
  if (!record) {
    if (spec.kind === "flag") writeValue(reduction, key, by, author);
    return undefined;
  }
  const reports = new Set(record.anchor ? [...record.reports, record.anchor] : record.reports);
  if ([...reports].some(({ value }) => shifted(value, by) === undefined)) {
    return { reason: "bad-value", problem: "not-a-number", key };
  }
  for (const report of reports) report.value = shifted(report.value, by) as number;
  touch(reduction, key, record);
  return undefined;
}

/** A flag that is forgotten is false, so one that is unknown keeps a record with no reports. */
function makeUnknown(reduction: Reduction, key: string, spec: FactSpec): void {
  forget(reduction, key);
  if (spec.kind !== "flag") return;
  reduction.world.facts.set(key, { spec, reports: [], anchor: undefined, posterior: undefined });
  touch(reduction, key, undefined);
}

const tooLarge = (key: string): Rejection => ({
  reason: "bad-value",
  problem: "too-large",
  key,
});

export function applyEffect(
  reduction: Reduction,
  effect: ResolvedEffect,
  source: string,
  at: Instant,
  confidence: number,
): Rejection | undefined {
  const { key } = effect;
  const spec = specOf(reduction.project, key);
  const refusal = notOwner(spec, key, source);
  if (refusal) return refusal;
  if (effect.op === "unknown") {
    makeUnknown(reduction, key, spec);
    return effect.isTooLarge && tooLarge(key);
  }
  const author = { kind: "effect", source, at, confidence } as const;
  // It stands for a value that the fact took.
  const isStandIn = effect.op === "set" && !spec.values && isWithheld(effect.value);
  const write = isStandIn ? ({ kind: "set", value: effect.value } as const) : writeOf(effect, spec);
  switch (write.kind) {
    case "set":
      writeValue(reduction, key, write.value, author);
      return undefined;
    case "forget":
      forget(reduction, key);
      return undefined;
    case "shift":
      return shift(reduction, key, spec, write.by, author);
    case "bad-value":
      return badValue(spec, key, write.value);
    case "computed":
      throw new Error("An effect reached the world without being resolved.");
  }
}

function readLikelihood(spec: FactSpec, key: string, given: Record<string, number>): ReportedValue | Rejection {
  const values = spec.type === "any" ? Object.keys(given).map(parseLiteral) : spec.values;
  if (!values) return { reason: "bad-value", problem: "no-likelihood", key, spec };
  const weights = values.map(() => 0);
  for (const [name, weight] of Object.entries(given)) {
    const value = admitValue(spec, spec.values?.includes(name) ? name : parseLiteral(name));
    if (value === undefined) return badValue(spec, key, name);
    weights[values.indexOf(value)] = weight;
  }
  const heaviest = weights.reduce((a, b) => Math.max(a, b));
  // Scaled first, so that huge weights cannot overflow their sum.
  const total = weights.reduce((sum, weight) => sum + weight / heaviest, 0);
  return {
    value: values[weights.indexOf(heaviest)] as Value,
    confidence: 1 / total,
    likelihood: weights.map((weight) => weight / heaviest / total),
  };
}

function readValue(spec: FactSpec, event: ReportEvent): ReportedValue | Rejection {
  const given = event.value === undefined ? true : event.value;
  const takesJson = spec.kind === "scratch" || spec.type === "record";
  const scalar = typeof given !== "object" ? given : takesJson ? JSON.stringify(given) : undefined;
  if (spec.type === "record" && String(scalar).length > LIMITS.recordCharacters) return tooLarge(event.key);
  const value = scalar === undefined ? undefined : admitValue(spec, scalar);
  if (value === undefined) return badValue(spec, event.key, given);
  return { value, confidence: event.confidence ?? 1, likelihood: undefined };
}

function capped(reading: ReportedValue): ReportedValue {
  const { confidence, likelihood } = reading;
  if (confidence <= INFERENCE_CAP) return reading;
  const rescaled =
    confidence === 1
      ? likelihood && peaked(likelihood.length, likelihood.indexOf(1), INFERENCE_CAP)
      : likelihood?.map((weight) => (weight > 0.5 ? INFERENCE_CAP : (weight * (1 - INFERENCE_CAP)) / (1 - confidence)));
  return { value: reading.value, confidence: INFERENCE_CAP, likelihood: rescaled };
}

export function applyReport(reduction: Reduction, event: ReportEvent): Rejection | undefined {
  const { key, source = DEFAULT_SOURCE } = event;
  const held = reduction.world.facts.get(key);
  const spec = held ? held.spec : specOf(reduction.project, key);
  const isInference = event.type === "infer";
  if (isInference && !spec.acceptsInference) return { reason: "inference-refused", key };
  const refusal = notOwner(spec, key, source);
  if (refusal) return refusal;
  const reading = event.likelihood ? readLikelihood(spec, key, event.likelihood) : readValue(spec, event);
  if ("reason" in reading) return reading;
  const { value, confidence, likelihood } = isInference ? capped(reading) : reading;
  const validForMs =
    event.valid_for === undefined || spec.layer === "memory" ? undefined : loggedDuration(event.valid_for);
  const kind = isInference ? "inference" : "observation";
  absorb(reduction, key, spec, held, {
    kind,
    source,
    at: event.at,
    seq: reduction.seq,
    value,
    confidence,
    likelihood,
    validForMs,
  });
  return undefined;
}
