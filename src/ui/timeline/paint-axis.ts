import { type Axis, placeOfTime, timeOfPlace } from "../../analysis";
import { figure, formatAge } from "../../model";
import { formatClock, formatDayAndClock } from "../widgets/wording";
import { AXIS_HEIGHT, type Brush } from "./brush";

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
const TIME_STEPS = [
  ...[5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];
const TICK_GAP = 76;
/** Narrower folds come in crowds, whose tears would look like the hatching of a stale fact. */
const NARROWEST_TEAR = 12;

function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return ([1, 2, 5].find((count) => count * power >= least) ?? 10) * power;
}

function labelOfTime(time: number, step: number): string {
  const clock = formatClock(time);
  if (step < SECOND) return `${clock}.${String(((time % SECOND) + SECOND) % SECOND).padStart(3, "0")}`;
  const [date, day] = /^(\d+ \w+) \d+/.exec(formatDayAndClock(time)) ?? [];
  if (date && step >= 10 * DAY) return date;
  if (day && (step >= DAY || clock === "00:00:00")) return day;
  return step >= MINUTE && day ? clock.slice(0, 5) : clock;
}

/** Places that fall on round times or event numbers, with their labels. */
function* ticksOf({ range, width }: Brush, { unit, folds }: Axis): Generator<[number, string]> {
  const least = ((range.to - range.from) * TICK_GAP) / width;
  if (unit === "steps") {
    const step = roundUp(least);
    for (let place = Math.max(0, Math.floor(range.from / step) * step); place < range.to; place += step) {
      yield [place, figure(place)];
    }
    return;
  }
  const step = TIME_STEPS.find((ms) => ms >= least) ?? roundUp(least / DAY) * DAY;
  const first = timeOfPlace(folds, range.from);
  const zoneMs = first > 365 * DAY ? new Date(first).getTimezoneOffset() * MINUTE : 0;
  const after = (time: number): number => Math.ceil((time - zoneMs) / step) * step + zoneMs;
  for (let time = after(first - step); placeOfTime(folds, time) < range.to; ) {
    const fold = folds.find(({ from, until }) => time > from && time < until);
    if (!fold) yield [placeOfTime(folds, time), labelOfTime(time, step)];
    time = fold ? after(fold.until) : time + step;
  }
}

const foldsInSight = (brush: Brush, { folds }: Axis): { left: number; right: number; ms: number }[] =>
  folds
    .map(({ place, width, from, until }) => ({
      left: brush.nearX(place),
      right: brush.nearX(place + width),
      ms: until - from,
    }))
    .filter(({ left, right }) => right > 0 && left < brush.width);

export function paintGrid(brush: Brush, axis: Axis): void {
  let lastEnd = Number.NEGATIVE_INFINITY;
  const folds = foldsInSight(brush, axis);
  const taken = folds.map(({ left, right, ms }) => {
    const [label, middle] = [formatAge(ms), (left + right) / 2];
    const needed = brush.widthOf(label) / 2 + 4;
    const half = right - left < NARROWEST_TEAR || middle - needed < lastEnd ? 0 : needed;
    lastEnd = Math.max(lastEnd, middle + half);
    return { label, from: middle - half, to: middle + half };
  });
  for (const { label, from, to } of taken.filter(({ from, to }) => to > from)) {
    brush.box(brush.colours.hover, from, 2, to - from, AXIS_HEIGHT - 4, 4);
    brush.text(brush.colours.ink, label, from + 4, AXIS_HEIGHT / 2, to - from);
  }
  let free = Number.NEGATIVE_INFINITY;
  for (const [place, label] of ticksOf(brush, axis)) {
    const x = Math.round(brush.x(place));
    const end = x + brush.widthOf(label) + 8;
    if (x < free || x < 0 || taken.some(({ from, to }) => to > from && from < end && to > x)) continue;
    brush.box(brush.colours.line, x, 4, 1, brush.height);
    if (end < brush.width) brush.text(brush.colours["ink-soft"], label, x + 4, AXIS_HEIGHT / 2, TICK_GAP);
    free = end;
  }
  brush.box(brush.colours.line, 0, AXIS_HEIGHT - 1, brush.width, 1);
  for (const { left, right } of folds) {
    if (right - left < NARROWEST_TEAR) brush.box(brush.colours.edge, (left + right) / 2, AXIS_HEIGHT - 3, 1, 3);
  }
}

/** A tear through every lane, where time was taken out. It passes behind labels. */
export function paintFolds(brush: Brush, axis: Axis): void {
  for (const { left, right } of foldsInSight(brush, axis)) {
    if (right - left < NARROWEST_TEAR) continue;
    const middle = (left + right) / 2;
    const labels = brush.labelsAcross(middle);
    const tear = (path: CanvasPath): void => {
      for (let y = AXIS_HEIGHT; y < brush.height + 5; y += 5) {
        const isBehindLabel = labels.some((label) => y > label - 5 && y - 5 < label + 5);
        path[isBehindLabel ? "moveTo" : "lineTo"](middle + (y % 2 ? 1.5 : -1.5), y);
      }
    };
    brush.stroke(brush.colours.surface, tear, [], 5);
    brush.stroke(brush.colours.edge, tear);
  }
}

export function paintPlayhead(brush: Brush, place: number): void {
  const x = Math.round(brush.nearX(place));
  brush.box(brush.colours.accent, x - 0.75, AXIS_HEIGHT - 3, 1.5, brush.height);
  brush.polygon(brush.colours.accent, [
    [x - 5, AXIS_HEIGHT - 6],
    [x + 5, AXIS_HEIGHT - 6],
    [x, AXIS_HEIGHT],
  ]);
}
