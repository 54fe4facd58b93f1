import { type Instant, LAST_INSTANT, type RawSpan } from "../../model";
import { UnusableRecording } from "../session/refusal";
import type { Survey } from "./survey";
import { type Faults, sensorOf, type Table, timeTextOf } from "./table";
import { readCalendarTime, readEpoch, readTime, type WrittenTime } from "./times";
import { parseZone } from "./zone";

const GAPS_SAMPLED = 1000;

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

function writtenTime(text: string, { mapping, hasCountedTimes }: Survey): WrittenTime | undefined {
  const isTime = hasCountedTimes || readEpoch(text) !== undefined;
  return isTime ? readTime(text, mapping) : readCalendarTime(text, mapping.dateOrder);
}

/** When each row happened, and where it is. Four numbers a row, so that a long file can be sorted. */
export class Schedule {
  /** The first row whose time names no zone. */
  zonelessLine: number | undefined;
  readonly #times: Instant[] = [];
  readonly #places: number[] = [];
  readonly #bySensor = new Map<string, { last: Instant; gaps: number[] }>();

  constructor(table: Table, survey: Survey, faults: Faults) {
    const zone = parseZone(survey.mapping.zone);
    if (!zone.ok) throw new UnusableRecording(zone.problem);
    for (const { cells, raw } of table.rows(survey.mapping, faults)) {
      const text = timeTextOf(cells, survey.mapping);
      const time = writtenTime(text, survey);
      if (!time || time.clock > LAST_INSTANT - 86_400_000) {
        faults.add("bad-time", raw.line, text || cells.join(table.layout.separator));
        continue;
      }
      if (time.offsetMs === undefined) this.zonelessLine ??= raw.line;
      const instants = time.offsetMs === undefined ? zone.value(time.clock) : [time.clock - time.offsetMs];
      if (instants.length > 1) faults.add("repeated-hour", raw.line, text);
      const isRepeat = this.#add(sensorOf(cells, survey.mapping), instants, raw);
      if (isRepeat && !table.layout.logsOnlyChanges) faults.add("repeated-time", raw.line, text);
    }
  }

  get size(): number {
    return this.#times.length;
  }

  /** The usual time between two rows of the slowest sensor; 0 when none has two. */
  get periodMs(): number {
    return [...this.#bySensor.values()].reduce((longest, { gaps }) => Math.max(longest, median(gaps)), 0);
  }

  /** Earliest first. Rows of one instant keep their order in the file. */
  *inOrder(): Generator<{ at: Instant; raw: RawSpan }> {
    const times = this.#times;
    const order = Array.from(times.keys()).sort((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
    for (const index of order) {
      const [line = 0, offset = 0, length = 0] = this.#places.slice(index * 3, index * 3 + 3);
      yield { at: times[index] ?? 0, raw: { line, offset, length } };
    }
  }

  /** True when the sensor's previous row has the same time. */
  #add(sensor: string, instants: readonly Instant[], { line, offset, length }: RawSpan): boolean {
    const before = this.#bySensor.get(sensor);
    const at = instants.find((instant) => !before || instant > before.last) ?? instants.at(-1) ?? 0;
    this.#times.push(at);
    this.#places.push(line, offset, length);
    const gaps = before?.gaps ?? [];
    if (before && at !== before.last && gaps.length < GAPS_SAMPLED) gaps.push(Math.abs(at - before.last));
    this.#bySensor.set(sensor, { last: at, gaps });
    return at === before?.last;
  }
}
