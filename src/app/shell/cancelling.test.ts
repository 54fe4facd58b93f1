import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { previewSensorLog, shareEntries, writeEventLog } from "../../formats";
import { emptyApp, type TestApp } from "../app.testkit";
import { openPickedFolder } from "../folder/open";
import { openFiles } from "../import/dropped-files";
import { sensorFacts } from "../import/sensor-facts";
import { importSensorLog } from "../import/sensor-session";
import { useHistory } from "../project/editing";
import { addProject, openLog } from "../project/library";
import { act, fork, forkWith, openSession } from "../session/actions";
import { exportEventLog } from "../session/exports";
import { currentBench, useWorkbench } from "../session/workbench";
import { isCancellation, useNotices } from "./notices";
import { useProgress } from "./progress";

let app: TestApp["app"];
let database: TestApp["database"];
let downloads: TestApp["downloads"];
beforeEach(async () => {
  ({ app, database, downloads } = await emptyApp());
});

// Every piece of work seems slow enough to report.
let now = 0;
vi.spyOn(performance, "now").mockImplementation(() => (now += 101));

const ticks = (count) => Array.from({ length: count }, (_, at) => ({ at, type: "tick" }));
const offered = (path, text) => ({ path, blob: new Blob([text]) });
const skill = (name) => `---\nname: ${name}\ndescription: Does it.\n---\n`;
const NAMES = Array.from({ length: 250 }, (_, number) => `s${number}`);
const LOG = writeEventLog(ticks(3000));

const dropSkills = () =>
  openFiles(
    app,
    NAMES.map((name) => offered(`kit/${name}/SKILL.md`, skill(name))),
  );
const dropLogs = () =>
  openFiles(
    app,
    ["a", "b", "c"].map((name) => offered(`${name}.jsonl`, LOG)),
  );

function dropShare() {
  const log = new TextEncoder().encode(writeEventLog(ticks(12_000)));
  const entries = shareEntries({ name: "gift", files: [], session: { name: "s", isUntimed: false, log } });
  return openFiles(
    app,
    entries.map(({ path, bytes }) => offered(path, bytes)),
  );
}

function pickFolder() {
  const fileHandle = (name) => ({ kind: "file", getFile: async () => new File([skill(name)], name) });
  app.pickDirectory = async () => ({
    name: "disk",
    queryPermission: async () => "granted",
    getFileHandle: async (name) =>
      name.endsWith(".md") ? fileHandle(name) : Promise.reject(new DOMException("", "NotFoundError")),
    [Symbol.iterator]: () => NAMES.map((name) => [`${name}.md`, fileHandle(name)]).values(),
  });
  return openPickedFolder(app);
}

const importSensors = (destination) => async () => {
  const text = "time,warmth\n2026-01-01T00:00:00Z,20\n2026-01-01T00:01:00Z,21\n";
  const { mapping } = (await previewSensorLog({ path: "room.csv", bytes: new TextEncoder().encode(text) }, {})).value;
  return importSensorLog(app, offered("room.csv", text), mapping, sensorFacts(mapping.series, new Map()), destination);
};

let earlierSessionId = "";
beforeEach(async () => {
  await addProject(app, "mine", { kind: "new" }, []);
  earlierSessionId = currentBench(app).session.id;
  await openLog(app, currentBench(app).session.projectId, "long", ticks(3000), { position: 2500 });
  useNotices.of(app).setState({ notices: [] });
});

async function everything() {
  const { session, revision, world } = currentBench(app);
  return {
    rows: await Promise.all(database.tables.map(async (table) => [table.name, await table.count()])),
    onScreen: [session.id, revision, world.position],
    inWorker: (await app.workers.session.frameAt({})).session.id,
    history: useHistory.of(app).getState(),
    downloads: downloads.length,
    writeFailure: useWorkbench.of(app).getState().writeFailure,
  };
}

const MOMENTS = {
  "at once": () => true,
  midway: (fraction) => fraction > 0 && fraction < 1,
  "at the last moment": (fraction) => fraction === 1,
};

/** Presses Cancel on the bar with this label, and gives the fractions that the bar shows after that. */
function cancelWhen(label, isTime) {
  const later = new Set();
  const stop = useProgress.of(app).subscribe(({ bars }) => {
    const bar = bars.find((each) => each.label === label);
    if (bar?.isCancelled) later.add(bar.fraction);
    else if (bar && isTime(bar.fraction)) bar.cancel();
  });
  onTestFinished(stop);
  return later;
}

test.each([
  ["Writing the event log", "midway", () => exportEventLog(app, false)],
  ["Writing the event log", "at the last moment", () => exportEventLog(app, true)],
  ["Making the fork", "midway", () => fork(app)],
  ["Making the fork", "at the last moment", () => forkWith(app, 5, [], 6)],
  ["Making the fork", "at once", () => act(app, ({ clock }) => [{ at: clock, type: "reset" }])],
  ["Opening the session", "at the last moment", () => openSession(app, earlierSessionId)],
  ["Storing the shared session", "midway", dropShare],
  ["Opening the session", "midway", dropShare],
  ["Reading kit", "midway", dropSkills],
  ["Storing kit", "at once", dropSkills],
  ["Reading disk", "at once", pickFolder],
  ["Reading disk", "midway", pickFolder],
  ["Looking at the files", "midway", dropLogs],
  ["Importing 3 files", "midway", dropLogs],
  ["Declaring the facts", "at once", importSensors("new")],
  ["Declaring the facts", "at once", importSensors("open")],
  ["Importing room.csv", "at the last moment", importSensors("new")],
  ["Importing room.csv", "at once", importSensors("open")],
])("%s, cancelled %s, stops and leaves nothing (%#)", async (label, moment, start) => {
  const before = await everything();
  const later = cancelWhen(label, MOMENTS[moment]);
  await expect(start()).rejects.toSatisfy(isCancellation);
  expect(later.size).toBeLessThanOrEqual(2);
  expect(await everything()).toEqual(before);
  expect(useNotices.of(app).getState().notices).toMatchObject([{ tone: "info", text: `${label} was cancelled.` }]);
  expect(useProgress.of(app).getState().bars).toEqual([]);
});

test("a cancelled import keeps the recordings that were already whole", async () => {
  cancelWhen("Importing 3 files", (fraction) => fraction > 0.5);
  await dropLogs();
  expect((await database.sessions.toArray()).map(({ name }) => name).sort()).toEqual(["Session 1", "a.jsonl", "long"]);
  expect(useNotices.of(app).getState().notices).toMatchObject([
    { tone: "info", text: expect.stringContaining("were kept") },
  ]);
});

test("a fork, which is replayed as it is written, is the same when it is opened again", async () => {
  await act(app, ({ clock }) => [{ at: clock + 1, type: "observe", key: "door", value: true }]);
  const { session, world } = currentBench(app);
  await openSession(app, session.id);
  expect(currentBench(app)).toMatchObject({ session, world });
  expect([session.length, world.facts.has("door")]).toEqual([2501, true]);
});
