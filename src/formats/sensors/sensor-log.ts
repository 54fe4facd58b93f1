import { byCodePoint, type Diagnostic, type ProjectFile, type WorldEvent } from "../../model";
import { ONLY_EPISODE, type RecordingBatch, type RecordingOptions } from "../session/recording";
import { checkDecodes, type Source } from "../session/source";
import { UnusableRecording } from "../session/unusable-recording";
import { decodingOf } from "../syntax/decoding";
import { findLayout } from "./layout";
import { SENSOR_SOURCE, type Series } from "./mapping";
import { readingsUnder } from "./readings";
import { scan } from "./scan";
import { describeAmbiguity } from "./spelling";
import { type Pass, Table } from "./table";
import { readQuantity } from "./units";

const BATCH_EVENTS = 10_000;

export function tableOf({ path, bytes, encoding }: ProjectFile): Table {
  const decoding = decodingOf(bytes, encoding);
  const damagedLine = checkDecodes(path, bytes, decoding);
  const layout = findLayout(bytes, decoding);
  if (!layout) throw new UnusableRecording("the file is not a table with a column of dates or times");
  return new Table(bytes, decoding, layout, damagedLine);
}

/** A file is read twice: for its spelling and its times, and for its readings. */
const progressIn = (pass: number, share: number): number => (pass + share) / 2;

/** Empty batches let the caller show progress, and give up. */
function* reporting<T>(work: Pass<T>): Generator<RecordingBatch, T> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield { episode: ONLY_EPISODE, events: [], diagnostics: [], progress: progressIn(0, step.value) };
  }
}

const faultOf = (text: string, { type }: Series): "other-unit" | "bad-value" =>
  type === "number" && readQuantity(text) ? "other-unit" : "bad-value";

function zoneNotice(file: string, line: number): Diagnostic {
  const message = "the times name no zone, and were read as UTC";
  return { severity: "info", code: "no-zone", file, line, message, fix: "Give another with --zone." };
}

/** The rows must be sorted, so the bytes are kept. Events are made from them a batch at a time. */
export async function* readSensorLog(source: Source, options: RecordingOptions): AsyncGenerator<RecordingBatch> {
  if (options.isGrowing)
    throw new UnusableRecording("a sensor log cannot be followed, since its rows are sorted by time");
  const bytes = await source.readWhole("a sensor log");
  const table = tableOf({ path: source.path, bytes, encoding: options.encoding });
  const scanning = scan(table, { choices: options.sensors ?? {}, declared: options.declaredType, isLimited: true });
  const { survey: found, schedule } = yield* reporting(scanning);
  if (found.ambiguities.length > 0) throw new UnusableRecording(found.ambiguities.map(describeAmbiguity).join("; "));
  const { faults } = schedule;
  const keys = found.mapping.series.flatMap(({ key, isUsed }) => (isUsed ? key : [])).sort(byCodePoint);
  if (schedule.size === 0 || keys.length === 0) {
    const lack = schedule.size === 0 ? "no row has a time that can be read" : "no column holds values";
    const causes = faults.diagnostics(source.path).map(({ message }) => message);
    throw new UnusableRecording([`the table has no readings: ${lack}`, ...causes].join("; "));
  }
  const [readingsOf, rowAt] = [readingsUnder(found.mapping), schedule.inOrder()];
  let done = 0;
  const nextEvents = (): WorldEvent[] => {
    const events: WorldEvent[] = [];
    while (done < schedule.size && events.length < BATCH_EVENTS) {
      const { at, raw, part } = rowAt(done++);
      for (const { series, text, value } of readingsOf(table.cellsAt(raw, part))) {
        const { key } = series;
        if (value === undefined) faults.add(faultOf(text, series), raw.line, `"${text}" for ${key}`);
        else if (value === null) events.push({ at, type: "retract", key, source: SENSOR_SOURCE, raw });
        else events.push({ at, type: "observe", key, value, source: SENSOR_SOURCE, raw });
      }
    }
    return events;
  };
  let events = nextEvents();
  for (; done < schedule.size; events = nextEvents())
    yield { episode: ONLY_EPISODE, events, diagnostics: [], progress: progressIn(1, done / schedule.size) };
  const diagnostics = faults.diagnostics(source.path);
  const { zonelessLine } = schedule;
  if (zonelessLine !== undefined && !options.sensors?.zone) diagnostics.push(zoneNotice(source.path, zonelessLine));
  yield { episode: ONLY_EPISODE, events, diagnostics, progress: 1, table: { rows: schedule.size, keys } };
}
