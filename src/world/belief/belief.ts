import { type FactSpec, type Instant, type Project, specOf, unsetValue, type Value } from "../../model";
import type { World } from "../world";
import { type Estimate, FUSION_RULES } from "./fusion";
import { type FactRecord, freshnessOf, isStale, newestOf, staleAt } from "./report";

type FactStatus = "known" | "uncertain" | "stale" | "unknown";

/** What is believed of one fact at one time. */
export interface Belief {
  status: FactStatus;
  /** Undefined while unknown. A stale fact shows its newest value. */
  value: Value | undefined;
  confidence: number;
  freshness: number;
  conflict: boolean;
  /** In the order of the fact's values. */
  distribution: readonly number[] | undefined;
  /** When the last fresh report goes stale; infinite if it never does, or if there is none. */
  expiresAt: Instant;
}

/** Rounding must not decide a tie or a threshold: 0.5 × 0.9 + 0.25 is exactly 0.7. */
const TOLERANCE = 1e-9;

const UNKNOWN: Belief = {
  status: "unknown",
  value: undefined,
  confidence: 0,
  freshness: 0,
  conflict: false,
  distribution: undefined,
  expiresAt: Number.POSITIVE_INFINITY,
};
const UNSET_FLAG: Belief = { ...UNKNOWN, status: "known", value: false, confidence: 1, freshness: 1 };

/** The belief that a fact surely has this value, or for null, that nothing is known of it. */
export const certainOf = (value: Value | null): Belief => (value === null ? UNKNOWN : { ...UNSET_FLAG, value });

function mostProbable(spec: FactSpec, estimate: Estimate): Pick<Belief, "value" | "confidence" | "distribution"> {
  if (!("weights" in estimate))
    return { value: estimate.value, confidence: estimate.confidence, distribution: undefined };
  const { weights } = estimate;
  let best = 0;
  for (let index = 1; index < weights.length; index++) {
    if ((weights[index] as number) > (weights[best] as number) + TOLERANCE) best = index;
  }
  return { value: spec.values?.[best], confidence: weights[best] ?? 0, distribution: weights };
}

export const isSureEnough = (spec: FactSpec, confidence: number): boolean =>
  confidence >= spec.minConfidence - TOLERANCE;

export function readRecord(record: FactRecord, now: Instant): Belief {
  const { spec } = record;
  const rule = FUSION_RULES[spec.fusion];
  const standing = rule.standing(record);
  if (standing.length === 0) return UNKNOWN;
  let freshness = 0;
  let expiresAt = Number.NEGATIVE_INFINITY;
  let isAllFresh = true;
  for (const report of standing) {
    const expiry = staleAt(spec, report);
    freshness = Math.max(freshness, freshnessOf(spec, report, now));
    expiresAt = Math.max(expiresAt, expiry);
    isAllFresh &&= now < expiry;
  }
  if (now >= expiresAt) return { ...UNKNOWN, status: "stale", value: newestOf(standing).value, freshness };

  const fresh = isAllFresh ? standing : standing.filter((report) => !isStale(spec, report, now));
  const { value, confidence, distribution } = mostProbable(spec, rule.estimate(record, fresh, now));
  const evidence = spec.fusion === "filter" ? record.reports : fresh;
  const isGrounded =
    spec.acceptsInference === "trusted" ||
    evidence.some((report) => report.kind !== "inference" && !isStale(spec, report, now));
  return {
    status: isGrounded && isSureEnough(spec, confidence) ? "known" : "uncertain",
    value,
    confidence,
    freshness,
    conflict: distribution !== undefined && fresh.some((report) => report.value !== fresh[0]?.value),
    distribution,
    expiresAt,
  };
}

/** A later `now` answers "and if nothing more is heard?". */
export function beliefOf(project: Project, world: World, key: string, now: Instant = world.clock): Belief {
  const record = world.facts.get(key);
  if (record) return readRecord(record, now);
  const value = unsetValue(specOf(project, key), key);
  if (value === undefined) return UNKNOWN;
  return value === false ? UNSET_FLAG : { ...UNSET_FLAG, value };
}

/** The fact that goes stale first, if nothing more is heard. */
export function nextExpiry(world: World): { key: string; at: Instant } | undefined {
  let next: { key: string; at: Instant } | undefined;
  for (const [key, record] of world.facts) {
    let at = Number.NEGATIVE_INFINITY;
    for (const report of FUSION_RULES[record.spec.fusion].standing(record))
      at = Math.max(at, staleAt(record.spec, report));
    if (at > world.clock && at < (next?.at ?? Number.POSITIVE_INFINITY)) next = { key, at };
  }
  return next;
}
