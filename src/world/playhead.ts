import type { Instant } from "../model";

/** How many events have been applied, and what time it is. Time passes between events. */
export interface Playhead {
  position: number;
  time: Instant;
}

/** The number of leading items that pass a test which, once failed, fails for all later items. */
export function countLeading<T>(items: readonly T[], passes: (item: T) => boolean): number {
  return firstFailing(0, items.length, (index) => passes(items[index] as T));
}

/** The first number from `low` on that fails the test, or `high`. */
export function firstFailing(low: number, high: number, passes: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
