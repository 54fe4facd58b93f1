import type { Instant } from "../../model";
import type { Clocks } from "../../session";
import { countLeading } from "../../world";

/** A position in the log, plus the share of the wait for the next event that has passed. */
export type Step = number;

/** A long wait between two events, which takes `width` on the axis from `place` on. */
export interface Fold {
  from: Instant;
  until: Instant;
  place: number;
  width: number;
}

/** A place on the step axis is a step. On the clock axis it is a time, less what was folded away before it. */
export interface Axis {
  unit: "clock" | "steps";
  folds: readonly Fold[];
}

/** The wait after the last event has no end, so it approaches the next step, and is half way there after this long. */
const HALF_LAST_STEP_MS = 10_000;
const SHORTEST_FOLD_MS = 5 * 60_000;
const USUAL_WAITS_PER_FOLD = 20;
const MOST_FOLDS = 100;
const SAMPLED_WAITS = 2000;
const FOLD_SHARE = 0.04;

export function stepBetween(position: number, loggedAt: Instant, nextEventAt: Instant, time: Instant): Step {
  const waited = time - loggedAt;
  if (waited <= 0) return position;
  return position + waited / (Number.isFinite(nextEventAt) ? nextEventAt - loggedAt : waited + HALF_LAST_STEP_MS);
}

/** When the clock first showed `time`. */
export function stepOfTime(clocks: Clocks, time: Instant): Step {
  const position = clocks.positionAt(time - 0.001);
  const next = position < clocks.length ? clocks.clockAt(position + 1) : Number.POSITIVE_INFINITY;
  return stepBetween(position, clocks.clockAt(position), next, time);
}

export function timeOfStep(clocks: Clocks, step: Step): Instant {
  const position = Math.min(Math.floor(step), clocks.length);
  const [share, loggedAt] = [step - position, clocks.clockAt(position)];
  if (position < clocks.length) return loggedAt + share * (clocks.clockAt(position + 1) - loggedAt);
  return share < 1 ? loggedAt + (HALF_LAST_STEP_MS * share) / (1 - share) : Number.POSITIVE_INFINITY;
}

export function placeOfTime(folds: readonly Fold[], time: Instant): number {
  const fold = folds[countLeading(folds, ({ from }) => from <= time) - 1];
  if (!fold) return time;
  if (time >= fold.until) return fold.place + fold.width + (time - fold.until);
  return fold.place + (fold.width * (time - fold.from)) / (fold.until - fold.from);
}

export function timeOfPlace(folds: readonly Fold[], place: number): Instant {
  const fold = folds[countLeading(folds, (each) => each.place <= place) - 1];
  if (!fold) return place;
  const inside = place - fold.place;
  if (inside >= fold.width) return fold.until + (inside - fold.width);
  return fold.from + ((fold.until - fold.from) * inside) / fold.width;
}

export const placeOfStep = (clocks: Clocks, { unit, folds }: Axis, step: Step): number =>
  unit === "steps" ? step : placeOfTime(folds, timeOfStep(clocks, step));

/** The longest of the waits that are far longer than this log's usual one. */
export function findFolds(clocks: Clocks): Fold[] {
  const { length } = clocks;
  const waitAt = (position: number): number => clocks.clockAt(position + 1) - clocks.clockAt(position);
  const usual: number[] = [];
  for (let position = 0; position < length; position += Math.ceil(length / SAMPLED_WAITS) | 1) {
    if (waitAt(position) > 0) usual.push(waitAt(position));
  }
  const median = usual.sort((a, b) => a - b)[(usual.length - 1) >> 1] ?? 0;
  const shortest = Math.max(SHORTEST_FOLD_MS, median * USUAL_WAITS_PER_FOLD);
  const idle: number[] = [];
  const findIdle = (from: number, to: number): void => {
    if (clocks.clockAt(to) - clocks.clockAt(from) < shortest) return;
    if (to - from === 1) return void idle.push(from);
    findIdle(from, (from + to) >>> 1);
    findIdle((from + to) >>> 1, to);
  };
  findIdle(0, length);
  const chosen = idle.sort((a, b) => waitAt(b) - waitAt(a)).slice(0, MOST_FOLDS);
  const busyMs = chosen.reduce((rest, position) => rest - waitAt(position), clocks.clockAt(length) - clocks.clockAt(0));
  const width = Math.min(shortest / 2, busyMs * Math.min(FOLD_SHARE, 0.3 / chosen.length));
  let saved = 0;
  return chosen
    .sort((a, b) => a - b)
    .map((position) => {
      const from = clocks.clockAt(position);
      const fold = { from, until: clocks.clockAt(position + 1), place: from - saved, width };
      saved += waitAt(position) - width;
      return fold;
    });
}
