import { type Diagnostic, figure, type RawSpan } from "../../model";
import type { Decoding } from "../syntax/decoding";
import { excerpt } from "../syntax/text";
import type { Layout } from "./layout";
import type { ColumnRoles } from "./mapping";
import { type Row, RowReader, SPACES } from "./rows";

const MOST_LINES_LISTED = 5;

const FAULTS = {
  encoding: "files with bytes that are not valid text",
  "bad-row": "rows skipped because their cells do not fit the header",
  "unfinished-line": "last row skipped because it is cut short",
  "bad-time": "rows skipped because their time cannot be read",
  "no-sensor": "rows skipped because they name no sensor",
  "short-row": "rows with fewer cells than the header, read from the left",
  "bad-value": "values skipped because they are not of their fact's type",
  "other-unit": "values skipped because their unit is not their sensor's first",
  "repeated-time": "rows with the same time as another, of which the later wins",
  "repeated-hour": "rows in the hour that the clocks repeat, placed by their order in the file",
} as const;

/** Each kind is reported once, with a count, its first lines and an example. */
export class Faults {
  readonly #seen = new Map<keyof typeof FAULTS, { count: number; lines: number[]; example: string }>();

  add(kind: keyof typeof FAULTS, line: number, example: string): void {
    const seen = this.#seen.get(kind) ?? { count: 0, lines: [], example: excerpt(example) };
    this.#seen.set(kind, seen);
    seen.count++;
    if (seen.lines.length <= MOST_LINES_LISTED && !seen.lines.includes(line)) seen.lines.push(line);
  }

  diagnostics(file: string): Diagnostic[] {
    return [...this.#seen].map(([code, { count, lines, example }]) => {
      const listed = lines.map((line, index) => (index < MOST_LINES_LISTED ? line : "…")).join(", ");
      const where = `${lines.length > 1 ? "lines" : "line"} ${listed}${example && `: ${example}`}`;
      const message = `${FAULTS[code]}: ${figure(count)} (${where})`;
      return { severity: "warning", code, file, line: lines[0] ?? 1, message };
    });
  }
}

export function sensorOf(cells: readonly string[], { nameColumns }: ColumnRoles): string {
  let name = "";
  for (const column of nameColumns) {
    const cell = cells[column];
    if (cell) name = name === "" ? cell : `${name}.${cell}`;
  }
  return /[^ -~]/.test(name) ? name.normalize("NFC") : name;
}

/** For one set of roles, gives a row's columns with readings. An empty cell says nothing, unless it is all that its row reports. */
export function readingColumnsUnder({
  timeColumns,
  nameColumns,
  valueColumn,
}: ColumnRoles): (cells: readonly string[]) => number[] {
  const hasRole: boolean[] = [];
  for (const column of [...timeColumns, ...nameColumns, ...(valueColumn === null ? [] : [valueColumn])])
    hasRole[column] = true;
  return (cells) => {
    const columns = valueColumn === null ? [] : [valueColumn];
    for (let column = 0; column < cells.length; column++) {
      if (!hasRole[column] && cells[column] !== "") columns.push(column);
    }
    return columns;
  };
}

/** Work on a whole file, which pauses now and then to say how much of it is done, from 0 to 1. */
export type Pass<T> = Generator<number, T>;

const BYTES_BETWEEN_PAUSES = 1 << 18;

const isHeaderAgain = (cells: readonly string[], headerText: string): boolean =>
  (!cells[0] || cells[0][0] === headerText[0]) && headerText.startsWith(cells[0] ?? "") && cells.join() === headerText;

/** `part` tells apart the rows that one line of the file gives. */
type Visit = (cells: string[], raw: RawSpan, part: number) => void;

/** The rows below a header. */
export class Table {
  readonly layout: Layout;
  readonly #reader: RowReader;
  /** Where times run across, each row is needed again for every time. */
  readonly #sensorRows = new Map<number, string[]>();
  readonly #size: number;
  readonly #damagedLine: number | undefined;

