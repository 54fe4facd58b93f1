import { type Instant, LAST_INSTANT, type RawSpan } from "../../model";
import { UnusableRecording } from "../session/unusable-recording";
import type { Layout } from "./layout";
import type { Spelling } from "./mapping";
import type { Survey } from "./survey";
import { Faults } from "./table";
import { DAY_MS, readCalendarTime, readEpoch, readTime, type WrittenTime } from "./times";
import { parseZone, type Zone } from "./zone";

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

/** All that the times of a table depend on. */
type Timing = Spelling & Pick<Survey, "hasCountedTimes">;

function writtenTime(text: string, timing: Timing): WrittenTime | undefined {
  const isTime = timing.hasCountedTimes || readEpoch(text) !== undefined;
  return isTime ? readTime(text, timing) : readCalendarTime(text, timing.dateOrder);
}

const PAGE_BITS = 14;
const PAGE_ROWS = 1 << PAGE_BITS;

/** A number for each row, in pages, so that growing copies nothing. A page of zeros takes no room. */
class RowNumbers {
  readonly #pages: (Float64Array | Uint32Array | undefined)[] = [];
  readonly #Page: Float64ArrayConstructor | Uint32ArrayConstructor;

  constructor(Page: Float64ArrayConstructor | Uint32ArrayConstructor) {
    this.#Page = Page;
  }

  set(row: number, value: number): void {
    if (value === 0) return;
    const page = this.#pages[row >> PAGE_BITS] ?? new this.#Page(PAGE_ROWS);
    this.#pages[row >> PAGE_BITS] = page;
    page[row % PAGE_ROWS] = value;
  }

  get(row: number): number {
    return this.#pages[row >> PAGE_BITS]?.[row % PAGE_ROWS] ?? 0;
  }
}

/** When each row happened, and where it is. Five numbers a row, so that a long file can be sorted. */
export class Schedule {
  size = 0;
  /** The first row whose time names no zone. */
  zonelessLine: number | undefined;
  readonly faults = new Faults();
  readonly #timing: Timing;
  readonly #layout: Layout;
  readonly #zone: Zone;
  readonly #times = new RowNumbers(Float64Array);
  readonly #lines = new RowNumbers(Uint32Array);
  readonly #offsets = new RowNumbers(Uint32Array);
  readonly #lengths = new RowNumbers(Uint32Array);
  readonly #parts = new RowNumbers(Uint32Array);
  readonly #runs = new Map<string, Run>();
  #latest = Number.NEGATIVE_INFINITY;
  #isSorted = true;

  constructor(layout: Layout, timing: Timing) {
    const zone = parseZone(timing.zone);
    if (!zone.ok) throw new UnusableRecording(zone.problem);
    this.#layout = layout;
    this.#timing = timing;
    this.#zone = zone.value;
  }

  /** Takes rows in the file's order. Undefined for one whose time cannot be read. */
  add(text: string, sensor: string, cells: readonly string[], raw: RawSpan, part: number): Instant | undefined {
    const time = writtenTime(text, this.#timing);
    if (!time || time.clock > LAST_INSTANT - DAY_MS) {
      this.faults.add("bad-time", raw.line, text || cells.join(this.#layout.separator));
      return undefined;
    }
    const run = this.#runs.get(sensor);
    const at = time.offsetMs === undefined ? this.#inZone(time, text, raw, run) : time.clock - time.offsetMs;
    if (at === run?.last && !this.#layout.logsOnlyChanges) this.faults.add("repeated-time", raw.line, text);
    if (run) run.last = at;
    else this.#runs.set(sensor, { first: at, last: at });
    if (at < this.#latest) this.#isSorted = false;
    this.#latest = at;
    const row = this.size++;
    this.#times.set(row, at);
    this.#lines.set(row, raw.line);
    this.#offsets.set(row, raw.offset);
    this.#lengths.set(row, raw.length);
    this.#parts.set(row, part);
    return at;
  }

  #inZone({ clock }: WrittenTime, text: string, { line }: RawSpan, run: Run | undefined): Instant {
    this.zonelessLine ??= line;
    const instants = this.#zone(clock);
    if (instants.length > 1) this.faults.add("repeated-hour", line, text);
    return nextOf(instants, run);
  }

  /** Gives the rows by their rank, earliest first. Rows of one instant keep their order in the file. */
  inOrder(): (rank: number) => { at: Instant; raw: RawSpan; part: number } {
    const times = this.#times;
    const order = this.#isSorted
      ? undefined
      : Uint32Array.from({ length: this.size }, (_, row) => row).sort((a, b) => times.get(a) - times.get(b));
    return (rank) => {
      const row = order?.[rank] ?? rank;
      const raw = { line: this.#lines.get(row), offset: this.#offsets.get(row), length: this.#lengths.get(row) };
      return { at: times.get(row), raw, part: this.#parts.get(row) };
    };
  }
}
