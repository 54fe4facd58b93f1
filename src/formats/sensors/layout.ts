import { type Decoding, lenientDecoder } from "../syntax/decoding";
import { isMeasurement } from "./cells";
import { namesAttribute, namesEntity, namesRowNumber, namesSensor, namesTime } from "./column-names";
import { type ColumnRoles, DATE_ORDERS } from "./mapping";
import { readNumber } from "./numbers";
import { INFLUX_SPARES, isInflux, sensorRoles } from "./roles";
import { SPACES } from "./rows";
import { columnsOf, isComment, mostly, rowsAtChanges, type Sampled, sample, type TableFile, widthOf } from "./sample";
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
  /** In a long file, the columns besides the value that hold readings. */
  attributeColumns: number[];
  /** Set when the file has a row for each sensor and a column for each time. The other fields then describe it turned. */
  timesAcross?: { times: string[]; firstColumn: number };
}

/** The first rows, cut at one of the possible separators. */
interface Cut {
  separator: string;
  rows: Sampled[];
}

interface Candidate extends Cut {
  timeColumn: number;
  timed: Sampled[];
}

const SEPARATORS = [",", ";", "\t", "|", "，"];
const LONG_HEADER_CELLS = 200;
const LONGEST_NAME = 300;

/** With a tab in it, a cell is two: the time, and a number that would pass for its offset. */
const isDate = (cell = ""): boolean =>
  !cell.includes("\t") && readEpoch(cell) === undefined && DATE_ORDERS.some((order) => readCalendarTime(cell, order));
const isNumeric = (cell = ""): boolean => readEpoch(cell) !== undefined || readNumber(cell) !== undefined;
/** The first of those that score highest. */
function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((most, next) => Math.max(most, next), 0))];
}

