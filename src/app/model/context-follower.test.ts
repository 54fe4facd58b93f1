import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { idleApp, type TestApp } from "../app.testkit";
import { useWorkbench } from "../session/workbench";
import { playheadFollower } from "./context-follower";

let app: TestApp["app"];
beforeEach(() => {
  app = idleApp();
});

const project = {};
const show = (position, clock) =>
  useWorkbench
    .of(app)
    .setState({ bench: { project, session: { id: "s", projectId: "p" }, world: { position, clock } } });

function follow(load) {
  vi.useFakeTimers();
  show(0, 0);
  const { subscribe, read } = playheadFollower(app, load);
  onTestFinished(subscribe(vi.fn()));
  onTestFinished(() => void vi.useRealTimers());
  return read;
}

test("a running clock is followed once a second, up to where it stops", async () => {
  const load = vi.fn(async ({ world }) => world.clock);
  const read = follow(load);
  for (let clock = 100; clock <= 3500; clock += 100) {
    await vi.advanceTimersByTimeAsync(100);
    show(0, clock);
  }
  await vi.advanceTimersByTimeAsync(5000);
  expect(load).toHaveBeenCalledTimes(5);
  expect(read()).toEqual({ value: 3500 });
});

test("scrubbing asks only for the latest position, and a failure is not final", async () => {
  const load = vi.fn(async ({ world }) => (world.position === 50 ? Promise.reject(new Error("no")) : world.position));
  const read = follow(load);
  for (let position = 1; position <= 50; position++) show(position, 0);
  await vi.advanceTimersByTimeAsync(0);
  expect(load).toHaveBeenCalledTimes(2);
  expect(read()).toEqual({ failure: "no" });
  show(7, 0);
  await vi.advanceTimersByTimeAsync(0);
  expect(read()).toEqual({ value: 7 });
});
