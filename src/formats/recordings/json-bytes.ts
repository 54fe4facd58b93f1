import type { RawSpan } from "../../model";
import { type Decoding, isMultibyte, isUtf16, lenientDecoder } from "../syntax/decoding";

export const [LINE_FEED, SPACE, QUOTE, COMMA, COLON] = [10, 32, 34, 44, 58];
export const [OPEN_LIST, OPEN_MAP] = [91, 123];
const [BACKSLASH, CLOSE_LIST, CLOSE_MAP] = [92, 93, 125];

/** Indexes of code units, and the line of the first. */
export interface Range {
  start: number;
  end: number;
  line: number;
}

/** In Big5, GBK and Shift_JIS, the second byte of a character may be that of a backslash. This copy hides those. */
function withoutSecondBytes(bytes: Uint8Array, encoding: string): Uint8Array {
  const units = Uint8Array.from(bytes);
  for (let index = 0; index < units.length - 1; index++) {
    const byte = bytes[index] ?? 0;
    const standsAlone = byte <= 0x80 || (encoding === "shift_jis" && byte >= 0xa1 && byte <= 0xdf);
    if (!standsAlone && bytes[index + 1] !== LINE_FEED) units[++index] = byte;
  }
  return units;
}

function unitsOf(bytes: Uint8Array, encoding: string): Uint8Array | Uint16Array {
  if (!isUtf16(encoding)) return isMultibyte(encoding) ? withoutSecondBytes(bytes, encoding) : bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return new Uint16Array(bytes.length >> 1).map((_, index) => view.getUint16(index * 2, encoding === "utf-16le"));
}

/** JSON as the code units of its file, in which a place is also a byte offset. */
export class JsonBytes {
  readonly units: Uint8Array | Uint16Array;
  readonly #bytes: Uint8Array;
  readonly #mark: number;
  readonly #width: number;
  readonly #decode: (bytes: Uint8Array) => string;

  constructor(bytes: Uint8Array, { encoding, markLength }: Decoding) {
    this.#mark = markLength;
    this.#bytes = bytes.subarray(markLength);
    this.#width = isUtf16(encoding) ? 2 : 1;
    this.#decode = lenientDecoder(encoding);
    this.units = unitsOf(this.#bytes, encoding);
  }

  text(start: number, end: number): string {
    return this.#decode(this.#bytes.subarray(start * this.#width, end * this.#width));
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
