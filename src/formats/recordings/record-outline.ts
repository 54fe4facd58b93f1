import { type Decoding, decodingOf } from "../syntax/decoding";
import { COLON, COMMA, JsonBytes, LINE_FEED, nestingOf, OPEN_LIST, QUOTE, SPACE } from "./json-bytes";

/**
 * Tells formats apart by a JSON record that may be cut short. It holds
 * the paths of its outer fields, such as `message.role`, each
 * with its first plain value as written. Lists are looked through, and the path `[]` tells that the record is one.
 */
export type RecordOutline = ReadonlyMap<string, string>;

const MAX_DEPTH = 6;
const MAX_PATHS = 2000;
const MAX_RECORDS = 2000;
const MAX_WORD = 100;
const BACKTICK = 0x60;

class RecordScanner {
  readonly paths = new Map<string, string>();
  /** The current key of each open map; undefined for a list. */
  readonly #keys: (string | undefined)[] = [];
  readonly #json: JsonBytes;
  #word = "";
  #isValueNext = false;

  constructor(json: JsonBytes) {
    this.#json = json;
  }

  /** Gives the index at which the record ends. */
  scan(start: number): number {
    const { units } = this.#json;
    if (units[start] === OPEN_LIST) this.paths.set("[]", "");
    let lineFeeds = 0;
    for (let index = start; index < units.length; index++) {
      const unit = units[index] ?? 0;
      // A broken line of JSON Lines must not swallow the next.
      if (unit === LINE_FEED && ++lineFeeds === 1 && this.#isBrokenLine(index)) return index;
      if (unit > SPACE) index = this.#token(unit, index);
      if (this.#keys.length === 0) return index;
    }
    return units.length;
  }

  #isBrokenLine(end: number): boolean {
    const { units } = this.#json;
    const before = this.#json.text(Math.max(0, end - 4), end).trimEnd();
    return nestingOf(units[end + 1] ?? 0) > 0 && !/[[,:]$/.test(before);
  }

  #token(unit: number, index: number): number {
    const isShallow = this.#keys.length <= MAX_DEPTH;
    const end = unit === QUOTE ? this.#json.closingQuote(index) : index;
    const nesting = nestingOf(unit);
    if (nesting > 0) this.#keys.push(undefined);
    else if (nesting < 0) this.#keys.pop();
    else if (isShallow && unit === COLON) {
      this.#keys[this.#keys.length - 1] = this.#word;
      this.#note("");
    } else if (isShallow && unit !== COMMA) {
      // Of a number, true, false or null, the first character is enough.
      this.#word =
        unit === QUOTE ? this.#json.text(index + 1, Math.min(end, index + MAX_WORD)) : String.fromCharCode(unit);
      if (this.#isValueNext) this.#note(this.#word);
    }
    this.#isValueNext = unit === COLON;
    return end;
  }

  #note(value: string): void {
    const path = this.#keys.filter((key) => key !== undefined).join(".");
    if (!this.paths.get(path) && (this.paths.size < MAX_PATHS || this.#keys.length === 1)) this.paths.set(path, value);
  }
}

/**
 * The records at the start of a file. Its first line may be the end of a record. After more lines than that which are
 * not JSON, the records must be most of the text and in no Markdown fence, or else they are a document's examples.
 */
export function outlineRecords(head: Uint8Array, decoding: Decoding = decodingOf(head)): RecordOutline[] {
  const json = new JsonBytes(head, decoding);
  const { units } = json;
  const records: RecordOutline[] = [];
  let [leadingLines, recordUnits, hasFence] = [0, 0, false];
  let index = 0;
  for (; index < units.length && records.length < MAX_RECORDS; index++) {
    const [start, unit] = [index, units[index] ?? 0];
    if (unit <= SPACE) continue;
    if (nestingOf(unit) > 0) {
      const scanner = new RecordScanner(json);
      index = scanner.scan(start);
      recordUnits += index - start;
      records.push(scanner.paths);
    } else {
      const end = units.indexOf(LINE_FEED, start);
      index = end < 0 ? units.length : end;
      hasFence ||= unit === BACKTICK;
      if (records.length === 0) leadingLines++;
    }
  }
  return leadingLines <= 1 || (!hasFence && recordUnits * 2 > index) ? records : [];
}
