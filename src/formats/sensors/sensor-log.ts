import {
  byCodePoint,
  type Diagnostic,
  type Instant,
  type Parsed,
  parsed,
  unreadable,
  type WorldEvent,
} from "../../model";
import type { Episode, ReadingOptions, RecordingBatch } from "../session/recording";
import { UnusableRecording } from "../session/refusal";
import type { Source } from "../session/source";
import { findLayout } from "./layout";
import type { SensorChoices } from "./mapping";
import { readingsUnder } from "./readings";
import { Schedule } from "./schedule";
import { describeAmbiguity } from "./spelling";
import { columnName, type Survey, survey } from "./survey";
import { Faults, Table } from "./table";

const EPISODE: Episode = { number: 1, title: undefined, isTimed: true };
const SOURCE = "sensor";
const BATCH_EVENTS = 10_000;
const PREVIEW_ROWS = 20;

/** All that the page needs to show a mapping before it is used. */
export interface SensorPreview extends Survey {
  columns: string[];
  rowCount: number;
  /** The earliest rows. */
  rows: { line: number; at: Instant; cells: string[] }[];
  hasZonelessTimes: boolean;
  /** The usual time between a sensor's readings. Undefined when silence means that nothing changed. */
  periodMs: number | undefined;
  diagnostics: Diagnostic[];
}

function tableOf(bytes: Uint8Array): Table {
  const layout = findLayout(bytes);
  if (!layout) throw new UnusableRecording("the file is not a table with a column of dates or times");
  return new Table(bytes, layout);
}

export function previewSensorLog(path: string, bytes: Uint8Array, choices: SensorChoices): Parsed<SensorPreview> {
  try {
    const table = tableOf(bytes);
    const { header, logsOnlyChanges } = table.layout;
    const found = survey(table, choices);
    const faults = new Faults();
    const schedule = new Schedule(table, found, faults);
    const rows: SensorPreview["rows"] = [];
    for (const { at, raw } of schedule.inOrder()) {
      if (rows.push({ line: raw.line, at, cells: table.reader.cellsAt(raw) }) === PREVIEW_ROWS) break;
    }
    return parsed({
      ...found,
      columns: header.map((_, column) => columnName(header, column)),
      rowCount: schedule.size,
      rows,
      hasZonelessTimes: schedule.zonelessLine !== undefined,
      periodMs: (!logsOnlyChanges && schedule.periodMs) || undefined,
      diagnostics: faults.diagnostics(path),
    });
  } catch (error) {
    if (error instanceof UnusableRecording) return unreadable(error.message);
    throw error;
  }
}

function zoneNotice(file: string, line: number): Diagnostic {
  const message = "the times name no zone, and were read as UTC";
  return { severity: "info", code: "no-zone", file, line, message, fix: "Give another with --zone." };
}

/** The rows must be sorted, so the bytes are kept. Events are made from them a batch at a time. */
export async function* readSensorLog(source: Source, options: ReadingOptions): AsyncGenerator<RecordingBatch> {
  if (options.isGrowing)
    throw new UnusableRecording("a sensor log cannot be followed, since its rows are sorted by time");
  const table = tableOf(await source.readWhole("a sensor log"));
  const found = survey(table, options.sensors ?? {}, options.declaredType);
  if (found.ambiguities.length > 0) throw new UnusableRecording(found.ambiguities.map(describeAmbiguity).join("; "));
  const faults = new Faults();
  const schedule = new Schedule(table, found, faults);
  const keys = found.mapping.series.flatMap(({ key, isUsed }) => (isUsed ? key : [])).sort(byCodePoint);
  if (schedule.size === 0 || keys.length === 0) {
    const causes = faults.diagnostics(source.path).map(({ message }) => message);
    throw new UnusableRecording(["the table has no readings", ...causes].join("; "));
  }
  const readingsOf = readingsUnder(found.mapping);
  const events: WorldEvent[] = [];
  let done = 0;
  for (const { at, raw } of schedule.inOrder()) {
    for (const { series, text, value } of readingsOf(table.reader.cellsAt(raw))) {
      const { key } = series;
      if (value === undefined) faults.add("bad-value", raw.line, `"${text}" for ${key}`);
      else if (value === null) events.push({ at, type: "retract", key, source: SOURCE, raw });
      else events.push({ at, type: "observe", key, value, source: SOURCE, raw });
    }
    done++;
    if (events.length < BATCH_EVENTS) continue;
    yield { episode: EPISODE, events: events.splice(0), diagnostics: [], progress: done / schedule.size };
  }
  const diagnostics = faults.diagnostics(source.path);
  const { zonelessLine } = schedule;
  if (zonelessLine !== undefined && !options.sensors?.zone) diagnostics.push(zoneNotice(source.path, zonelessLine));
  yield { episode: EPISODE, events, diagnostics, progress: 1, table: { rows: schedule.size, keys } };
}
