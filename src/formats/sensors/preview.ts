import { type Diagnostic, type Instant, type Parsed, type ProjectFile, parsed, unreadable } from "../../model";
import { UndecodableRecording, UnusableRecording } from "../session/unusable-recording";
import type { Undecodable } from "../syntax/decoding";
import { isNoReading } from "./cells";
import { type ColumnRoles, type SensorChoices, seriesId, timeTextOf } from "./mapping";
import { scan } from "./scan";
import { tableOf } from "./sensor-log";
import { columnName, type Survey } from "./survey";
import { type Pass, readingColumnsUnder } from "./table";
import { dependsOnOrder } from "./times";

const PREVIEW_ROWS = 20;
const TIMES_SAMPLED = 1000;

/** How often a series reports. */
interface Rhythm {
  count: number;
  /** The median time between two readings. Undefined with fewer than two times. */
  intervalMs: number | undefined;
}

/** All that the page needs to show a mapping before it is used. */
export interface SensorPreview extends Survey {
  columns: string[];
  rowCount: number;
  /** The earliest rows. */
  rows: { line: number; at: Instant; cells: string[] }[];
  /** Dates such as 01/02/2024, to which a date order applies. */
  hasOrderedDates: boolean;
  hasZonelessTimes: boolean;
  /** Silence then means that nothing changed. */
  logsOnlyChanges: boolean;
  /** By `seriesId`. */
  rhythms: Map<string, Rhythm>;
  diagnostics: Diagnostic[];
}

const ascending = (a: number, b: number): number => a - b;

function medianGap(times: readonly Instant[]): number | undefined {
  const sorted = [...new Set(times)].sort(ascending);
  const gaps = sorted.slice(1).map((at, index) => at - (sorted[index] ?? at));
  return gaps.sort(ascending)[(gaps.length - 1) >> 1];
}

function finish<T>(work: Pass<T>, onProgress: (share: number) => void): T {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    onProgress(step.value);
  }
}

export type PreviewResult = Parsed<SensorPreview> & { undecodable?: Undecodable };

export function previewSensorLog(
  file: ProjectFile,
  choices: SensorChoices,
  onProgress?: (share: number) => void,
): PreviewResult {
  try {
    const table = tableOf(file);
    const { header, logsOnlyChanges } = table.layout;
    const reports = new Map<string, { count: number; times: Instant[] }>();
    const watch = (roles: ColumnRoles): ((cells: string[], sensor: string, at: Instant) => void) => {
      const columnsOf = readingColumnsUnder(roles);
      reports.clear();
      return (cells, sensor, at) => {
        for (const column of columnsOf(cells)) {
          if (isNoReading(cells[column] ?? "")) continue;
          const id = seriesId({ sensor, column });
          const seen = reports.get(id) ?? { count: 0, times: [] };
          if (seen.count++ === 0) reports.set(id, seen);
          if (seen.count <= TIMES_SAMPLED) seen.times.push(at);
        }
      };
    };
    const { survey: found, schedule } = finish(scan(table, { choices, watch }), (share) => onProgress?.(share));
    const rowAt = schedule.inOrder();
    const rows = Array.from({ length: Math.min(PREVIEW_ROWS, schedule.size) }, (_, rank) => {
      const { at, raw, part } = rowAt(rank);
      return { line: raw.line, at, cells: table.cellsAt(raw, part) };
    });
    return parsed({
      ...found,
      columns: header.map((_, column) => columnName(header, column)),
      rowCount: schedule.size,
      rows,
      hasOrderedDates: rows.some(({ cells }) => dependsOnOrder(timeTextOf(cells, found.mapping))),
      hasZonelessTimes: schedule.zonelessLine !== undefined,
      logsOnlyChanges,
      rhythms: new Map([...reports].map(([id, { count, times }]) => [id, { count, intervalMs: medianGap(times) }])),
      diagnostics: schedule.faults.diagnostics(file.path),
    });
  } catch (error) {
    if (error instanceof UndecodableRecording) return { ...unreadable(error.message), undecodable: error.undecodable };
    if (error instanceof UnusableRecording) return unreadable(error.message);
    throw error;
  }
}
