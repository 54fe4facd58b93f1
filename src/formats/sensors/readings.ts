import type { Value } from "../../model";
import { isNoReading, readValue } from "./cells";
import type { SensorMapping, Series } from "./mapping";
import { readingColumnsUnder, sensorOf } from "./table";

export interface CellReading {
  series: Series;
  text: string;
  /** Null when the sensor had no reading, and undefined when the text is not of the series' type. */
  value: Value | null | undefined;
}

/** Gives a function from a row's cells to what they say of the series in use. */
export function readingsUnder(mapping: SensorMapping): (cells: readonly string[]) => CellReading[] {
  const used = new Map<string, Series[]>();
  for (const series of mapping.series.filter(({ isUsed }) => isUsed)) {
    const byColumn = used.get(series.sensor) ?? [];
    byColumn[series.column] = series;
    used.set(series.sensor, byColumn);
  }
  const columnsOf = readingColumnsUnder(mapping);
  return (cells) => {
    const byColumn = used.get(sensorOf(cells, mapping));
    const readings: CellReading[] = [];
    for (const column of columnsOf(cells)) {
      const series = byColumn?.[column];
      if (!series) continue;
      const text = cells[column] ?? "";
      readings.push({ series, text, value: isNoReading(text) ? null : readValue(text, series, mapping.decimal) });
    }
    return readings;
  };
}
