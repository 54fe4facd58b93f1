import { type Instant, LAST_INSTANT, type RawSpan } from "../../model";
import { UnusableRecording } from "../session/unusable-recording";
import { timeTextOf } from "./mapping";
import type { Survey } from "./survey";
import { type Faults, type Pass, sensorOf, type Table } from "./table";
import { DAY_MS, readCalendarTime, readEpoch, readTime, type WrittenTime } from "./times";
import { parseZone } from "./zone";

/** The times of a sensor's first row, and of its latest so far. */
interface Run {
  first: Instant;
  last: Instant;
}

/** Of the two instants of a repeated hour, the one that follows on from the sensor's rows, newest first or last. */
function nextOf([earlier = 0, later = earlier]: readonly Instant[], run: Run | undefined): Instant {
  if (!run) return earlier;
  if (run.first > later) return later < run.last ? later : earlier;
  return earlier > run.last ? earlier : later;
}

function writtenTime(text: string, { mapping, hasCountedTimes }: Survey): WrittenTime | undefined {
  const isTime = hasCountedTimes || readEpoch(text) !== undefined;
  return isTime ? readTime(text, mapping) : readCalendarTime(text, mapping.dateOrder);
}

/** When each row happened, and where it is. Five numbers a row, so that a long file can be sorted. */
export class Schedule {
  /** The first row whose time names no zone. */
  zonelessLine: number | undefined;
  readonly #times: Instant[] = [];
  readonly #places: number[] = [];
  readonly #runs = new Map<string, Run>();

  /** `visit` sees each row that has a time, in the file's order. */
  *fill(table: Table, survey: Survey, faults: Faults, visit?: (cells: string[], at: Instant) => void): Pass<void> {
    const zone = parseZone(survey.mapping.zone);
    if (!zone.ok) throw new UnusableRecording(zone.problem);
    yield* table.eachRow(survey.mapping, faults, (cells, raw, part) => {
      const text = timeTextOf(cells, survey.mapping);
      const time = writtenTime(text, survey);
      if (!time || time.clock > LAST_INSTANT - DAY_MS) {
        faults.add("bad-time", raw.line, text || cells.join(table.layout.separator));
        return;
      }
      if (time.offsetMs === undefined) this.zonelessLine ??= raw.line;
      const instants = time.offsetMs === undefined ? zone.value(time.clock) : [time.clock - time.offsetMs];
      if (instants.length > 1) faults.add("repeated-hour", raw.line, text);
      const sensor = sensorOf(cells, survey.mapping);
      const run = this.#runs.get(sensor);
      const at = nextOf(instants, run);
      if (at === run?.last && !table.layout.logsOnlyChanges) faults.add("repeated-time", raw.line, text);
      this.#runs.set(sensor, { first: run?.first ?? at, last: at });
      this.#times.push(at);
      this.#places.push(raw.line, raw.offset, raw.length, part);
      visit?.(cells, at);
    });
  }

  get size(): number {
    return this.#times.length;
  }

  /** Earliest first. Rows of one instant keep their order in the file. */
  *inOrder(): Generator<{ at: Instant; raw: RawSpan; part: number }> {
    const times = this.#times;
    const order = Array.from(times.keys()).sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
    for (const index of order) {
      const place = (field: number): number => this.#places[index * 4 + field] ?? 0;
      yield { at: times[index] ?? 0, raw: { line: place(0), offset: place(1), length: place(2) }, part: place(3) };
    }
  }
}
