import Papa from "papaparse";
import type { RawSpan } from "../../model";
import { LineSplitter } from "../session/lines";
import { type Decoding, lenientDecoder } from "../syntax/decoding";

/** Stands for any run of white space. */
export const SPACES = " ";
const BLOCK_BYTES = 1 << 16;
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
    const ahead: Line[] = [];
    const lines = this.#lines();
    const peek = (index: number): Line | undefined => {
      if (index === ahead.length) {
        const next = lines.next();
        if (!next.done) ahead.push(next.value);
      }
      return ahead[index];
    };
    for (let first = peek(0); first; first = peek(0)) {
      const { row, lineCount } = this.#rowFrom(first, peek);
      if (lineCount === 1) ahead.shift();
      else ahead.splice(0, lineCount);
      if (row.cells?.length !== 0 && !ANNOTATION.test(row.cells?.[0] ?? "")) yield row;
    }
  }

  cellsAt({ offset, length }: RawSpan): string[] {
    return tidied(this.#split(this.#decode(this.#bytes.subarray(offset, offset + length)))) ?? [];
  }

  #rowFrom(first: Line, peek: (index: number) => Line | undefined): { row: Row; lineCount: number } {
    let text = first.text;
    let last: Line | undefined = first;
    for (let lineCount = 1; last && lineCount <= MOST_LINES_IN_A_ROW; lineCount++) {
      const written = this.#split(text);
      if (written) {
        const { line, offset } = first.raw;
        const raw = { line, offset, length: last.raw.offset + last.raw.length - offset };
        return { row: { width: written.length, cells: tidied(written), raw, isEnded: last.isEnded }, lineCount };
      }
      last = peek(lineCount);
      text += `\n${last?.text}`;
    }
    return { row: { cells: undefined, width: 0, raw: first.raw, isEnded: first.isEnded }, lineCount: 1 };
  }

  #split(text: string): string[] | undefined {
    if (this.#separator === SPACES) {
      return [...text.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    }
    if (!text.includes('"')) return text.split(this.#separator);
    const closed = text.replace(this.#gapBeforeQuote, '$1"').replace(/\r\n?/g, "\n");
    const { data, errors }: Papa.ParseResult<string[]> = this.#parser.parse(`${closed}\n`, 0, true);
    return errors.length === 0 && data.length === 1 ? data[0] : undefined;
  }

  *#lines(): Generator<Line, undefined> {
    const lines: Line[] = [];
    const splitter = new LineSplitter(
      "",
      this.#bytes.subarray(0, BLOCK_BYTES),
      this.#decoding,
      (text, raw, isEnded) => {
        lines.push({ text, raw, isEnded });
      },
    );
    for (let start = 0; start < this.#bytes.length; start += BLOCK_BYTES) {
      splitter.push(this.#bytes.subarray(start, start + BLOCK_BYTES));
      yield* lines.splice(0);
    }
    splitter.end();
    yield* lines;
  }
}

function tidied(written: readonly string[] | undefined): string[] | undefined {
  const cells = written?.map((cell) => (cell.includes("\0") ? cell.replaceAll("\0", "") : cell).trim());
  while (cells?.at(-1) === "") cells.pop();
  return cells;
}
