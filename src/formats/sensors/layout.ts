import { type Decoding, lenientDecoder } from "../syntax/decoding";
import { isMeasurement } from "./cells";
import { namesEntity, namesRowNumber, namesSensor, namesTime, namesValue } from "./column-names";
import { type ColumnRoles, DATE_ORDERS } from "./mapping";
import { readNumber } from "./numbers";
import { RowReader, SPACES } from "./rows";
import { hasClock, isClock, readCalendarTime, readEpoch } from "./times";

/** The shape of a table, as its first rows show it. */
export interface Layout {
  separator: string;
  /** A name for each column; empty where the file gives none. */
  header: string[];
  /** The data starts after this line; 0 when there is no header. */
  headerLine: number;
  roles: ColumnRoles;
  /** Row numbers and further times, which are left out unless asked for. */
  spareColumns: number[];
  /** Home Assistant logs a sensor only when it changes, so silence does not make a value old. */
  logsOnlyChanges: boolean;
}

interface Head {
  bytes: Uint8Array;
  decoding: Decoding;
}

interface Sampled {
  cells: string[];
  line: number;
}

interface Candidate {
  separator: string;
  rows: Sampled[];
  timeColumn: number;
  timed: Sampled[];
}

const HEAD_BYTES = 64 * 1024;
const SAMPLE_ROWS = 200;
const SEPARATORS = [",", ";", "\t", "|"];

/** With a tab in it, a cell is two: the time, and a number that would pass for its offset. */
const isDate = (cell = ""): boolean =>
  !cell.includes("\t") && readEpoch(cell) === undefined && DATE_ORDERS.some((order) => readCalendarTime(cell, order));
const isNumeric = (cell = ""): boolean => readEpoch(cell) !== undefined || readNumber(cell) !== undefined;
const widthOf = (rows: readonly Sampled[]): number => Math.max(0, ...rows.map(({ cells }) => cells.length));
const columnsOf = (width: number): number[] => Array.from({ length: width }, (_, column) => column);
const mostly = (rows: readonly Sampled[], test: (cells: string[]) => boolean): boolean =>
  rows.filter(({ cells }) => test(cells)).length * 2 > rows.length;

/** The first of those that score highest. */
function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((most, next) => Math.max(most, next), 0))];
}

function sample(head: Head, separator: string): Sampled[] {
  const rows: Sampled[] = [];
  for (const { cells, raw } of new RowReader(head.bytes, head.decoding, separator).rows()) {
    if (cells && rows.push({ cells, line: raw.line }) === SAMPLE_ROWS) break;
  }
  return rows;
}

/** A number is a time only under a name that says so, or as a count from 1970 at the start of a row. */
function candidateFor(head: Head, separator: string): Candidate | undefined {
  const rows = sample(head, separator);
  const isOneColumn = rows.every(({ cells }) => cells.length < 2);
  const options = columnsOf(isOneColumn ? 0 : widthOf(rows)).map((timeColumn) => {
    const isNamed = rows.some(({ cells }) => cells.length > 1 && namesTime(cells[timeColumn] ?? ""));
    const having = (test: (cell: string) => boolean): Sampled[] =>
      rows.filter(({ cells }) => test(cells[timeColumn] ?? ""));
    const dated = having((cell) => isDate(cell) && (isNamed || timeColumn === 0 || !isNumeric(cell)));
    const counted = having((cell) => (isNamed ? isNumeric(cell) : timeColumn === 0 && readEpoch(cell) !== undefined));
    const isDated = dated.length * 2 >= counted.length;
    const timed = isDated ? dated : counted;
    return { separator, rows, timeColumn, timed, weight: (isDated ? 2 : 1) * (isNamed ? 1.5 : 1) };
  });
  const chosen = best(options, ({ timed, weight }) => timed.length * weight);
  return chosen?.timed.length ? chosen : undefined;
}

/** Titles, export details, group names and units may stand around the header. */
function headerOf({ rows, timed, timeColumn }: Candidate): Sampled | undefined {
  const filled = ({ cells }: Sampled): number => cells.filter((cell) => cell !== "").length;
  const timedLines = new Set(timed.map(({ line }) => line));
  const untimed = rows.filter(({ line }) => !timedLines.has(line) && line < (timed.at(-1)?.line ?? Infinity));
  const named = untimed.filter((row) => filled(row) > 1 && row.cells.some(namesTime) && !row.cells.some(isDate));
  const last = best(named.toReversed(), filled);
  // Files that were joined repeat their header.
  if (last) return named.find(({ cells }) => cells.join() === last.cells.join());
  const above = untimed.filter(
    ({ line, cells }) => line < (timed[0]?.line ?? 0) && cells.length > 1 && !/^\d/.test(cells[timeColumn] ?? ""),
  );
  return best(above, filled);
}

const countsUp = (rows: readonly Sampled[], column: number): boolean =>
  rows.every(({ cells }, index) => {
    const before = index === 0 ? -1 : Number(rows[index - 1]?.cells[column]);
    return /^\d+$/.test(cells[column] ?? "") && Number(cells[column]) > before;
  });

function timeColumnsOf(data: readonly Sampled[], dateColumn: number): number[] {
  if (mostly(data, (cells) => hasClock(cells[dateColumn] ?? "") || !isDate(cells[dateColumn]))) return [dateColumn];
  const columns = [dateColumn + 1, ...columnsOf(widthOf(data))].filter((column) => column !== dateColumn);
  const whole = columns.find((column) =>
    mostly(data, (cells) => hasClock(cells[column] ?? "") && isDate(cells[column])),
  );
  const clock = columns.find((column) => mostly(data, (cells) => isClock(cells[column] ?? "")));
  return clock === undefined ? [whole ?? dateColumn] : [dateColumn, clock];
}

