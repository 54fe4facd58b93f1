import { expect, it, vi } from "vitest";
import { useTimeline } from "../../app/session/timeline";
import { useWorkbench } from "../../app/session/workbench";
import { sessionRange, shownRange, zoom } from "./viewport";

vi.mock("../../workers/session/session-client", () => ({ auditWorker: { report: async () => undefined } }));

const HOUR = 3_600_000;

function showEndAt(clock, isRecording) {
  const end = { position: 9, time: HOUR };
  const playhead = { world: { position: 9, clock }, loggedAt: HOUR, nextEventAt: Number.POSITIVE_INFINITY };
  useWorkbench.setState({ bench: { session: { id: String(isRecording) }, isRecording, end, ...playhead } });
  useTimeline.setState({ overview: { startedAt: 0, folds: [] } });
}

it("gives a followed recording's silence no more room than its events", () => {
  showEndAt(100 * HOUR, true);
  expect(sessionRange()).toEqual({ from: 0, to: 2 * HOUR });
  showEndAt(100 * HOUR, false);
  expect(sessionRange().to).toBeCloseTo(100 * HOUR, -3);
});

it("leaves a zoomed view where it is while the wall clock runs", () => {
  showEndAt(HOUR, true);
  zoom(20, 0);
  const range = shownRange();
  showEndAt(HOUR + 500, true);
  expect(shownRange()).toEqual(range);
});
