import { figure } from "../../model";
import { UnusableRecording } from "../session/unusable-recording";
import { isBooleanWord, isNoReading } from "./cells";
import { keyFor } from "./column-names";
import type { Layout } from "./layout";
import {
  type Ambiguity,
  type ColumnRoles,
  type DeclaredType,
  type SensorChoices,
  type SensorMapping,
  type Series,
  type SeriesType,
  seriesId,
  timeTextOf,
} from "./mapping";
import { SpellingEvidence } from "./spelling";
import { Faults, type Pass, readingColumnsOf, sensorOf, type Table } from "./table";
import { readQuantity } from "./units";

const MOST_SERIES = 20_000;

/** What a pass over the whole file finds. The mapping is only a proposal while any ambiguity is open. */
export interface Survey {
  mapping: SensorMapping;
  ambiguities: Ambiguity[];
  hasCountedTimes: boolean;
}

type Seen = Pick<Series, "sensor" | "column" | "unit"> & Record<SeriesType, number>;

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
    .sort((a, b) => a.column - b.column)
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
    evidence.addNumber(quantity.number, cell, line);
  } else if (isBooleanWord(cell)) seen.boolean++;
  else if (!isNoReading(cell)) seen.text++;
}

export function* survey(table: Table, choices: SensorChoices, declared?: DeclaredType): Pass<Survey> {
  const { layout } = table;
  const { timeColumns, nameColumns, valueColumn } = { ...layout.roles, ...choices };
  const roles = { timeColumns, nameColumns, valueColumn };
  const evidence = new SpellingEvidence();
  const seen = new Map<string, Seen>();
  yield* table.eachRow(roles, new Faults(), (cells, raw) => {
    if (!evidence.addTime(timeTextOf(cells, roles), raw.line)) return;
    const sensor = sensorOf(cells, roles);
    for (const column of readingColumnsOf(cells, roles)) {
      const id = seriesId({ sensor, column });
      let counts = seen.get(id);
      if (!counts) {
        counts = { sensor, column, number: 0, boolean: 0, text: 0 };
        seen.set(id, counts);
      }
      count(counts, cells[column] ?? "", raw.line, evidence);
    }
    if (seen.size > MOST_SERIES) {
      throw new UnusableRecording(
        `by line ${raw.line} the file has more than the limit of ${figure(MOST_SERIES)} sensors`,
      );
    }
  });
  const decimal = choices.decimal ?? (layout.logsOnlyChanges && layout.separator === "," ? "point" : undefined);
  const { spelling, ambiguities } = evidence.settle({ ...choices, decimal }, layout.separator);
  const series = choices.series ?? proposeSeries([...seen.values()], layout, roles, declared);
  return { mapping: { ...roles, ...spelling, series }, ambiguities, hasCountedTimes: evidence.hasCountedTimes };
}
