import { figure } from "../../model";
import { UnusableRecording } from "../session/unusable-recording";
import { isBooleanWord, isNoReading } from "./cells";
import { keyFor } from "./column-names";
import type { Layout } from "./layout";
import type { Ambiguity, ColumnRoles, DeclaredType, SensorChoices, SensorMapping, Series, SeriesType } from "./mapping";
import { SpellingEvidence } from "./spelling";
import { readingColumnsUnder } from "./table";
import { readQuantity } from "./units";

const MOST_SERIES = 20_000;

/** What a pass over the whole file finds. The mapping is only a proposal while any ambiguity is open. */
export interface Survey {
  mapping: SensorMapping;
  ambiguities: Ambiguity[];
  hasCountedTimes: boolean;
}

type Seen = Pick<Series, "sensor" | "column" | "unit"> & Record<SeriesType | "otherUnit" | "none", number>;

/** A few stray words leave a column numeric. But `off` among other words is one of several modes. */
function typeOf({ number, boolean, text }: Seen): SeriesType {
  if (number > 0 && number >= boolean + text) return "number";
  return boolean > 0 && number + text === 0 ? "boolean" : "text";
}

export const columnName = (header: readonly string[], column: number): string =>
  header[column] || `column ${column + 1}`;

function proposeSeries(seen: Seen[], layout: Layout, roles: ColumnRoles, declared?: DeclaredType): Series[] {
  const taken = new Set<string>();
  return seen
    .toSorted((a, b) => a.column - b.column)
    .map((counts) => {
      const { sensor, column, unit } = counts;
      const isValue = column === roles.valueColumn;
      const parts = [sensor, isValue ? "" : columnName(layout.header, column)].map(keyFor);
      const wanted = parts.filter(Boolean).join(".") || `column_${column + 1}`;
      let key = wanted;
      for (let number = 2; taken.has(key); number++) key = `${wanted}_${number}`;
      taken.add(key);
      const stated = declared?.(key) ?? "any";
      const found = typeOf(counts);
      const listed = stated === "list" && found === "boolean" ? "text" : found;
      const type = stated === "any" || stated === "list" || stated === "record" ? listed : stated;
      const isUsed =
        roles.valueColumn === null
          ? !layout.spareColumns.includes(column)
          : isValue || layout.attributeColumns.includes(column);
      return { sensor, column, key, type, unit, isUsed };
    });
}

function count(seen: Seen, cell: string, line: number, evidence: SpellingEvidence): void {
  const quantity = readQuantity(cell);
  if (quantity) {
    seen.number++;
    seen.unit ??= quantity.unit;
    if (quantity.unit !== undefined && quantity.unit !== seen.unit) seen.otherUnit++;
    evidence.addNumber(quantity.number, cell, line);
  } else if (isBooleanWord(cell)) seen.boolean++;
  else if (isNoReading(cell)) seen.none++;
  else seen.text++;
}

/** The fewest events that a series will give, whatever the rest of the file holds. */
function leastEvents({ number, otherUnit, boolean, text, none }: Seen, type: SeriesType): number {
  return (
    none +
    (type === "number"
      ? number - otherUnit
      : type === "boolean"
        ? boolean
        : Math.max(number - otherUnit, boolean + text))
  );
}

/** Works out a mapping from the rows that it is given. */
export class Surveyor {
  readonly roles: ColumnRoles;
  readonly #layout: Layout;
  readonly #choices: SensorChoices;
  readonly #declared: DeclaredType | undefined;
  readonly #columnsOf: (cells: readonly string[]) => number[];
  readonly #evidence = new SpellingEvidence();
  readonly #seen: Seen[] = [];
  /** By sensor, then by column. */
  readonly #bySensor = new Map<string, Seen[]>();

  constructor(layout: Layout, choices: SensorChoices, declared?: DeclaredType) {
    const { timeColumns, nameColumns, valueColumn } = { ...layout.roles, ...choices };
    this.roles = { timeColumns, nameColumns, valueColumn };
    this.#layout = layout;
    this.#choices = choices;
    this.#declared = declared;
    this.#columnsOf = readingColumnsUnder(this.roles);
  }

  /** Gives the number of the row's readings. */
  add(time: string, sensor: string, cells: readonly string[], line: number): number {
    if (!this.#evidence.addTime(time, line)) return 0;
    let byColumn = this.#bySensor.get(sensor);
    const columns = this.#columnsOf(cells);
    for (const column of columns) {
      let counts = byColumn?.[column];
      if (!counts) {
        counts = { sensor, column, unit: undefined, number: 0, boolean: 0, text: 0, otherUnit: 0, none: 0 };
        byColumn ??= [];
        byColumn[column] = counts;
        this.#bySensor.set(sensor, byColumn);
        this.#seen.push(counts);
      }
      count(counts, cells[column] ?? "", line, this.#evidence);
    }
    if (this.#seen.length > MOST_SERIES)
      throw new UnusableRecording(`by line ${line} the file has more than the limit of ${figure(MOST_SERIES)} sensors`);
    return columns.length;
  }

  /** The fewest events that the rows so far will give, if all their times can be read. */
  leastEvents(): number {
    return this.#series().reduce((sum, { sensor, column, type, isUsed }) => {
      const seen = this.#bySensor.get(sensor)?.[column];
      return seen && isUsed ? sum + leastEvents(seen, type) : sum;
    }, 0);
  }

  result(): Survey {
    const { logsOnlyChanges, separator } = this.#layout;
    const decimal = this.#choices.decimal ?? (logsOnlyChanges && separator === "," ? "point" : undefined);
    const { spelling, ambiguities } = this.#evidence.settle({ ...this.#choices, decimal }, separator);
    const { hasCountedTimes } = this.#evidence;
    return { mapping: { ...this.roles, ...spelling, series: this.#series() }, ambiguities, hasCountedTimes };
  }

  #series(): Series[] {
    return this.#choices.series ?? proposeSeries(this.#seen, this.#layout, this.roles, this.#declared);
  }
}
