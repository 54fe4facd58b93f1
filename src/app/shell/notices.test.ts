import { beforeEach, describe, expect, test, vi } from "vitest";
import { idleApp, type TestApp } from "../app.testkit";
import { useWorkbench } from "../session/workbench";
import { withdrawOutdatedNotices } from "./notice-lifetimes";
import { describeError, notify, useNotices } from "./notices";

let app: TestApp["app"];
beforeEach(() => {
  app = idleApp();
});

test.each([
  "Failed to fetch dynamically imported module: assets/ShareDialog.js",
  "error loading dynamically imported module",
  "Importing a module script failed.",
  "Unable to preload CSS for assets/share.css",
])("a part that fails to load offers a reload: %s", (message) => {
  notify(app, "error", describeError(new TypeError(message)));
  expect(useNotices.of(app).getState().notices.at(-1)).toMatchObject({
    text: expect.stringContaining("could not be loaded"),
    action: { label: "Reload" },
  });
});

describe("a notice ends with its cause", () => {
  const show = (id: string, position = 1, recordingId?: string) =>
    useWorkbench.of(app).setState({ bench: { session: { id, recordingId }, revision: "r", end: { position } } });
  const texts = () =>
    useNotices
      .of(app)
      .getState()
      .notices.map(({ text }) => text);
  const action = { label: "Show", run: vi.fn() };
  beforeEach(() => {
    vi.useFakeTimers();
    useNotices.of(app).setState({ notices: [] });
    show("first");
    return withdrawOutdatedNotices(app);
  });

  test("none points into a session that was left, but a way to save work stays", () => {
    notify(app, "warning", "Event 3 was refused", action);
    notify(app, "error", "That file was not opened");
    notify(app, "error", "Your typing is not saved", action);
    show("second");
    expect(texts()).toEqual(["Your typing is not saved"]);
  });

  test("a warning waits for the user's next action, and for the time to read it", () => {
    notify(app, "warning", "Old");
    vi.advanceTimersByTime(60_000);
    notify(app, "warning", "New");
    show("first", 2, "a followed recording");
    expect(texts()).toEqual(["Old", "New"]);
    show("first", 3);
    expect(texts()).toEqual(["New"]);
    vi.advanceTimersByTime(7000);
    expect(texts()).toEqual([]);
  });

  test("full storage is shown until a write succeeds", () => {
    const writeFailure = describeError(new DOMException("", "QuotaExceededError"));
    useWorkbench.of(app).setState({ writeFailure });
    notify(app, "error", writeFailure);
    show("second");
    expect(texts()).toEqual([writeFailure]);
    useWorkbench.of(app).setState({ writeFailure: undefined });
    expect(texts()).toEqual([]);
  });
});
