import type { Comparison, Instant } from "../../model";

export { plural } from "../../app/plural";

const CLOCK = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const DAY_AND_CLOCK = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });
/** A log whose times are this small counts from zero, not from 1970, so no time zone applies. */
const STOPWATCH_UNTIL = 365 * 86_400_000;
const isStopwatch = (at: Instant): boolean => at >= 0 && at < STOPWATCH_UNTIL;

/** `12:31:05`, in the user's time zone. */
export function formatClock(at: Instant): string {
  if (!isStopwatch(at)) return CLOCK.format(at);
  return `${String(Math.floor(at / 3_600_000)).padStart(2, "0")}${new Date(at).toISOString().slice(13, 19)}`;
}

export const formatDayAndClock = (at: Instant): string =>
  isStopwatch(at) ? formatClock(at) : DAY_AND_CLOCK.format(at);

/** `4 Mar` */
export const formatDay = (at: Instant): string => DAY.format(at);

export const spansDays = (from: Instant, to: Instant): boolean =>
  !isStopwatch(from) && new Date(from).toDateString() !== new Date(to).toDateString();

/** Only certainty reads as 100%. */
export const formatPercent = (share: number): string =>
  `${share < 1 - 1e-9 ? Math.min(99, Math.round(share * 100)) : 100}%`;

export const COMPARISON_WORDS: Record<Comparison, string> = {
  "==": "is",
  "!=": "is not",
  "<": "is below",
  "<=": "is at most",
  ">": "is above",
  ">=": "is at least",
};

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`;
