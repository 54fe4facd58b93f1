import Papa from "papaparse";
import type { RawSpan } from "../../model";
import { LineSplitter } from "../session/lines";
import { type Decoding, lenientDecoder } from "../syntax/decoding";

/** Stands for any run of white space. */
export const SPACES = " ";
const HEAD_BYTES = 1 << 16;
const BLOCK_BYTES = 1 << 14;
const ROWS_BEFORE_A_BLOCK = 16;
/** A quote that stays open for longer is a slip, and must not swallow the rows after it. */
const MOST_LINES_IN_A_ROW = 20;

/** InfluxDB describes its columns in rows of their own, above each header. */
const ANNOTATION = /^#(?:group|datatype|default)$/;

export interface Row {
  /** Trimmed, and without the empty ones at the end. Undefined when the row's quotes do not pair up. */
  cells: string[] | undefined;
  /** How many cells were written, empty ones included. */
  width: number;
  raw: RawSpan;
  /** False for a last row without a line end, which may be half written. */
  isEnded: boolean;
  lineCount: number;
}

interface Line {
  text: string;
  raw: RawSpan;
  isEnded: boolean;
}

/** A file's rows, cut from its bytes each time that they are needed, so that only the bytes stay in memory. */
export class RowReader {
  readonly #bytes: Uint8Array;
  readonly #separator: string;
  readonly #decoding: Decoding;
  readonly #decode: (bytes: Uint8Array) => string;
  readonly #parser: Papa.Parser;
  readonly #gapBeforeQuote: RegExp;
  /** Has a text only if each byte is one character. */
  #block: { start: number; end: number; text: string | undefined } = { start: 0, end: 0, text: undefined };
  #lastEnd = 0;
  #inARow = 0;

  constructor(bytes: Uint8Array, decoding: Decoding, separator: string) {
    this.#bytes = bytes;
    this.#separator = separator;
    // The whole file is checked before its rows are used.
    this.#decoding = { ...decoding, allowsDamage: true };
    this.#decode = lenientDecoder(decoding.encoding);
    this.#parser = new Papa.Parser({ delimiter: separator, newline: "\n" });
    this.#gapBeforeQuote = new RegExp(`(^|[${separator}]) +"`, "g");
  }

  /** Leaves out the empty ones, and annotations. */
  *rows(): Generator<Row> {
    for (const block of this.blocks()) yield* block;
  }

  /** The same rows, some hundreds at a time. */
  *blocks(): Generator<Row[]> {
    let lines: Line[] = [];
    const splitter = new LineSplitter("", this.#bytes.subarray(0, HEAD_BYTES), this.#decoding, (text, raw, isEnded) => {
      lines.push({ text, raw, isEnded });
    });
    for (let start = 0; start < this.#bytes.length; start += BLOCK_BYTES) {
      splitter.push(this.#bytes.subarray(start, start + BLOCK_BYTES));
      const isLast = start + BLOCK_BYTES >= this.#bytes.length;
      if (isLast) splitter.end();
      const rows: Row[] = [];
      let index = 0;
      while (index < lines.length) {
        const row = this.#rowAt(lines, index);
        // A later block may close its quote.
        if (!row.cells && !isLast && lines.length - index < MOST_LINES_IN_A_ROW) break;
        index += row.lineCount;
        const first = row.cells?.[0] ?? "";
        if (row.cells?.length !== 0 && !(first[0] === "#" && ANNOTATION.test(first))) rows.push(row);
      }
      lines = lines.slice(index);
      yield rows;
    }
  }

  cellsAt(raw: RawSpan): string[] {
    const text = this.#textAt(raw);
    return tidied(this.#split(text) ?? [], text.includes("\0"));
  }

  /** While rows are asked for in the file's order, a block of them is decoded at once. */
  #textAt({ offset, length }: RawSpan): string {
    const end = offset + length;
    const followsOn = offset > this.#lastEnd && offset <= this.#lastEnd + "\r\n".length;
    this.#lastEnd = end;
    this.#inARow = followsOn ? this.#inARow + 1 : 0;
    if (this.#inARow > ROWS_BEFORE_A_BLOCK && (offset < this.#block.start || end > this.#block.end)) {
      const bytes = this.#bytes.subarray(offset, offset + Math.max(length, BLOCK_BYTES));
      const text = this.#decode(bytes);
      this.#block = {
        start: offset,
        end: offset + bytes.length,
        text: text.length === bytes.length ? text : undefined,
      };
    }
    const block = this.#block;
    return block.text !== undefined && offset >= block.start && end <= block.end
      ? block.text.slice(offset - block.start, end - block.start)
      : this.#decode(this.#bytes.subarray(offset, end));
  }

  #rowAt(lines: readonly Line[], index: number): Row {
    const first = lines[index] as Line;
    let text = first.text;
    let last: Line | undefined = first;
    for (let lineCount = 1; last && lineCount <= MOST_LINES_IN_A_ROW; lineCount++) {
      const written = this.#split(text);
      if (written) {
        const { line, offset } = first.raw;
        const raw = last === first ? first.raw : { line, offset, length: last.raw.offset + last.raw.length - offset };
        return {
          width: written.length,
          cells: tidied(written, text.includes("\0")),
          raw,
          isEnded: last.isEnded,
          lineCount,
        };
      }
      last = lines[index + lineCount];
      text += `\n${last?.text}`;
    }
    return { width: 0, cells: undefined, raw: first.raw, isEnded: first.isEnded, lineCount: 1 };
  }

  #split(text: string): string[] | undefined {
    if (this.#separator === SPACES) {
      return [...text.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    }
    if (!text.includes('"')) return cutAt(text, this.#separator);
    const closed = text.replace(this.#gapBeforeQuote, '$1"').replace(/\r\n?/g, "\n");
    const { data, errors }: Papa.ParseResult<string[]> = this.#parser.parse(`${closed}\n`, 0, true);
    return errors.length === 0 && data.length === 1 ? data[0] : undefined;
  }
}

/** As `split`, which takes twice as long over a short row. */
function cutAt(text: string, separator: string): string[] {
  const cells: string[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    cells.push(text.slice(start, end));
    start = end + 1;
  }
  cells.push(text.slice(start));
  return cells;
}

/** Changes `cells` in place. */
function tidied(cells: string[], hasNuls: boolean): string[] {
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column] ?? "";
    cells[column] = (hasNuls ? cell.replaceAll("\0", "") : cell).trim();
  }
  while (cells[cells.length - 1] === "") cells.pop();
  return cells;
}
