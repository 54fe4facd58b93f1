import type { FactSpec, Instant } from "../../model";
import { FUSION_RULES } from "./fusion";
import {
  aged,
  type FactRecord,
  freshnessOf,
  isNewer,
  isStale,
  likelihoodOf,
  REVISABLE,
  type Report,
  revisable,
} from "./report";

/** One source's part in a belief. */
export interface Share {
  report: Report;
  /** `overruled` is a fresh report that `latest` passed over. */
  standing: "counted" | "stale" | "overruled";
  /** The counted reports' shares sum to 1. The others have none. */
  share: number;
}

/** For a number, the weight in the mean. For a discrete fact, how far the aged likelihood is from saying nothing. */
function strengthOf(spec: FactSpec, report: Report, now: Instant): number {
  const freshness = freshnessOf(spec, report, now);
  if (!spec.values) return (report.confidence === 1 ? REVISABLE : report.confidence) * freshness;
  const weights = aged(revisable(likelihoodOf(spec.values, report)), freshness);
  const divergence = weights.reduce((sum, p) => (p > 0 ? sum + p * Math.log(p * weights.length) : sum), 0);
  return Math.max(0, divergence);
}

/** Newest first. Under `filter`, a source's earlier reports are in the belief too, but only its newest is weighed here. */
export function sharesOf(record: FactRecord, now: Instant): Share[] {
  const { spec } = record;
  const heard = spec.fusion === "latest" ? FUSION_RULES.latest.standing(record) : record.reports;
  const counted = heard.filter((report) => !isStale(spec, report, now));
  const strengths = new Map(counted.map((report) => [report, strengthOf(spec, report, now)]));
  const total = [...strengths.values()].reduce((sum, strength) => sum + strength, 0);
  return record.reports
    .toSorted((a, b) => (isNewer(a, b) ? -1 : 1))
    .map((report): Share => {
      const strength = strengths.get(report);
      if (strength === undefined) {
        return { report, standing: isStale(spec, report, now) ? "stale" : "overruled", share: 0 };
      }
      return { report, standing: "counted", share: total > 0 ? strength / total : 1 / counted.length };
    });
}