  constructor(bytes: Uint8Array, decoding: Decoding, layout: Layout, damagedLine: number | undefined) {
    this.#damagedLine = damagedLine;
    this.layout = layout;
    this.#reader = new RowReader(bytes, decoding, layout.separator);
    this.#size = bytes.length;
  }

  /** Visits the rows whose cells can be told apart, in about the first `bytes`. The others go to `faults`. */
  *eachRow(roles: ColumnRoles, faults: Faults, visit: Visit, bytes = this.#size): Pass<void> {
    const { header, headerLine, separator } = this.layout;
    const { timeColumns, nameColumns, valueColumn } = roles;
    const needed = valueColumn === null ? header.length : Math.max(valueColumn, ...timeColumns, ...nameColumns) + 1;
    if (this.#damagedLine !== undefined) faults.add("encoding", this.#damagedLine, "");
    let headerText: string | undefined;
    const take = (row: Row): void => {
      const { cells, raw } = row;
      if (raw.line === headerLine) headerText = cells?.join();
      if (raw.line <= headerLine) return;
      if (cells && headerText && isHeaderAgain(cells, headerText)) return;
      const fault = this.#faultOf(row, roles, needed);
      if (fault) faults.add(fault, raw.line, cells?.join(separator) ?? "a quote is not closed");
      if (cells && (fault === undefined || fault === "short-row")) this.#visitParts(cells, raw, visit);
    };
    let nextPause = BYTES_BETWEEN_PAUSES;
    for (const rows of this.#reader.blocks()) {
      rows.forEach(take);
      const offset = rows.at(-1)?.raw.offset ?? 0;
      if (offset > bytes) return;
      if (offset < nextPause) continue;
      nextPause = offset + BYTES_BETWEEN_PAUSES;
      yield offset / this.#size;
    }
  }

  /** The cells that `eachRow` gave for this place. */
  cellsAt(raw: RawSpan, part: number): string[] {
    if (!this.layout.timesAcross) return this.#reader.cellsAt(raw);
    const cells = this.#sensorRows.get(raw.offset) ?? this.#reader.cellsAt(raw);
    this.#sensorRows.set(raw.offset, cells);
    return this.#turned(cells, part);
  }

  #visitParts(cells: string[], raw: RawSpan, visit: Visit): void {
    const { timesAcross } = this.layout;
    if (!timesAcross) {
      visit(cells, raw, 0);
      return;
    }
    for (let column = timesAcross.firstColumn; column < cells.length; column++) {
      if (cells[column] !== "") visit(this.#turned(cells, column), raw, column);
    }
  }

  /** Home Assistant's totals have no entity, and go by their type. */
  #turned(cells: readonly string[], column: number): string[] {
    const { times = [], firstColumn } = this.layout.timesAcross ?? {};
    return [times[column] ?? "", cells.slice(0, firstColumn).find(Boolean) ?? "", cells[column] ?? ""];
  }

  #faultOf({ cells, width, isEnded }: Row, roles: ColumnRoles, needed: number): keyof typeof FAULTS | undefined {
    const { header, headerLine, separator, timesAcross } = this.layout;
    if (timesAcross) {
      const { times, firstColumn } = timesAcross;
      if (!cells || cells.length > times.length || width <= firstColumn) return "bad-row";
      if (!cells.slice(0, firstColumn).some(Boolean)) return "no-sensor";
      return width >= times.length ? undefined : isEnded ? "short-row" : "unfinished-line";
    }
    const { nameColumns, valueColumn } = roles;
    if (!isEnded && width < needed) return "unfinished-line";
    if (!cells || (headerLine > 0 && cells.length > header.length)) return "bad-row";
    // Between spaces an empty cell leaves no trace, so the others have moved.
    if (width < needed && (separator === SPACES || valueColumn !== null || width === 1)) return "bad-row";
    if (nameColumns.length > 0 && !nameColumns.some((column) => cells[column])) return "no-sensor";
    return width < needed ? "short-row" : undefined;
  }
}
