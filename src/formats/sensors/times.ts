import { type Instant, LAST_INSTANT } from "../../model";
import { inWesternSpelling } from "./east-asian-times";
import type { DateOrder, Spelling } from "./mapping";
import { readNumber } from "./numbers";

/** A time as the file gives it. `clock` counts milliseconds as if the zone were UTC. */
export interface WrittenTime {
  clock: number;
  /** Undefined when the text names no zone. */
  offsetMs: number | undefined;
}

export const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const LONGEST = 80;

const CLOCK = String.raw`(\d\d?)[:.](\d\d)(?:[:.](\d\d)(?:[.,:](\d+))?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT)? ?([+-]\d\d?(?::?\d\d)?)?`;
const CLOCK_ALONE = new RegExp(`^${CLOCK}$`, "i");
const DATE_AND_CLOCK = new RegExp(`^(.{6,}?)(?:T|_|,? (?:at |- )?)${CLOCK}$`, "i");
const PLAIN_ISO =
  /^\d{4}-\d\d-\d\d[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3,9})?(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)?$/;
const COMPACT = /^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:[T_ ]?([0-2]\d):?(\d\d):?(\d\d)?(Z)?)?$/;
const NUMERIC_DATE = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)\.?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_THEN_MONTH = /^(\d{4}|\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(\p{L}+)\.?,?[-/ ]?(\d{4}|\d\d?)$/u;
const MONTH_THEN_DAY = /^(\p{L}+)\.?[-/ ](\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4}|\d\d)$/u;
/** English, German, French and Spanish, by how each name starts. */
const MONTHS = "jan|ene f[eé][bv] m[aä]r|mrz a[pvb]r ma[iy] jun|juin jul|juil aug|ao[uû]|ago sep o[ck]t nov d[eéi][cz]"
  .split(" ")
  .map((start) => new RegExp(`^(?:${start})`, "i"));

function dayOf(year: string, month: number, day: string): number {
  if (year.length === 1 || day.length > 2 || month < 1 || month > 12) return Number.NaN;
  const century = Number(year) < 70 ? 2000 : 1900;
  const fullYear = Number(year) + (year.length === 2 ? century : 0);
  const start = Date.UTC(fullYear, month - 1, Number(day));
  return fullYear >= 1000 && new Date(start).getUTCDate() === Number(day) ? start : Number.NaN;
}

const monthOf = (name: string): number => MONTHS.findIndex((start) => start.test(name)) + 1;

function readDate(text: string, order: DateOrder): number {
  const [, first, , second = "", third = ""] = NUMERIC_DATE.exec(text) ?? [];
  if (first !== undefined) {
    if (first.length === 4 || order === "ymd") return dayOf(first, Number(second), third);
    return order === "dmy" ? dayOf(third, Number(second), first) : dayOf(third, Number(first), second);
  }
  const named = text.replace(WEEKDAY, "");
  const [, before, month = "", after = ""] = DAY_THEN_MONTH.exec(named) ?? [];
  if (before !== undefined) {
    return before.length === 4 ? dayOf(before, monthOf(month), after) : dayOf(after, monthOf(month), before);
  }
  const [, name, day = "", year = ""] = MONTH_THEN_DAY.exec(named) ?? [];
  return name === undefined ? Number.NaN : dayOf(year, monthOf(name), day);
}

