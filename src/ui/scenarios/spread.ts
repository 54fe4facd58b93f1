/** How a measure is spread over runs. Each bin holds the values that are nearest to its centre. */
interface Spread {
  step: number;
  centres: number[];
  all: number[];
  passed: number[];
  median: number;
  /** 95% of the values are no larger. */
  high: number;
}

const MOST_BINS = 24;
const powers = (from: number, to: number): number[] =>
  Array.from({ length: to - from + 1 }, (_, index) =>
    [1, 2, 5].map((step) => Number(`${step}e${from + index}`)),
  ).flat();

export const NUMBER_STEPS = powers(-3, 15);
const TIME_STEPS = [
  ...powers(2, 3),
  ...[10, 15, 30, 60, 120, 300, 600, 1800].map((seconds) => seconds * 1000),
  ...powers(0, 8).map((hours) => hours * 3_600_000),
];

/** A time is written in its two largest units, so finer bins would share a label. */
export function timeSteps(times: readonly number[]): number[] {
  const reaches = (ms: number): boolean => times.some((time) => time >= ms);
  const finest = reaches(86_400_000) ? 3_600_000 : reaches(3_600_000) ? 60_000 : reaches(1000) ? 1000 : 0;
  return TIME_STEPS.filter((step) => step >= finest);
}

/** Takes the smallest of `steps` that fits, and a whole one for whole numbers. There must be a sample. */
export function spreadOf(samples: readonly { value: number; isPassed: boolean }[], steps: readonly number[]): Spread {
  const sorted = Float64Array.from(samples, ({ value }) => value).sort();
  const quantile = (share: number): number => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? 0;
  const [least, most] = [quantile(0), quantile(1)];
  const finest = Math.max((most - least || most) / MOST_BINS, sorted.every(Number.isInteger) ? 1 : 0);
  const step = steps.find((each) => each >= finest) ?? finest;
  // An empty bin at each end gives a lone bar its width.
  const first = Math.max(0, Math.round(least / step) - 1);
  const centres = Array.from({ length: Math.round(most / step) - first + 2 }, (_, index) => (first + index) * step);
  const [all, passed] = [centres.map(() => 0), centres.map(() => 0)];
  for (const { value, isPassed } of samples) {
    const bin = Math.round(value / step) - first;
    all[bin] = (all[bin] ?? 0) + 1;
    if (isPassed) passed[bin] = (passed[bin] ?? 0) + 1;
  }
  return { step, centres, all, passed, median: quantile(0.5), high: quantile(0.95) };
}
