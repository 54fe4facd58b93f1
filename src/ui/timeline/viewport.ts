import { type Axis, placeOfTime, stepBetween, timeOfPlace } from "../../analysis";
import type { App } from "../../app/app";
import { appStore } from "../../app/app-store";
import { seek } from "../../app/session/actions";
import { type TimelineState, useTimeline } from "../../app/session/timeline";
import { type Bench, currentBench, isInPast, useWorkbench } from "../../app/session/workbench";

/** Two places on the axis. */
export interface Range {
  from: number;
  to: number;
}

export const ZOOM_STEP = 1.5;
export const PAN_STEP = 0.15;
/** How much the whole session takes at least, and how little can be zoomed to. */
const SPANS = { clock: { whole: 10_000, least: 20 }, steps: { whole: 10, least: 4 } };
const MARGINS = { before: 0.015, after: 0.06 };
const LEAST_SILENCE_SHOWN_MS = 60_000;
const FOLLOWED_AT = 0.85;

/** Without a range, the whole session is shown as it grows. */
export const useViewport = appStore<{ range: Range | undefined }>(() => ({ range: undefined }));

function axisOf(app: App, { unit, isFolded, overview }: TimelineState): Axis {
  const chosen = unit ?? (currentBench(app).session.isUntimed ? "steps" : "clock");
  return { unit: chosen, folds: chosen === "clock" && isFolded ? (overview?.folds ?? []) : [] };
}

export const currentAxis = (app: App): Axis => axisOf(app, useTimeline.of(app).getState());

export function placeOfMoment(app: App, position: number, time: number): number {
  const { unit, folds } = currentAxis(app);
  return unit === "steps" ? position : placeOfTime(folds, time);
}

export function playheadPlace(app: App): number {
  const { world, loggedAt, nextEventAt } = currentBench(app);
  return placeOfMoment(app, stepBetween(world.position, loggedAt, nextEventAt, world.clock), world.clock);
}

/**
 * From the first event to the last, or to the playhead if time has passed since. A followed recording may have been
 * silent for days, so its silence takes no more room than its events.
 */
export function sessionRange(app: App): Range {
  const { end, isRecording } = currentBench(app);
  const from = placeOfMoment(app, 0, useTimeline.of(app).getState().overview?.startedAt ?? end.time);
  const last = placeOfMoment(app, end.position, end.time);
  const furthest = isRecording ? last + Math.max(last - from, LEAST_SILENCE_SHOWN_MS) : Number.POSITIVE_INFINITY;
  return { from, to: Math.max(last, Math.min(playheadPlace(app), furthest)) };
}

function wholeRange(app: App): Range {
  const { from, to } = sessionRange(app);
  const span = Math.max(to - from, SPANS[currentAxis(app).unit].whole);
  return { from: from - span * MARGINS.before, to: from + span * (1 + MARGINS.after) };
}

export const shownRange = (app: App): Range => useViewport.of(app).getState().range ?? wholeRange(app);
export const fit = (app: App): void => useViewport.of(app).setState({ range: undefined });

function show(app: App, from: number, span: number): void {
  const whole = wholeRange(app);
  const start = Math.max(whole.from, Math.min(from, whole.to - span));
  useViewport.of(app).setState({ range: span < whole.to - whole.from ? { from: start, to: start + span } : undefined });
}

/** Keeps `anchor` where it is: by default the playhead, or the middle if that is out of sight. */
export function zoom(app: App, factor: number, anchor?: number): void {
  const { from, to } = shownRange(app);
  const playhead = playheadPlace(app);
  const still = anchor ?? (playhead >= from && playhead <= to ? playhead : (from + to) / 2);
  const span = Math.max((to - from) / factor, SPANS[currentAxis(app).unit].least);
  show(app, still - (span * (still - from)) / (to - from), span);
}

/** By a share of what is shown. */
export function pan(app: App, share: number): void {
  const { from, to } = shownRange(app);
  show(app, from + share * (to - from), to - from);
}

/** Stops at the end of the log, so that looking never adds to it. */
export function scrubTo(app: App, place: number): Promise<void> {
  const { unit, folds } = currentAxis(app);
  if (unit === "steps") return seek(app, { position: Math.round(place) });
  const time = Math.round(timeOfPlace(folds, place));
  return seek(app, time < currentBench(app).end.time ? { time } : {});
}

function followPlayhead(app: App): void {
  const { range } = useViewport.of(app).getState();
  const place = playheadPlace(app);
  if (!range || (place >= range.from && place <= range.to)) return;
  const span = range.to - range.from;
  // Playback turns the page, and a jump lands in the middle.
  const isJustPast = place > range.to && place < range.to + span / 2;
  show(app, place - span * (isJustPast ? 1 - FOLLOWED_AT : 0.5), span);
}

/** It must not pull the view away from what the user has panned to. */
const isWallClockTick = (before: Bench, now: Bench): boolean =>
  now.isRecording && !isInPast(now) && now.world.position === before.world.position;

/** Keeps the playhead in view, and the same stretch of time when the axis changes. */
export function keepViewportCurrent(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (bench?.session.id !== before?.session.id) fit(app);
    else if (bench && before && bench.world !== before.world && !isWallClockTick(before, bench)) followPlayhead(app);
  });
  useTimeline.of(app).subscribe((state, before) => {
    const { range } = useViewport.of(app).getState();
    if (!range) return;
    const [axis, was] = [axisOf(app, state), axisOf(app, before)];
    const moved = (place: number): number => placeOfTime(axis.folds, timeOfPlace(was.folds, place));
    if (axis.unit !== was.unit) fit(app);
    else if (axis.folds.length + was.folds.length > 0 && axis.folds !== was.folds) {
      show(app, moved(range.from), moved(range.to) - moved(range.from));
    }
  });
}