/** A number is a time only under a name that says so, or as a count from 1970 at the start of a row. */
function candidateFor({ separator, rows }: Cut): Candidate | undefined {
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
  const isNamed = (row: Sampled): boolean => filled(row) > 1 && row.cells.some(namesTime) && !row.cells.some(isDate);
  const all = rows.filter(({ line }) => !timedLines.has(line) && line < (timed.at(-1)?.line ?? Infinity));
  // A comment is the header only if none follows it.
  const plain =
    all.findLast((row) => !isComment(row) && isNamed(row)) ??
    (all.some(isNamed) ? undefined : all.findLast((row) => !isComment(row) && filled(row) > 1));
  const untimed = all.filter((row) => !isComment(row) || row.line > (plain?.line ?? 0));
  const named = untimed.filter(isNamed);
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

function layoutOf(file: TableFile, candidate: Candidate): Layout | undefined {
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
  const names = headerRow?.cells ?? [];
  const timeColumns = isInflux(names) ? [names.indexOf("_time")] : timeColumnsOf(data, timeColumn);
  const header = alignedHeader(names, data, timeColumns);
  const untimed = columnsOf(header.length).filter((column) => !timeColumns.includes(column));
  const spareColumns = untimed.filter(
    (column) =>
      (isInflux(header) && INFLUX_SPARES.includes(header[column] ?? "")) ||
      (column === 0 && namesRowNumber(header[column] ?? "") && countsUp(data, column)) ||
      mostly(data, (cells) => isDate(cells[column]) && !isNumeric(cells[column]) && namesTime(header[column] ?? "")),
  );
  const others = untimed.filter((column) => !spareColumns.includes(column));
  const logsOnlyChanges = header.some(namesEntity);
  const last = data.at(-1);
  const steady = others.filter((column) => {
    const word = last?.cells[column];
    const mayName = word && (!isMeasurement(word) || isInflux(header) || namesSensor(header[column] ?? ""));
    return mayName && !logsOnlyChanges && data.every(({ cells }) => cells[column] === word);
  });
  const isData = (cells: string[]): boolean => isDate(cells[timeColumn]) || isNumeric(cells[timeColumn]);
  const later = last && steady.length > 0 ? rowsAtChanges(file, separator, last, steady, isData) : [];
  const roles = { timeColumns, ...sensorRoles(header, [...data, ...later], others, timeColumns) };
  if (isInflux(header) && !roles.nameColumns.includes(header.indexOf("_measurement")))
    spareColumns.push(header.indexOf("_measurement"));
  const attributeColumns = logsOnlyChanges ? others.filter((column) => namesAttribute(header[column] ?? "")) : [];
  return { separator, header, headerLine, roles, spareColumns, logsOnlyChanges, attributeColumns };
}

/** Home Assistant's energy download is such a table: its header is the only row with dates, and ends in them. */
function turnedLayout({ separator, rows }: Cut): Layout | undefined {
  const isTime = (cell: string): boolean => isDate(cell) && !isNumeric(cell);
  const headerRow = rows.find(({ cells }) => cells.length > 1 && isTime(cells.at(-1) ?? ""));
  if (!headerRow || separator === SPACES) return undefined;
  const { cells: times, line: headerLine } = headerRow;
  const firstColumn = times.findIndex(isTime);
  const below = rows.filter(({ line, cells }) => line > headerLine && cells.join() !== times.join());
  const isTurned =
    firstColumn > 0 &&
    (times.length - firstColumn > 1 || times.some(namesEntity)) &&
    times.slice(firstColumn).every(isTime) &&
    below.some(({ cells }) => cells.slice(firstColumn).some(isMeasurement)) &&
    !below.some(({ cells }) => cells.some(isTime) || readEpoch(cells[0] ?? "") !== undefined);
  if (!isTurned) return undefined;
  return {
    separator,
    header: ["time", "sensor", "value"],
    headerLine,
    roles: { timeColumns: [0], nameColumns: [1], valueColumn: 2 },
    spareColumns: [],
    logsOnlyChanges: false,
    attributeColumns: [],
    timesAcross: { times, firstColumn },
  };
}

/** An export of an empty range is still a sensor log, and can be refused for what it lacks. */
function loneHeader({ separator, rows }: Cut): Candidate | undefined {
  const cells = rows.length === 1 ? (rows[0]?.cells ?? []) : [];
  const timeColumn = cells.findIndex(namesTime);
  const isHeader = cells.length > 1 && timeColumn >= 0 && cells.every((cell) => cell.split(" ").length <= 3);
  return isHeader ? { separator, rows, timeColumn, timed: [] } : undefined;
}

function cutsOf(file: TableFile): Cut[] {
  const { bytes, decoding } = file;
  const start = lenientDecoder(decoding.encoding)(bytes.subarray(decoding.markLength, 16));
  const stated = /^"?sep=([,;\t|])/i.exec(start)?.[1];
  return (stated ? [stated] : [...SEPARATORS, SPACES]).map((separator) => ({
    separator,
    rows: sample(file, separator),
  }));
}

/** Undefined unless the file starts as a table with a column, or a header, of times. */
export function findLayout(bytes: Uint8Array, decoding: Decoding): Layout | undefined {
  const file = { bytes, decoding };
  const cuts = cutsOf(file);
  const [turned] = cuts.flatMap((cut) => turnedLayout(cut) ?? []);
  if (turned) return turned;
  const candidates = cuts.flatMap((cut) => candidateFor(cut) ?? []);
  // Almost any row splits at its spaces, so that reading must be clearly better.
  const chosen = best(candidates, ({ separator, timed }) => timed.length * (separator === SPACES ? 0.4 : 1));
  const found = chosen ?? cuts.flatMap((cut) => (cut.separator === SPACES ? [] : (loneHeader(cut) ?? [])))[0];
  return found && layoutOf(file, found);
}

/** By the start of a file. A header may be longer than that, and only the whole file then tells. */
export const mayBeSensorLog = (head: Uint8Array, decoding: Decoding): boolean =>
  findLayout(head, decoding) !== undefined ||
  cutsOf({ bytes: head, decoding }).some(({ separator, rows }) => {
    const names = separator === SPACES ? [] : (rows.at(-1)?.cells ?? []);
    return (
      names.length > LONG_HEADER_CELLS && names.every((name) => name.length < LONGEST_NAME) && !names.some(isNumeric)
    );
  });