/** A header that is one name short lacks that of the row number, or has one name for a date and a time. */
function alignedHeader(names: string[], data: readonly Sampled[], [first = 0, second]: readonly number[]): string[] {
  if (names.length === 0) return columnsOf(widthOf(data)).map(() => "");
  if (!mostly(data, (cells) => cells.length === names.length + 1)) return names;
  if (first > 0 && countsUp(data, 0) && !namesTime(names[first] ?? "")) return ["", ...names];
  if (first > 0 && namesTime(names[first - 1] ?? "") && !namesTime(names[second ?? first] ?? "")) return ["", ...names];
  return second === first + 1 && !namesTime(names[second] ?? "") ? names.toSpliced(second, 0, "") : names;
}

function sensorRoles(
  header: readonly string[],
  data: readonly Sampled[],
  others: readonly number[],
  timeColumns: readonly number[],
): Omit<ColumnRoles, "timeColumns"> {
  const named = (test: (name: string) => boolean): number[] => others.filter((column) => test(header[column] ?? ""));
  const distinct = (columns: readonly number[]): number =>
    new Set(data.map(({ cells }) => columns.map((column) => cells[column]).join())).size;
  const isWords = (column: number): boolean => {
    const filled = data.filter(({ cells }) => cells[column]);
    return mostly(filled, (cells) => !isMeasurement(cells[column] ?? ""));
  };
  const isEmpty = (column: number): boolean => data.every(({ cells }) => !cells[column]);
  const [entity] = named(namesEntity);
  const nameColumns = entity === undefined ? named(namesSensor) : [entity];
  const rest = others.filter((column) => !nameColumns.includes(column));
  const [valueColumn = null] = named(namesValue);
  // Beside other measurements, a `state` or `value` is one more of them.
  const isLong =
    entity !== undefined || rest.every((column) => column === valueColumn || isWords(column) || isEmpty(column));
  if (nameColumns.length > 0 && valueColumn !== null && isLong) return { nameColumns, valueColumn };
  const repeatsTimes = distinct(timeColumns) < data.length;
  const varying = nameColumns.filter(
    (column) =>
      distinct([column]) > 1 && (repeatsTimes || /entity|sensor|device|node|station/i.test(header[column] ?? "")),
  );
  if (entity !== undefined || varying.length > 0) return { nameColumns, valueColumn: null };
  const [name, value] = others;
  const isUnnamed = others.every((column) => header[column] === "");
  const looksLong = isUnnamed || (others.length === 2 && (repeatsTimes || value === valueColumn));
  if (name === undefined || value === undefined || !looksLong || !isWords(name)) {
    return { nameColumns: [], valueColumn: null };
  }
  return { nameColumns: [name], valueColumn: value };
}

function layoutOf(candidate: Candidate): Layout | undefined {
  const { separator, rows, timed, timeColumn } = candidate;
  const headerRow = headerOf(candidate);
  const headerLine = headerRow?.line ?? 0;
  const data = timed.filter(({ line }) => line > headerLine);
  const isNamed = headerRow?.cells.some(namesTime) === true;
  // Prose and program logs also have lines that start with a date.
  const isTable =
    (isNamed && separator !== SPACES) ||
    (data.length * 2 >= rows.filter(({ line }) => line > headerLine).length &&
      mostly(data, (cells) => cells.some((cell, column) => column !== timeColumn && isMeasurement(cell))));
  if (!isTable) return undefined;
  const timeColumns = timeColumnsOf(data, timeColumn);
  const header = alignedHeader(headerRow?.cells ?? [], data, timeColumns);
  const untimed = columnsOf(header.length).filter((column) => !timeColumns.includes(column));
  const spareColumns = untimed.filter(
    (column) =>
      (column === 0 && namesRowNumber(header[column] ?? "") && countsUp(data, column)) ||
      mostly(data, (cells) => isDate(cells[column]) && !isNumeric(cells[column]) && namesTime(header[column] ?? "")),
  );
  const others = untimed.filter((column) => !spareColumns.includes(column));
  const roles = { timeColumns, ...sensorRoles(header, data, others, timeColumns) };
  return { separator, header, headerLine, roles, spareColumns, logsOnlyChanges: header.some(namesEntity) };
}

/** An export of an empty range is still a sensor log, and can be refused for what it lacks. */
function loneHeader(head: Head, separator: string): Candidate | undefined {
  const rows = sample(head, separator);
  const cells = rows.length === 1 ? (rows[0]?.cells ?? []) : [];
  const timeColumn = cells.findIndex(namesTime);
  const isHeader = cells.length > 1 && timeColumn >= 0 && cells.every((cell) => cell.split(" ").length <= 3);
  return isHeader ? { separator, rows, timeColumn, timed: [] } : undefined;
}

/** Undefined unless the file starts as a table with a column of times. */
export function findLayout(bytes: Uint8Array, decoding: Decoding): Layout | undefined {
  const head = { bytes: bytes.subarray(0, HEAD_BYTES), decoding };
  const start = lenientDecoder(decoding.encoding)(bytes.subarray(decoding.markLength, 16));
  const stated = /^"?sep=([,;\t|])/i.exec(start)?.[1];
  const candidates = (stated ? [stated] : [...SEPARATORS, SPACES]).flatMap((mark) => candidateFor(head, mark) ?? []);
  // Almost any row splits at its spaces, so that reading must be clearly better.
  const chosen = best(candidates, ({ separator, timed }) => timed.length * (separator === SPACES ? 0.4 : 1));
  const found = chosen ?? SEPARATORS.flatMap((mark) => loneHeader(head, mark) ?? [])[0];
  return found && layoutOf(found);
}
