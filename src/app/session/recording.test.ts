import { proxy } from "comlink";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { writeEventLog } from "../../formats";
import { emptyApp, type TestApp } from "../app.testkit";
import { importRecording } from "../import/import-recording";
import { inject } from "../inject/inject";
import { BLANK_INJECTION } from "../inject/injection";
import { addProject } from "../project/library";
import { useNotices } from "../shell/notices";
import { appendRecorded, forkWith, keepTime, openSession, seek, seekBy, showRecordingAt } from "./actions";
import { clockOf, skipAhead } from "./clock";
import { setGoal } from "./goal";
import { currentBench } from "./workbench";

let app: TestApp["app"];
let database: TestApp["database"];
beforeEach(async () => {
  ({ app, database } = await emptyApp());
});

const START = Date.UTC(2026, 0, 1);
const EVENTS = [0, 100, 200].map((ms) => ({ at: START + ms, type: "observe", key: "door", value: ms > 0 }));
const projectId = () => currentBench(app).session.projectId;
const logOf = (events) => new Blob([writeEventLog(events)]);

const imported = async () => (await importRecording(app, [{ path: "a.jsonl", blob: logOf(EVENTS) }])).id;
async function shared(events = EVENTS) {
  const session = { name: "gift", log: logOf(events), isUntimed: false };
  return (
    await app.workers.library.addSharedSession(
      projectId(),
      session,
      proxy(() => undefined),
    )
  ).id;
}
async function withoutMark(id) {
  await database.sessions.update(id, { isShared: undefined });
  return id;
}

beforeEach(async () => {
  await addProject(app, "mine", { kind: "new" }, []);
});

const ACTIONS = {
  "+1m": () => skipAhead(app, 60_000),
  "a goal": () => setGoal(app, [{ key: "door", op: "is" }]),
  "a report": () => inject(app, { ...BLANK_INJECTION, subject: "door", value: "false" }),
};

describe.each([
  ["an imported file", imported],
  ["a share", shared],
  ["a share of a session begun just now", () => shared([{ at: Date.now(), type: "tick" }, ...EVENTS.slice(1)])],
  ["a share whose row does not say so", async () => withoutMark(await shared())],
  ["the same, opening with a tick", async () => withoutMark(await shared(EVENTS.with(0, { at: START, type: "tick" })))],
])("%s", (_, store) => {
  test.each(Object.keys(ACTIONS))("stays as it came after %s, which goes into one fork", async (action) => {
    const id = await store();
    const row = await database.sessions.get(id);
    await openSession(app, id);
    await ACTIONS[action]();
    await ACTIONS[action]();
    expect(await database.sessions.get(id)).toEqual(row);
    expect(currentBench(app)).toMatchObject({
      isRecording: false,
      session: { length: 5, parent: { id, position: 3 } },
    });
    expect(useNotices.of(app).getState().notices.at(-1).text).toMatch(
      /^Forked after event 3 .* The recording is unchanged/,
    );
  });
});

test("a session begun in the page takes events itself, whether or not its row says where it came from", async () => {
  const { id } = currentBench(app).session;
  await skipAhead(app, 1000);
  await openSession(app, await withoutMark(id));
  await skipAhead(app, 1000);
  expect(currentBench(app).session).toMatchObject({ id, length: 3 });
});

test("looking around a recording, even past its end, neither adds to it nor forks it", async () => {
  const id = await imported();
  await seek(app, { time: START + 60_000 });
  await keepTime(app);
  await seekBy(app, -1);
  await skipAhead(app, 60_000);
  expect(currentBench(app)).toMatchObject({ session: { id, length: 3 }, world: { position: 3, clock: START + 200 } });
});

test("playback stops at the end of a recording, and the clock runs on from there in a fork", async () => {
  const id = await imported();
  await seek(app, { position: 1 });
  clockOf(app).send({ type: "toggle" });
  await vi.waitUntil(() => clockOf(app).getSnapshot().matches("paused"), 5000);
  expect(currentBench(app)).toMatchObject({ session: { id }, world: { position: 3, clock: START + 200 } });
  clockOf(app).send({ type: "toggle" });
  await vi.waitUntil(() => currentBench(app).session.parent?.id === id, 5000);
  clockOf(app).send({ type: "pause" });
  await keepTime(app);
  expect((await database.sessions.get(id)).length).toBe(3);
});

test("a followed recording shows a later time without logging it, and keeps that time as it grows", async () => {
  const id = await imported();
  await showRecordingAt(app, id, (end) => end + 45_000);
  await appendRecorded(app, id, [{ at: START + 300, type: "signal", name: "bell" }], []);
  expect(currentBench(app)).toMatchObject({
    session: { id, length: 4 },
    world: { position: 4, clock: START + 45_200 },
  });
  await seekBy(app, -1);
  await showRecordingAt(app, id, (end) => end + 45_000);
  expect(currentBench(app)).toMatchObject({ session: { id, length: 4 }, world: { position: 3, clock: START + 200 } });
});

test("two forks that ask for one name get different ones", async () => {
  await imported();
  await forkWith(app, 1, [], 2, "without event 2");
  await forkWith(app, 1, [], 2, "without event 2");
  expect(currentBench(app).session.name).toBe("without event 2 (2)");
});
