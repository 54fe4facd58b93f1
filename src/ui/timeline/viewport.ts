import { create } from "zustand";
import { type Axis, placeOfTime, stepBetween, timeOfPlace } from "../../analysis";
import { seek } from "../../app/session/actions";
import { useTimeline } from "../../app/session/timeline";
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
export const useViewport = create<{ range: Range | undefined }>(() => ({ range: undefined }));

function axisOf({ unit, isFolded, overview }: ReturnType<typeof useTimeline.getState>): Axis {
  const chosen = unit ?? (currentBench().session.isUntimed ? "steps" : "clock");
  return { unit: chosen, folds: chosen === "clock" && isFolded ? (overview?.folds ?? []) : [] };
}

export const currentAxis = (): Axis => axisOf(useTimeline.getState());

export function placeOfMoment(position: number, time: number): number {
  const { unit, folds } = currentAxis();
  return unit === "steps" ? position : placeOfTime(folds, time);
}

export function playheadPlace(): number {
  const { world, loggedAt, nextEventAt } = currentBench();
  return placeOfMoment(stepBetween(world.position, loggedAt, nextEventAt, world.clock), world.clock);
}

/**
 * From the first event to the last, or to the playhead if time has passed since. A followed recording may have been
 * silent for days, so its silence takes no more room than its events.
 */
export function sessionRange(): Range {
  const { end, isRecording } = currentBench();
  const from = placeOfMoment(0, useTimeline.getState().overview?.startedAt ?? end.time);
  const last = placeOfMoment(end.position, end.time);
  const furthest = isRecording ? last + Math.max(last - from, LEAST_SILENCE_SHOWN_MS) : Number.POSITIVE_INFINITY;
  return { from, to: Math.max(last, Math.min(playheadPlace(), furthest)) };
}

function wholeRange(): Range {
  const { from, to } = sessionRange();
  const span = Math.max(to - from, SPANS[currentAxis().unit].whole);
  return { from: from - span * MARGINS.before, to: from + span * (1 + MARGINS.after) };
}

export const shownRange = (): Range => useViewport.getState().range ?? wholeRange();
export const fit = (): void => useViewport.setState({ range: undefined });

function show(from: number, span: number): void {
  const whole = wholeRange();
  const start = Math.max(whole.from, Math.min(from, whole.to - span));
  useViewport.setState({ range: span < whole.to - whole.from ? { from: start, to: start + span } : undefined });
}

/** Keeps `anchor` where it is: by default the playhead, or the middle if that is out of sight. */
export function zoom(factor: number, anchor?: number): void {
  const { from, to } = shownRange();
  const playhead = playheadPlace();
  const still = anchor ?? (playhead >= from && playhead <= to ? playhead : (from + to) / 2);
  const span = Math.max((to - from) / factor, SPANS[currentAxis().unit].least);
  show(still - (span * (still - from)) / (to - from), span);
}

/** By a share of what is shown. */
export function pan(share: number): void {
  const { from, to } = shownRange();
  show(from + share * (to - from), to - from);
}

/** Stops at the end of the log, so that looking never adds to it. */
export function scrubTo(place: number): Promise<void> {
  const { unit, folds } = currentAxis();
  if (unit === "steps") return seek({ position: Math.round(place) });
  const time = Math.round(timeOfPlace(folds, place));
  return seek(time < currentBench().end.time ? { time } : {});
}

function followPlayhead(): void {
  const { range } = useViewport.getState();
  const place = playheadPlace();
  if (!range || (place >= range.from && place <= range.to)) return;
  const span = range.to - range.from;
  // Playback turns the page, and a jump lands in the middle.
  const isJustPast = place > range.to && place < range.to + span / 2;
  show(place - span * (isJustPast ? 1 - FOLLOWED_AT : 0.5), span);
}

/** It must not pull the view away from what the user has panned to. */
const isWallClockTick = (before: Bench, now: Bench): boolean =>
  now.isRecording && !isInPast(now) && now.world.position === before.world.position;

useWorkbench.subscribe(({ bench }, { bench: before }) => {
  if (bench?.session.id !== before?.session.id) fit();
  else if (bench && before && bench.world !== before.world && !isWallClockTick(before, bench)) followPlayhead();
});

useTimeline.subscribe((state, before) => {
  const { range } = useViewport.getState();
  if (!range) return;
  const [axis, was] = [axisOf(state), axisOf(before)];
  const moved = (place: number): number => placeOfTime(axis.folds, timeOfPlace(was.folds, place));
  if (axis.unit !== was.unit) fit();
  else if (axis.folds.length + was.folds.length > 0 && axis.folds !== was.folds) {
    show(moved(range.from), moved(range.to) - moved(range.from));
  }
});
