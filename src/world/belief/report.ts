import type { FactSpec, Instant, Value } from "../../model";

/** One source's word on one fact. */
export interface Report {
  kind: "observation" | "inference" | "effect" | "initial";
  source: string;
  at: Instant;
  seq: number;
  value: Value;
  confidence: number;
  /** Normalised, in the order of the fact's values; set only when the report gave one. */
  likelihood: readonly number[] | undefined;
  validForMs: number | undefined;
}

/** All that is remembered of one fact: at most one report of each kind for each source, however long the log. */
export interface FactRecord {
  spec: FactSpec;
  reports: Report[];
  /** `pool`: the newest certain report or effect that the fact has had. `filter`: the newest report. */
  anchor: Report | undefined;
  /** `filter` only: the belief as of the anchor's time. */
  posterior: number[] | undefined;
}

/**
 * Gives `report` for keeping, written into the one that it replaces. In a large world a new object for each event
 * would live long enough to be copied by the garbage collector, and events would cost more the more facts there are.
 */
export function kept(report: Report, replaced?: Report): Report {
  const { kind, source, at, seq, value, confidence, likelihood, validForMs } = report;
  if (replaced === undefined) return { kind, source, at, seq, value, confidence, likelihood, validForMs };
  replaced.kind = kind;
  replaced.source = source;
  replaced.at = at;
  replaced.seq = seq;
  replaced.value = value;
  replaced.confidence = confidence;
  replaced.likelihood = likelihood;
  replaced.validForMs = validForMs;
  return replaced;
}

export function cloneRecord({ spec, reports, anchor, posterior }: FactRecord): FactRecord {
  return {
    spec,
    reports: reports.map((report) => kept(report)),
    anchor: anchor && kept(anchor),
    posterior: posterior?.slice(),
  };
}

/** A half-life report is stale just after its freshness equals `stale_below`. This is "just after". */
const MOMENT_MS = 0.0004;

export const isNewer = (a: Report, b: Report): boolean => a.at > b.at || (a.at === b.at && a.seq > b.seq);
export const newestOf = (reports: readonly Report[]): Report => reports.reduce((a, b) => (isNewer(b, a) ? b : a));

/** From 1 down to 0. A report's own lifetime replaces the fact's. */
export function freshnessOf(spec: FactSpec, report: Report, now: Instant): number {
  const validForMs = report.validForMs ?? spec.validForMs;
  if (validForMs !== undefined && now >= report.at + validForMs) return 0;
  if (report.validForMs !== undefined || spec.halfLifeMs === undefined) return 1;
  return 2 ** (-Math.max(0, now - report.at) / spec.halfLifeMs);
}

/** The first moment at which a report is stale; infinite if it never is. */
export function staleAt(spec: FactSpec, report: Pick<Report, "at" | "validForMs">): Instant {
  if (report.validForMs !== undefined) return report.at + report.validForMs;
  const expiry = report.at + (spec.validForMs ?? Number.POSITIVE_INFINITY);
  if (spec.halfLifeMs === undefined) return expiry;
  return Math.min(expiry, report.at - spec.halfLifeMs * Math.log2(spec.staleBelow) + MOMENT_MS);
}

export const isStale = (spec: FactSpec, report: Report, now: Instant): boolean => now >= staleAt(spec, report);

/** `confidence` for the value at `index`, and the rest shared equally. */
export function peaked(size: number, index: number, confidence: number): number[] {
  const rest = (1 - confidence) / (size - 1);
  const weights = new Array<number>(size);
  for (let each = 0; each < size; each++) weights[each] = each === index ? confidence : rest;
  return weights;
}

export function likelihoodOf(values: readonly Value[], report: Report): readonly number[] {
  return report.likelihood ?? peaked(values.length, values.indexOf(report.value), report.confidence);
}

/** Moves weights towards uniform as freshness falls. */
export const aged = (weights: readonly number[], freshness: number): readonly number[] =>
  freshness === 1 ? weights : weights.map((weight) => freshness * weight + (1 - freshness) / weights.length);

/** Certainty counts as 0.99 against other evidence, so that a belief can always be revised. */
export const REVISABLE = 0.99;

export function revisable(weights: readonly number[]): readonly number[] {
  const certain = weights.indexOf(1);
  return certain < 0 ? weights : peaked(weights.length, certain, REVISABLE);
}

/** The normalised product. Where the two rule each other out entirely, `evidence` stands alone. */
export function combine(belief: readonly number[], evidence: readonly number[]): readonly number[] {
  const product = belief.map((weight, index) => weight * (evidence[index] ?? 0));
  const total = product.reduce((sum, weight) => sum + weight, 0);
  return total > 0 ? product.map((weight) => weight / total) : evidence;
}
