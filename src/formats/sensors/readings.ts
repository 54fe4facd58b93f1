import type { Value } from "../../model";
import { isNoReading, readValue } from "./cells";
import { type SensorMapping, type Series, seriesId } from "./mapping";
import { readingColumnsOf, sensorOf } from "./table";

export interface CellReading {
  series: Series;
  text: string;
  /** Null when the sensor had no reading, and undefined when the text is not of the series' type. */
  value: Value | null | undefined;
}

/** Gives a function from a row's cells to what they say of the series in use. */
export function readingsUnder(mapping: SensorMapping): (cells: readonly string[]) => CellReading[] {
  const used = new Map(mapping.series.filter(({ isUsed }) => isUsed).map((series) => [seriesId(series), series]));
  return (cells) => {
    const sensor = sensorOf(cells, mapping);
    const readings: CellReading[] = [];
    for (const column of readingColumnsOf(cells, mapping)) {
      const series = used.get(seriesId({ sensor, column }));
      if (!series) continue;
      const text = cells[column] ?? "";
      readings.push({ series, text, value: isNoReading(text) ? null : readValue(text, series, mapping.decimal) });
    }
    return readings;
  };
}
