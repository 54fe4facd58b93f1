import { formatDuration, parseDuration } from "./time";

const UNITS: readonly [words: RegExp, ms: number][] = [
  [/^(ms|msecs?|millis|milliseconds?|毫秒)$/, 1],
  [/^(s|secs?|seconds?|秒[钟鐘]?)$/, 1000],
  [/^(m|mins?|minutes?|分[钟鐘]?)$/, 60_000],
  [/^(h|hrs?|hours?|小[时時])$/, 3_600_000],
  [/^(d|days?|天)$/, 86_400_000],
  [/^(w|wks?|weeks?|[周週])$/, 604_800_000],
];
/** A comma before one or two digits is a decimal mark. Before three it could be either, so it is not read. */
const PART = /(\d+(?:\.\d+|,\d\d?(?!\d))?|\.\d+)\s*(\p{L}+)(?:\.(?!\d))?[\s,]*(?:and\s+)?/guy;

/**
 * Spells a duration that was typed into a box (`30 sec`, `1h 30m`, `1,5 hours`) as files do.
 * Any other text comes back as it is, for `parseDuration` to explain.
 */
export function canonicalDuration(typed: string): string {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  if (parseDuration(text).ok) return text.replace(/\s/g, "");
  const parts = [...text.matchAll(PART)];
  const ms = parts.reduce((sum, [, count = "", word = ""]) => {
    const size = UNITS.find(([words]) => words.test(word))?.[1] ?? Number.NaN;
    return sum + Number(count.replace(",", ".")) * size;
  }, 0);
  const isRead = parts.length > 0 && parts.map(([part]) => part).join("") === text && Number.isFinite(ms);
  return isRead ? formatDuration(Math.round(ms * 1000) / 1000) : typed;
}
