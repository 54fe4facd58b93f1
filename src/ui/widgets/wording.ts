import { type Comparison, type Instant, isStopwatchTime } from "../../model";

const CLOCK = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit", second: "2-digit" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const DAY_AND_YEAR = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });
const DAY_AND_CLOCK = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });

/** `12:31:05`, in the user's time zone. */
export function formatClock(at: Instant): string {
  if (!isStopwatchTime(at)) return CLOCK.format(at);
  return `${String(Math.floor(at / 3_600_000)).padStart(2, "0")}${new Date(at).toISOString().slice(13, 19)}`;
}

export const formatDayAndClock = (at: Instant): string =>
  isStopwatchTime(at) ? formatClock(at) : DAY_AND_CLOCK.format(at);

/** The largest part of a date that differs between the moments of a period. */
export type DateDetail = "clock" | "day" | "year";

export function dateDetailOf(from: Instant, to: Instant): DateDetail {
  const [first, last] = [new Date(from), new Date(to)];
  if (isStopwatchTime(from)) return "clock";
  if (first.getFullYear() !== last.getFullYear()) return "year";
  return first.getMonth() === last.getMonth() && first.getDate() === last.getDate() ? "clock" : "day";
}

/** `4 Mar`, or `4 Mar 2025`. */
export const formatDay = (at: Instant, detail: DateDetail): string =>
  (detail === "year" ? DAY_AND_YEAR : DAY).format(at);

/** `12:31:05`, after as much of the date as is asked for. */
export const formatMoment = (at: Instant, detail: DateDetail): string =>
  detail === "clock" || isStopwatchTime(at) ? formatClock(at) : `${formatDay(at, detail)} ${formatClock(at)}`;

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
