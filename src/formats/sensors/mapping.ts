import type { FactSpec } from "../../model";

/** The source of every reading. */
export const SENSOR_SOURCE = "sensor";
export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];
export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
/** `days` is a spreadsheet's serial date. */
export const TIME_UNITS = ["s", "ms", "days"] as const;
type TimeUnit = (typeof TIME_UNITS)[number];
export type SeriesType = "number" | "boolean" | "text";

/** What the columns are for. They count from 0, and every column not named here holds readings. */
export interface ColumnRoles {
  /** One, or a date and a time of day. */
  timeColumns: number[];
  /** These say which sensor a row is about. A wide file has none. */
  nameColumns: number[];
  /** In a long file, the reading that takes the sensor's own name. */
  valueColumn: number | null;
}

/** How times and numbers are written. */
export interface Spelling {
  dateOrder: DateOrder;
  decimal: DecimalMark;
  /** For times that are numbers too small to be a count from 1970. */
  timeUnit: TimeUnit;
  /** For times that name no zone: a name such as `Europe/Oslo`, or an offset. */
  zone: string;
}

/** The readings of one column, or of one sensor in one column, and the fact that they become. */
export interface Series {
  /** Empty in a wide file. */
  sensor: string;
  column: number;
  key: string;
  type: SeriesType;
  /** The first that its values name. */
  unit?: string;
  isUsed: boolean;
}

export interface SensorMapping extends ColumnRoles, Spelling {
  series: Series[];
}

/** What is left out is worked out from the file. */
export type SensorChoices = Partial<SensorMapping>;

/** The type that a project gives a key, which wins over the one that the values suggest. */
export type DeclaredType = (key: string) => FactSpec["type"] | undefined;

/** Something that the file leaves open, with the first value that shows it. */
export interface Ambiguity {
  setting: "dateOrder" | "decimal" | "timeUnit";
  line: number;
  text: string;
  /** Each possible answer, and what the value would then mean. */
  answers: { choice: string; meaning: string }[];
}

export const seriesId = ({ sensor, column }: Pick<Series, "sensor" | "column">): string => `${column} ${sensor}`;

export const timeTextOf = (cells: readonly string[], { timeColumns }: { timeColumns: readonly number[] }): string =>
  timeColumns.length === 1
    ? (cells[timeColumns[0] ?? 0] ?? "")
    : timeColumns.map((column) => cells[column] ?? "").join(" ");
