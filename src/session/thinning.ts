import type { Instant, Value } from "../model";
import type { Belief, Stretch } from "../world";

/** With the belief as it began. */
export interface RatedStretch {
  stretch: Stretch;
  belief: Belief;
}

/** About one for each pixel or two of a plot. */
const MOST_BUCKETS = 256;
const MOST_VALUES_IN_A_BUCKET = 6;

/** Each gives how far a stretch stands out in one respect, or NaN if it does not. */
const EXTREMES: readonly ((rated: RatedStretch) => number)[] = [
  ({ stretch }) => stretch.from,
  ({ belief }) => heightOf(belief),
  ({ belief }) => -heightOf(belief),
  ({ stretch: { from, until }, belief }) =>
    belief.status === "stale" ? until - from : until > belief.expiresAt ? until - belief.expiresAt : Number.NaN,
  ({ stretch: { from, until }, belief }) => (belief.status === "unknown" ? until - from : Number.NaN),
];

function heightOf({ status, value, confidence }: Belief): number {
  if (status === "stale" || status === "unknown") return Number.NaN;
  return typeof value === "number" ? value : confidence;
}

function standingOut(bucket: readonly RatedStretch[]): RatedStretch[] {
  const kept = new Set<RatedStretch | undefined>();
  for (const measure of EXTREMES) {
    let [best, most]: [RatedStretch | undefined, number] = [undefined, Number.NEGATIVE_INFINITY];
    for (const rated of bucket) if (measure(rated) > most) [best, most] = [rated, measure(rated)];
    kept.add(best);
  }
  const values = new Set<Value | undefined>();
  for (const rated of bucket) {
    const { value } = rated.belief;
    if (typeof value === "number" || values.has(value) || values.size === MOST_VALUES_IN_A_BUCKET) continue;
    values.add(value);
    kept.add(rated);
  }
  return bucket.filter((rated) => kept.has(rated));
}

/**
 * Shortens a fact's history for a plot. Each small bucket of time keeps its last stretch, its highest and lowest,
 * its longest time stale and unknown, and one of each value. Buckets double, so thinning again loses no extreme.
 */
export function thinned(history: readonly RatedStretch[], startedAt: Instant): RatedStretch[] {
  const spanMs = (history.at(-1)?.stretch.from ?? startedAt) - startedAt;
  const bucketMs = 2 ** Math.ceil(Math.log2(Math.max(1, spanMs / MOST_BUCKETS)));
  const buckets = new Map<number, RatedStretch[]>();
  for (const rated of history) {
    const number = Math.floor((rated.stretch.from - startedAt) / bucketMs);
    const bucket = buckets.get(number) ?? [];
    bucket.push(rated);
    buckets.set(number, bucket);
  }
  return [...buckets.values()].flatMap(standingOut);
}
