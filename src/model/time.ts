import { type Parsed, parsed, unreadable } from "./parsed";

/** Milliseconds since the epoch, on the log's clock. */
export type Instant = number;

const UNIT_MS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;
const DURATION = /^(\d+(?:\.\d+)?|\.\d+)\s*(ms|s|m|h|d)$/i;
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** The end of the year 9999, past which a time has no four-digit ISO spelling. */
export const LAST_INSTANT: Instant = 253_402_300_799_999;

export function parseDuration(text: string): Parsed<number> {
  const match = DURATION.exec(text.trim());
  const ms = match ? Number(match[1]) * UNIT_MS[match[2]?.toLowerCase() as keyof typeof UNIT_MS] : Number.NaN;
  if (ms <= LAST_INSTANT) return parsed(ms);
  return unreadable(`"${text}" is not a duration: write a number and a unit, such as 250ms, 5s, 2m, 1.5h or 3d`);
}

/** Exact, so that `parseDuration` reads it back. */
export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, size]) => ms >= size && ms % size === 0) ?? ["ms", 1];
  return ms === 0 ? "0s" : `${ms / size}${unit}`;
}

/** Rounded for people: `8s`, `2m 5s`, `3h 10m`. */
export function formatAge(ms: number): string {
  if (ms > 0 && ms < 1000) return `${(Math.ceil(ms / 100) / 10).toString()}s`;
  const seconds = Math.round(ms / 1000);
  const pair = (large: number, unit: string, small: number, smallUnit: string): string =>
    small === 0 ? `${large}${unit}` : `${large}${unit} ${small}${smallUnit}`;
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return pair(Math.floor(seconds / 60), "m", seconds % 60, "s");
  if (seconds < 86_400) return pair(Math.floor(seconds / 3600), "h", Math.floor(seconds / 60) % 60, "m");
  return pair(Math.floor(seconds / 86_400), "d", Math.floor(seconds / 3600) % 24, "h");
}

/** ISO 8601 or milliseconds. A time without a zone is UTC, so a file reads the same on every machine. */
export function parseInstant(time: string | number): Parsed<Instant> {
  const text = String(time).trim();
  const instant = typeof time === "number" || /^-?\d+(\.\d+)?$/.test(text) ? Number(time) : isoInstant(text);
  if (Math.abs(instant) <= LAST_INSTANT) return parsed(instant);
  return unreadable(`"${text}" is not a time: write ISO 8601, such as 2026-08-01T12:31:05Z, or milliseconds`);
}

function isoInstant(text: string): number {
  const [, date, time = "00:00", zone = "Z"] = ISO.exec(text) ?? [];
  // Date.parse rolls 30 February over into March.
  if (date === undefined || new Date(`${date}T00:00Z`).getUTCDate() !== Number(date.slice(8))) return Number.NaN;
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  return Date.parse(`${date}T${time.replace(",", ".")}${offset}`);
}

export const formatInstant = (at: Instant): string => new Date(at).toISOString();

const STOPWATCH_UNTIL = 365 * UNIT_MS.d;

/** A log whose times are this small counts from zero, not from 1970, so no calendar or time zone applies. */
export const isStopwatchTime = (at: Instant): boolean => at >= 0 && at < STOPWATCH_UNTIL;
