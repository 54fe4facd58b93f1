// One pass over a table finds both its mapping and its times, by supposing that it spells times as its first rows do.
import { figure, type Instant, LIMITS } from "../../model";
import { UnusableRecording } from "../session/unusable-recording";
import { type DeclaredType, type SensorChoices, timeTextOf } from "./mapping";
import { Schedule } from "./schedule";
import { type Survey, Surveyor } from "./survey";
import { Faults, type Pass, sensorOf, type Table } from "./table";

const OPENING_BYTES = 1 << 16;
const READINGS_BETWEEN_CHECKS = 100_000;

interface ScanOptions {
  choices: SensorChoices;
  declared?: DeclaredType;
  /** Refuses the file as soon as the series in use are sure to give too many events. */
  isLimited?: boolean;
  /** Called at the start of each pass. What it gives sees each row that has a time, in the file's order. */
  watch?(roles: Surveyor["roles"]): (cells: string[], sensor: string, at: Instant) => void;
}

interface Scan {
  survey: Survey;
  schedule: Schedule;
}

function* surveyOpening(table: Table, { choices, declared }: ScanOptions): Pass<Survey> {
  const surveyor = new Surveyor(table.layout, choices, declared);
  const { roles } = surveyor;
  yield* table.eachRow(
    roles,
    new Faults(),
    (cells, { line }) => void surveyor.add(timeTextOf(cells, roles), sensorOf(cells, roles), cells, line),
    OPENING_BYTES,
  );
  return surveyor.result();
}

function* scanAs(supposed: Survey, table: Table, { choices, declared, isLimited, watch }: ScanOptions): Pass<Scan> {
  const surveyor = new Surveyor(table.layout, choices, declared);
  const schedule = new Schedule(table.layout, { ...supposed.mapping, hasCountedTimes: supposed.hasCountedTimes });
  const { roles } = surveyor;
  const visit = watch?.(roles);
  const limit = LIMITS.sessionEvents;
  let [readings, untimed, lastLine] = [0, 0, 0];
  let nextCheck = isLimited ? limit : Number.POSITIVE_INFINITY;
  const checkLimit = (): void => {
    const room = limit - (surveyor.leastEvents() - untimed);
    nextCheck = readings + Math.max(room, READINGS_BETWEEN_CHECKS);
    if (room >= 0) return;
    throw new UnusableRecording(
      `by line ${lastLine} the session has more than the limit of ${figure(limit)} events, one for each reading. Split the file, or leave out some sensors`,
    );
  };
  yield* table.eachRow(roles, schedule.faults, (cells, raw, part) => {
    const time = timeTextOf(cells, roles);
    const sensor = sensorOf(cells, roles);
    const count = surveyor.add(time, sensor, cells, raw.line);
    const at = schedule.add(time, sensor, cells, raw, part);
    if (at === undefined) untimed += count;
    else visit?.(cells, sensor, at);
    readings += count;
    lastLine = raw.line;
    if (readings > nextCheck) checkLimit();
  });
  if (isLimited && readings > limit) checkLimit();
  return { survey: surveyor.result(), schedule };
}

/** The decimal mark matters to a time only where that is a count. */
const isTimedAlike = (a: Survey, b: Survey): boolean =>
  a.hasCountedTimes === b.hasCountedTimes &&
  a.mapping.dateOrder === b.mapping.dateOrder &&
  (!a.hasCountedTimes || a.mapping.decimal === b.mapping.decimal);

/** Leaves room for a second pass, so that progress never goes back. */
const FIRST_SHARE = 0.8;

function* within<T>(from: number, to: number, work: Pass<T>): Pass<T> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    yield from + step.value * (to - from);
  }
}

/** Reads the table a second time only if its later rows prove the first ones misleading. */
export function* scan(table: Table, options: ScanOptions): Pass<Scan> {
  const supposed = yield* surveyOpening(table, options);
  const first = yield* within(0, FIRST_SHARE, scanAs(supposed, table, options));
  if (isTimedAlike(supposed, first.survey)) return first;
  return yield* within(FIRST_SHARE, 1, scanAs(first.survey, table, options));
}
