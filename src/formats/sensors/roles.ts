import { isMeasurement } from "./cells";
import { namesEntity, namesSensor, namesValue } from "./column-names";
import { holdsDevices } from "./devices";
import { type ColumnRoles, DATE_ORDERS, timeTextOf } from "./mapping";
import { mostly, type Sampled } from "./sample";
import { readTime } from "./times";

/** InfluxDB's names for the columns that describe a query and its series, and hold no readings. */
export const INFLUX_SPARES = ["", "result", "table", "_start", "_stop"];

export const isInflux = (header: readonly string[]): boolean =>
  header.includes("_time") && ["_field", "_value", "_measurement", "table"].some((name) => header.includes(name));

/** Good enough to compare rows by, before the file's spelling is known. */
const clockOf = (text: string): number =>
  DATE_ORDERS.map((dateOrder) => readTime(text, { dateOrder, decimal: "point", timeUnit: "s" })).find(Boolean)?.clock ??
  0;

/** `others` are the columns that are neither times nor spare. */
export function sensorRoles(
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
  if (isInflux(header)) {
    const [field = -1, value = -1, table = -1] = ["_field", "_value", "table"].map((name) => header.indexOf(name));
    const tags = others.filter((column) => column !== field && column !== value && distinct([column]) > 1);
    // A pivoted table has a column for each field.
    const series = tags.filter(
      (column) => value >= 0 || (isWords(column) && distinct([column, table]) === distinct([table])),
    );
    return { nameColumns: field < 0 ? series : [...series, field], valueColumn: field < 0 || value < 0 ? null : value };
  }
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
  if (name !== undefined && value !== undefined && looksLong && isWords(name))
    return { nameColumns: [name], valueColumn: value };
  const rows = data.map(({ cells }) => cells);
  const times = rows.map((cells) => clockOf(timeTextOf(cells, { timeColumns })));
  const measured = others.filter((column) => !isWords(column) && !isEmpty(column));
  const device = others.find((column) => holdsDevices(header[column] ?? "", rows, column, times, measured));
  if (device === undefined) return { nameColumns: [], valueColumn: null };
  return {
    nameColumns: [device],
    valueColumn: measured.every((column) => column === valueColumn) ? valueColumn : null,
  };
}
