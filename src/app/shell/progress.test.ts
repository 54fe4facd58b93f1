import { beforeEach, expect, test } from "vitest";
import { idleApp, type TestApp } from "../app.testkit";
import { isCancellation, reportFailure, useNotices } from "./notices";
import { useProgress, withProgress } from "./progress";

let app: TestApp["app"];
beforeEach(() => {
  app = idleApp();
});

function begin(label) {
  const held = {};
  held.ended = withProgress(
    app,
    label,
    (job) => new Promise((resolve, reject) => Object.assign(held, job, { resolve, reject })),
  );
  return held;
}
const bars = () => useProgress.of(app).getState().bars;

test("overlapping jobs keep their own bars, and are cancelled apart", async () => {
  const [first, second] = [begin("First"), begin("Second")];
  first.report(0.5);
  expect(bars().map(({ label, fraction }) => [label, fraction])).toEqual([
    ["First", 0.5],
    ["Second", undefined],
  ]);

  bars()[0].cancel();
  expect(() => first.report(0.6)).toThrow("First was cancelled.");
  expect(second.signal.aborted).toBe(false);
  first.reject(new Error("The connection was cut."));
  reportFailure(app, first.ended);
  await expect(first.ended).rejects.toSatisfy(isCancellation);
  expect(useNotices.of(app).getState().notices).toMatchObject([{ tone: "info", text: "First was cancelled." }]);
  expect(bars()).toMatchObject([{ label: "Second" }]);

  second.reject(new Error("It broke."));
  await expect(second.ended).rejects.toThrow("It broke.");
  second.report(1);
  expect(bars()).toEqual([]);
});

test("work that was past stopping ends as usual", async () => {
  const job = begin("Late");
  bars()[0].cancel();
  job.resolve("stored");
  expect(await job.ended).toBe("stored");
});
