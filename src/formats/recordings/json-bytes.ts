import type { RawSpan } from "../../model";
import { markLength } from "../session/lines";
import { sniffEncoding } from "../syntax/text";

export const [LINE_FEED, SPACE, QUOTE, COMMA, COLON] = [10, 32, 34, 44, 58];
export const [OPEN_LIST, OPEN_MAP] = [91, 123];
const [BACKSLASH, CLOSE_LIST, CLOSE_MAP] = [92, 93, 125];

/** Indexes of code units, and the line of the first. */
export interface Range {
  start: number;
  end: number;
  line: number;
}

/** JSON as the code units of its file, in which a place is also a byte offset. */
export class JsonBytes {
  readonly units: Uint8Array | Uint16Array;
  readonly #bytes: Uint8Array;
  readonly #mark: number;
  readonly #width: number;
  readonly #decoder: TextDecoder;

  constructor(bytes: Uint8Array) {
    const { encoding } = sniffEncoding(bytes);
    this.#mark = markLength(bytes);
    this.#bytes = bytes.subarray(this.#mark);
    this.#width = encoding === "utf-8" ? 1 : 2;
    this.#decoder = new TextDecoder(encoding);
    const view = new DataView(bytes.buffer, this.#bytes.byteOffset, this.#bytes.length);
    this.units =
      encoding === "utf-8"
        ? this.#bytes
        : new Uint16Array(view.byteLength >> 1).map((_, index) => view.getUint16(index * 2, encoding === "utf-16le"));
  }

  text(start: number, end: number): string {
    return this.#decoder.decode(this.#bytes.subarray(start * this.#width, end * this.#width));
  }

  span({ start, end, line }: Range): RawSpan {
    return { line, offset: this.#mark + start * this.#width, length: (end - start) * this.#width };
  }

  /** The index of the closing quote. A string that has none ends with its line. */
  closingQuote(opening: number): number {
    const { units } = this;
    for (let index = opening + 1; index < units.length; index++) {
      const unit = units[index];
      if (unit === QUOTE) return index;
      if (unit === LINE_FEED) return index - 1;
      if (unit === BACKSLASH) index++;
    }
    return units.length;
  }

  /** The items of a sound list, or the keys and values of a sound map by turns. */
  members(container: Range): Range[] {
    const members: Range[] = [];
    let member: Range | undefined;
    let { line } = container;
    let depth = 0;
    for (let index = container.start + 1; index < container.end - 1; index++) {
      const unit = this.units[index] ?? 0;
      if (unit === LINE_FEED) line++;
      if (unit <= SPACE) continue;
      if (depth === 0 && (unit === COMMA || unit === COLON)) {
        member = undefined;
        continue;
      }
      if (member === undefined) {
        member = { start: index, end: index, line };
        members.push(member);
      }
      if (unit === QUOTE) index = this.closingQuote(index);
      else depth += nestingOf(unit);
      member.end = index + 1;
    }
    return members;
  }
}

export function nestingOf(unit: number): number {
  if (unit === OPEN_MAP || unit === OPEN_LIST) return 1;
  return unit === CLOSE_MAP || unit === CLOSE_LIST ? -1 : 0;
}
