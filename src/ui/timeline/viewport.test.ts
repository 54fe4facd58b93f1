import { beforeEach, expect, it } from "vitest";
import { idleApp, type TestApp } from "../../app/app.testkit";
import { useTimeline } from "../../app/session/timeline";
import { useWorkbench } from "../../app/session/workbench";
import { keepViewportCurrent, sessionRange, shownRange, zoom } from "./viewport";

let app: TestApp["app"];
beforeEach(() => {
  app = idleApp();
  keepViewportCurrent(app);
});

const HOUR = 3_600_000;

function showEndAt(clock, isRecording) {
  const end = { position: 9, time: HOUR };
  const playhead = { world: { position: 9, clock }, loggedAt: HOUR, nextEventAt: Number.POSITIVE_INFINITY };
  useWorkbench.of(app).setState({ bench: { session: { id: String(isRecording) }, isRecording, end, ...playhead } });
  useTimeline.of(app).setState({ overview: { startedAt: 0, folds: [] } });
}

it("gives a followed recording's silence no more room than its events", () => {
  showEndAt(100 * HOUR, true);
  expect(sessionRange(app)).toEqual({ from: 0, to: 2 * HOUR });
  showEndAt(100 * HOUR, false);
  expect(sessionRange(app).to).toBeCloseTo(100 * HOUR, -3);
});

it("leaves a zoomed view where it is while the wall clock runs", () => {
  showEndAt(HOUR, true);
  zoom(app, 20, 0);
  const range = shownRange(app);
  showEndAt(HOUR + 500, true);
  expect(shownRange(app)).toEqual(range);
});
