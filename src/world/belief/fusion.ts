import type { Fusion, Instant, Value } from "../../model";
import {
  aged,
  combine,
  type FactRecord,
  freshnessOf,
  isNewer,
  isStale,
  kept,
  likelihoodOf,
  peaked,
  REVISABLE,
  type Report,
  revisable,
} from "./report";

/** What fresh reports add up to. `weights` is in the order of the fact's values. */
export type Estimate = { value: Value; confidence: number } | { weights: readonly number[] };

interface FusionRule {
  absorb(record: FactRecord, report: Report): void;
  /** The reports whose age decides whether the fact is stale. */
  standing(record: FactRecord): readonly Report[];
  /** `fresh` is never empty. */
  estimate(record: FactRecord, fresh: readonly Report[], now: Instant): Estimate;
}

const isInference = (report: Report): boolean => report.kind === "inference";

function keepNewest(record: FactRecord, index: number, report: Report): void {
  const { reports } = record;
  const held = reports[index < 0 ? reports.length : index];
  // Most facts have one source, and a push would reserve room for sixteen more.
  if (reports.length === 0) record.reports = [kept(report)];
  else if (held === undefined) reports.push(kept(report));
  // One event may write a fact twice; the later write stands.
  else if (!isNewer(held, report)) kept(report, held);
}

/** Holds the newest observation and the newest inference, so that the order of arrival cannot matter. */
const latest: FusionRule = {
  absorb(record, report) {
    const index = record.reports.findIndex((held) => isInference(held) === isInference(report));
    keepNewest(record, index, report);
  },
  standing({ spec, reports }) {
    if (reports.length < 2) return reports;
    const [first, second] = reports as [Report, Report];
    const [guess, observed] = isInference(first) ? [first, second] : [second, first];
    return [isNewer(guess, observed) && isStale(spec, observed, guess.at) ? guess : observed];
  },
  estimate({ spec }, fresh, now) {
    const report = fresh[0] as Report;
    return { value: report.value, confidence: report.confidence * freshnessOf(spec, report, now) };
  },
};

/** Of two skills' effects in one event, as when a script edits and then tests, the later stands. */
const isOutdatedBy = (report: Report, held: Report): boolean =>
  isNewer(report, held) || (held.kind === "effect" && held.source !== report.source && !isNewer(held, report));

/** Two reports are the usual case, and a sort costs more than fusing them. */
function oldestFirst(reports: readonly Report[]): readonly Report[] {
  if (reports.length !== 2) return reports.toSorted((a, b) => (isNewer(a, b) ? 1 : -1));
  const [first, second] = reports as [Report, Report];
  return isNewer(second, first) ? reports : [second, first];
}

const pool: FusionRule = {
  absorb(record, report) {
    if (record.anchor && isNewer(record.anchor, report)) return;
    const { reports } = record;
    const index = reports.findIndex((held) => held.source === report.source);
    keepNewest(record, index, report);
    if (report.confidence < 1 && report.kind !== "effect") return;
    record.anchor = kept(report, record.anchor);
    if (reports.length > 1) record.reports = reports.filter((held) => !isOutdatedBy(report, held));
  },
  standing: (record) => record.reports,
  estimate({ spec }, fresh, now) {
    const { values } = spec;
    const hasRivals = fresh.length > 1;
    if (values && !hasRivals) {
      const only = fresh[0] as Report;
      return { weights: aged(likelihoodOf(values, only), freshnessOf(spec, only, now)) };
    }
    if (values) {
      let weights: readonly number[] | undefined;
      for (const report of oldestFirst(fresh)) {
        const evidence = aged(revisable(likelihoodOf(values, report)), freshnessOf(spec, report, now));
        weights = weights ? combine(weights, evidence) : evidence;
      }
      return { weights: weights ?? [] };
    }
    const weights = fresh.map(
      (report) =>
        (hasRivals && report.confidence === 1 ? REVISABLE : report.confidence) * freshnessOf(spec, report, now),
    );
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const share = (index: number): number => (total > 0 ? (weights[index] ?? 0) / total : 1 / fresh.length);
    // Summed as offsets, so that witnesses who agree give their value exactly.
    const base = Number(fresh[0]?.value);
    const offset = fresh.reduce((sum, report, index) => sum + (Number(report.value) - base) * share(index), 0);
    return { value: base + offset, confidence: weights.reduce((a, b) => Math.max(a, b)) };
  },
};

function filterUpdate(
  values: readonly Value[],
  prior: readonly number[],
  report: Report,
  weight: number,
): readonly number[] {
  if (report.kind !== "effect") return combine(revisable(prior), aged(likelihoodOf(values, report), weight));
  const moved = report.confidence * weight;
  return prior.map((held, index) => (values[index] === report.value ? moved : 0) + (1 - moved) * held);
}

function setPosterior(record: FactRecord, weights: readonly number[]): void {
  record.posterior ??= [...weights];
  for (let index = 0; index < weights.length; index++) record.posterior[index] = weights[index] as number;
}

/** The belief lives in `posterior`; the reports are kept only to show who has spoken. */
const filter: FusionRule = {
  absorb(record, report) {
    const { spec, anchor, posterior } = record;
    const values = spec.values ?? [];
    if (anchor && posterior && report.at < anchor.at) {
      if (isStale(spec, report, anchor.at)) return;
      setPosterior(record, filterUpdate(values, posterior, report, freshnessOf(spec, report, anchor.at)));
    } else {
      const carriesOn = anchor && posterior && !isStale(spec, anchor, report.at);
      const prior = carriesOn
        ? aged(posterior, freshnessOf(spec, anchor, report.at))
        : peaked(values.length, 0, 1 / values.length);
      if (!carriesOn) record.reports = [];
      setPosterior(record, filterUpdate(values, prior, report, 1));
      record.anchor = kept(report, record.anchor);
    }
    const index = record.reports.findIndex(
      (held) => held.source === report.source && isInference(held) === isInference(report),
    );
    keepNewest(record, index, report);
  },
  standing: ({ anchor }) => (anchor ? [anchor] : []),
  estimate: ({ spec, posterior }, fresh, now) => ({
    weights: aged([...(posterior ?? [])], freshnessOf(spec, fresh[0] as Report, now)),
  }),
};

export const FUSION_RULES: Record<Fusion, FusionRule> = { latest, pool, filter };
