import { LAST_INSTANT, parseDuration, parseInstant, parseKey, type ReportEvent } from "../../model";
import { valueIfOk } from "./json";

const MAX_REMEMBERED = 10_000;
const UTC_TIME = /^\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?Z$/;
const DATE_LENGTH = "2026-01-01".length;
const ZERO = 48;

/** A log repeats a few keys, sources and values, so each is checked once. */
function remembering(isSound: (text: string) => boolean): (value: unknown) => boolean {
  const sound = new Set<unknown>();
  return (value) => {
    if (sound.has(value)) return true;
    if (typeof value !== "string" || value.normalize("NFC") !== value || !isSound(value)) return false;
    if (sound.size < MAX_REMEMBERED) sound.add(value);
    return true;
  };
}

const twoDigits = (text: string, index: number): number =>
  (text.charCodeAt(index) - ZERO) * 10 + text.charCodeAt(index + 1) - ZERO;

/** Nearly all of a long log is plain reports, and the validator takes several times as long over one as JSON.parse. */
export class PlainReports {
  readonly #isKey = remembering((text) => parseKey(text).ok);
  readonly #isWord = remembering((text) => text !== "");
  readonly #isDuration = remembering((text) => parseDuration(text).ok);
  #date = "none";
  #midnight = Number.NaN;

  /** Turns `record` itself into what `parseEvent` would give, or leaves it alone for `parseEvent` to judge. */
  read(record: Record<string, unknown>): ReportEvent | undefined {
    if (record.type !== "observe" && record.type !== "infer") return undefined;
    for (const field in record) if (!this.#isPlain(field, record[field])) return undefined;
    const at = typeof record.at === "number" ? record.at : this.#instant(record.at);
    if (record.key === undefined || !(Math.abs(at) <= LAST_INSTANT)) return undefined;
    record.at = at;
    return record as unknown as ReportEvent;
  }

  #isPlain(field: string, value: unknown): boolean {
    switch (field) {
      case "at":
      case "type":
        return true;
      case "key":
        return this.#isKey(value);
      case "value":
        return typeof value !== "string" || this.#isWord(value);
      case "source":
        return this.#isWord(value);
      case "confidence":
        return typeof value === "number" && value >= 0 && value <= 1;
      case "valid_for":
        return this.#isDuration(value);
      case "id":
        return typeof value === "string";
      default:
        return false;
    }
  }

  #instant(time: unknown): number {
    if (typeof time !== "string") return Number.NaN;
    if (!UTC_TIME.test(time)) return valueIfOk(parseInstant(time)) ?? Number.NaN;
    if (!time.startsWith(this.#date)) {
      this.#date = time.slice(0, DATE_LENGTH);
      this.#midnight = valueIfOk(parseInstant(this.#date)) ?? Number.NaN;
    }
    const seconds = (twoDigits(time, 11) * 60 + twoDigits(time, 14)) * 60 + twoDigits(time, 17);
    const ms = time[19] === "." ? twoDigits(time, 20) * 10 + time.charCodeAt(22) - ZERO : 0;
    return this.#midnight + seconds * 1000 + ms;
  }
}
