import type { Decoding } from "../syntax/decoding";
import { RowReader } from "./rows";

export interface TableFile {
  bytes: Uint8Array;
  decoding: Decoding;
}

export interface Sampled {
  cells: string[];
  line: number;
}

const SAMPLE_BYTES = 64 * 1024;
const MOST_SAMPLE_BYTES = 16 << 20;
const SAMPLE_ROWS = 200;
/** However long they are. */
const FEWEST_ROWS = 8;
const ROWS_AT_A_CHANGE = 5;

export const widthOf = (rows: readonly Sampled[]): number => Math.max(0, ...rows.map(({ cells }) => cells.length));
export const columnsOf = (width: number): number[] => Array.from({ length: width }, (_, column) => column);
export const mostly = (rows: readonly Sampled[], test: (cells: string[]) => boolean): boolean =>
  rows.filter(({ cells }) => test(cells)).length * 2 > rows.length;

/** A lone `#` names the column of row numbers, and `#1` a sensor. */
export const isComment = ({ cells: [first = ""] }: Sampled): boolean => /^(?:#\D|\/\/)/.test(first);

/** The first rows. Comments above them do not use up their number. */
export function sample({ bytes, decoding }: TableFile, separator: string): Sampled[] {
  const rows: Sampled[] = [];
  let count = 0;
  for (const { cells, raw } of new RowReader(bytes.subarray(0, MOST_SAMPLE_BYTES), decoding, separator).rows()) {
    if (count === SAMPLE_ROWS || (raw.offset > SAMPLE_BYTES && Math.max(count, rows.length / 100) >= FEWEST_ROWS))
      break;
    const row = cells && { cells, line: raw.line };
    if (row) rows.push(row);
    if (!row || !isComment(row)) count++;
  }
  return rows;
}

/** A file that is sorted by sensor starts with only one. This finds the rows at which each of `columns` first changes. */
export function rowsAtChanges(
  { bytes, decoding }: TableFile,
  separator: string,
  last: Sampled,
  columns: readonly number[],
  isData: (cells: string[]) => boolean,
): Sampled[] {
  const rows: Sampled[] = [];
  let [steady, wanted] = [columns, 0];
  for (const { cells, raw } of new RowReader(bytes, decoding, separator).rows()) {
    if (steady.length + wanted === 0) break;
    if (raw.line <= last.line || !cells) continue;
    const still = steady.filter((column) => cells[column] === last.cells[column]);
    if ((wanted === 0 && still.length === steady.length) || !isData(cells)) continue;
    wanted = (still.length < steady.length ? ROWS_AT_A_CHANGE : wanted) - 1;
    steady = still;
    rows.push({ cells, line: raw.line });
  }
  return rows;
}