export function readOffset(text: string): number | undefined {
  const [, sign, hours, minutes = "0"] = /^([+-])(\d\d?):?([0-5]\d)?$/.exec(text) ?? [];
  if (sign === undefined || Number(hours) > 14) return undefined;
  return (sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
}

function withClock(day: number, parts: readonly (string | undefined)[]): WrittenTime | undefined {
  const [hours = "0", minutes = "0", seconds = "0", fraction = "", half, utc, offset] = parts;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const ms = ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Number(`${fraction}000`.slice(0, 3));
  const isSound = Number(minutes) < 60 && Number(seconds) <= 60 && ms <= DAY_MS && !(half && Number(hours) > 12);
  if (Number.isNaN(day) || !isSound) return undefined;
  if (offset === undefined) return { clock: day + ms, offsetMs: utc ? 0 : undefined };
  const offsetMs = readOffset(offset);
  return offsetMs === undefined ? undefined : { clock: day + ms, offsetMs };
}

const twoDigits = (cell: string, at: number): number => (cell.charCodeAt(at) - 48) * 10 + cell.charCodeAt(at + 1) - 48;

/** Where each month starts, by the months since the year 0, since `Date.UTC` would take most of a row's time. */
const monthStarts = new Map<number, number>();

function startOfMonth(months: number): number {
  let start = monthStarts.get(months);
  if (start === undefined) {
    start = Date.UTC(Math.floor(months / 12), months % 12);
    monthStarts.set(months, start);
  }
  return start;
}

/** Most logs are written so, and reading by position is faster. Whatever is out of range is left to the general way. */
function readPlainIso(cell: string): WrittenTime | undefined {
  const year = twoDigits(cell, 0) * 100 + twoDigits(cell, 2);
  const month = twoDigits(cell, 5);
  const day = twoDigits(cell, 8);
  if (year < 1000 || month < 1 || month > 12 || day < 1) return undefined;
  const months = year * 12 + month - 1;
  const start = startOfMonth(months) + (day - 1) * DAY_MS;
  if (day > 28 && start >= startOfMonth(months + 1)) return undefined;
  const seconds = (twoDigits(cell, 11) * 60 + twoDigits(cell, 14)) * 60 + twoDigits(cell, 17);
  const ms = cell[19] === "." ? twoDigits(cell, 20) * 10 + cell.charCodeAt(22) - 48 : 0;
  const clock = start + seconds * 1000 + ms;
  const sign = cell[cell.length - 6];
  if (sign !== "+" && sign !== "-") return { clock, offsetMs: cell[cell.length - 1] === "Z" ? 0 : undefined };
  const minutes = twoDigits(cell, cell.length - 5) * 60 + twoDigits(cell, cell.length - 2);
  return { clock, offsetMs: (sign === "-" ? -60_000 : 60_000) * minutes };
}

/** A date, with or without a time of day. */
export function readCalendarTime(cell: string, order: DateOrder): WrittenTime | undefined {
  const plain = PLAIN_ISO.test(cell) && readPlainIso(cell);
  if (plain) return plain;
  if (cell.length > LONGEST) return undefined;
  const text = inWesternSpelling(cell).replace(/\s+/g, " ");
  const [, year, month, day = "", hours, minutes, seconds, utc] = COMPACT.exec(text) ?? [];
  if (year !== undefined) {
    return withClock(dayOf(year, Number(month), day), [hours, minutes, seconds, undefined, undefined, utc]);
  }
  const [, date, ...clock] = DATE_AND_CLOCK.exec(text) ?? [];
  return withClock(readDate(date ?? text, order), clock);
}

export const isClock = (cell: string): boolean =>
  cell.length <= LONGEST && CLOCK_ALONE.test(inWesternSpelling(cell)) && !/^\d+\.\d+$/.test(cell);
export const hasClock = (cell: string): boolean =>
  cell.length <= LONGEST && DATE_AND_CLOCK.test(inWesternSpelling(cell));
export const dependsOnOrder = (cell: string): boolean => /^\d\d?[-/.] ?\d\d?[-/.]/.test(cell);

/** Seconds, milliseconds, microseconds or nanoseconds since 1970, told apart by size: 2001 to 2128. */
export function readEpoch(cell: string): Instant | undefined {
  if (cell[4] === "-") return undefined;
  const digits = /^([1-4]\d{9}(?:\d{3}){0,3})(?:[.,]\d+)?$/.exec(cell)?.[1];
  return digits === undefined ? undefined : Math.round(Number(cell.replace(",", ".")) / 10 ** (digits.length - 13));
}

/** A spreadsheet that shows a long number as 1.7E+12 has also saved it so, and the time is lost. */
export const isCount = (cell: string): boolean => !/e\+?\d/i.test(cell) && readNumber(cell) !== undefined;

export function readTime(cell: string, spelling: Omit<Spelling, "zone">): WrittenTime | undefined {
  const epoch = readEpoch(cell);
  if (epoch !== undefined) return { clock: epoch, offsetMs: 0 };
  const written = readCalendarTime(cell, spelling.dateOrder);
  if (written || !isCount(cell)) return written;
  const count = readNumber(cell)?.[spelling.decimal] ?? Number.NaN;
  const time =
    spelling.timeUnit === "days"
      ? { clock: SPREADSHEET_EPOCH + Math.round(count * 86_400) * 1000, offsetMs: undefined }
      : { clock: Math.round(count * (spelling.timeUnit === "s" ? 1000 : 1)), offsetMs: 0 };
  return Math.abs(time.clock) < LAST_INSTANT - DAY_MS ? time : undefined;
}
