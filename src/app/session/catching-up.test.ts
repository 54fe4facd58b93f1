import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { writeEventLog } from "../../formats";
import { SessionWriter } from "../../store/session-writer";
import { beliefOf } from "../../world";
import { emptyApp, type TestApp } from "../app.testkit";
import { importRecording } from "../import/import-recording";
import { writeFiles } from "../project/editing";
import { addProject, openLog } from "../project/library";
import { useNotices } from "../shell/notices";
import { useProgress } from "../shell/progress";
import { act, seek } from "./actions";
import { useFindings } from "./findings";
import { currentBench, useWorkbench } from "./workbench";

const worldWith = (lifetime) => new TextEncoder().encode(`facts:\n  door: { valid_for: ${lifetime} }\n`);
const readings = (length, source = "eye") =>
  Array.from({ length }, (_, index) => ({ at: index * 2000, type: "observe", key: "door", value: true, source }));
const until = (check) => vi.waitFor(check, { timeout: 100_000 });

let app: TestApp["app"];
let database: TestApp["database"];
beforeEach(async () => {
  ({ app, database } = await emptyApp());
  await addProject(app, "mine", { kind: "new" }, [{ path: "world.yaml", bytes: worldWith("1s") }]);
});

/** Holds up the calls of a method, from the first for which `isHeld` is true, until the result is called. */
function hold(owner, method, isHeld = (..._) => true) {
  let release = () => undefined;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const original = owner[method];
  const spy = vi.spyOn(owner, method).mockImplementation(async function (...args) {
    if (isHeld(this, ...args)) await released;
    return original.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  return release;
}

test("after an edit, a long session shows its start under the new project, and then returns to the playhead", async () => {
  await openLog(app, currentBench(app).session.projectId, "long", readings(20_000), {});
  await seek(app, { position: 19_000, time: 19_000 * 2000 - 500 });
  await until(() => expect(useFindings.of(app).getState().isReady).toBe(true));
  const door = () => beliefOf(currentBench(app).project, currentBench(app).world, "door").status;
  expect(door()).toBe("stale");
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 101));
  onTestFinished(() => clock.mockRestore());
  // Pages are spilled between chunks, so this stops the replay part of the way.
  let spills = 0;
  const release = hold((await import("../../session")).Pages.prototype, "spill", () => ++spills > 5);

  await writeFiles(app, "a longer life", () => ({ "world.yaml": worldWith("5s") }));
  expect(currentBench(app).catchingUpTo).toMatchObject({ position: 19_000 });
  expect(currentBench(app).end.position).toBeLessThan(19_000);
  expect(door()).toBe("known");
  await until(() => expect(useFindings.of(app).getState().isReady).toBe(false));
  await writeFiles(app, "moving a box", () => ({ ".worldbench/layout.json": new TextEncoder().encode("{}") }));
  const acting = act(app, ({ clock }) => [{ at: clock, type: "retract", key: "door" }]);
  release();
  await acting;
  expect(currentBench(app)).toMatchObject({ catchingUpTo: undefined, session: { parent: { position: 19_000 } } });
  await until(() => expect(useFindings.of(app).getState().isReady).toBe(true));
});

const LENGTH = 30_000;
const longFile = () => [{ path: "long.jsonl", blob: new Blob([writeEventLog(readings(LENGTH, "e".repeat(220)))]) }];

async function startImport() {
  const release = hold(SessionWriter.prototype, "add", ({ sessions }) => sessions[0].length > LENGTH / 2);
  const importing = importRecording(app, longFile());
  await until(() => expect(currentBench(app).session.name).toBe("long.jsonl"));
  return { importing, release };
}

test("a long import can be looked at while the rest arrives, and keeps the playhead", async () => {
  const { importing, release } = await startImport();
  await seek(app, { position: 3 });
  expect(currentBench(app)).toMatchObject({
    world: { position: 3 },
    catchingUpTo: {},
    session: { isUnfinished: true },
  });
  expect((await app.workers.library.read()).sessions).toHaveLength(1);
  release();
  await importing;
  await until(() => expect(currentBench(app).catchingUpTo).toBeUndefined());
  expect(currentBench(app)).toMatchObject({ world: { position: 3 }, end: { position: LENGTH } });
  expect(useNotices.of(app).getState().notices).toEqual([]);
});

test.each(["cancelled", "failed"])("a long import that is %s leaves nothing, and goes back", async (ending) => {
  const before = [useWorkbench.of(app).getState().bench.session.id, await database.chunks.count()];
  const { importing, release } = await startImport();
  if (ending === "cancelled") useProgress.of(app).getState().bars[0].cancel();
  else vi.spyOn(SessionWriter.prototype, "finish").mockRejectedValueOnce(new Error("No room."));
  release();
  await expect(importing).rejects.toThrow(ending === "cancelled" ? /cancelled/ : /No room/);
  expect([currentBench(app).session.id, await database.chunks.count()]).toEqual(before);
  expect([await database.sessions.count(), await database.recordings.count()]).toEqual([1, 0]);
  const { notices } = useNotices.of(app).getState();
  expect(notices.filter(({ tone }) => tone === "error")).toEqual([]);
});
