import "fake-indexeddb/auto";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { writeEventLog } from "../../formats";
import { openDatabase } from "../../store";
import { libraryWorker } from "../../workers/session/session-client";
import { importRecording, storeRecordings } from "../import/import-recording";
import { writeFiles } from "../project/editing";
import { openLog } from "../project/library";
import { act } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { openBuiltIn, restoreFiles } from "./library";
import { keepOwnWork } from "./own-work";
import { saveProgress, useLessons } from "./progress";

vi.mock("../../workers/session/session-client", async () => {
  const database = (await import("../../store")).openDatabase();
  const { LibraryHost } = await import("../../workers/session/library-host");
  const { SessionHost } = await import("../../workers/session/session-host");
  return { libraryWorker: new LibraryHost(database), sessionWorker: new SessionHost(database) };
});

const SLUG = "facts-expire";
const TICKS = [1, 2, 3].map((at) => ({ at, type: "tick" }));
const LOG = [{ path: "mine.jsonl", blob: new Blob([writeEventLog(TICKS)]) }];
const database = openDatabase();
let id = "";

const write = (path, text) => writeFiles("typing", () => ({ [path]: new TextEncoder().encode(text) }));
const step = () => act(({ clock }) => [{ at: clock, type: "reset" }]);
const kinds = async () => (await libraryWorker.read()).projects.map(({ origin }) => origin.kind).sort();
const stored = () => useLessons.getState().sittings[id];
function reach(stage, steps = 1, rewinds = 0) {
  const marks = Array(steps).fill(stored().marks[0] ?? { sessionId: currentBench().session.id, edits: {} });
  saveProgress(id, { marks, stage, tried: [], rewinds }, currentBench().revision);
}

beforeEach(async () => {
  await keepOwnWork();
  await Promise.all(database.tables.map((table) => table.clear()));
  useWorkbench.setState({ bench: undefined });
  useLessons.setState({ sittings: {}, finished: [] });
  await openBuiltIn(SLUG);
  id = currentBench().session.projectId;
  reach("working");
});

test("the exercise alone is replaced, and leaves nothing behind", async () => {
  await step();
  reach("finished");
  await openBuiltIn(SLUG);
  expect(await kinds()).toEqual(["lesson"]);
  expect(await database.projects.get(id)).toBeUndefined();
});

test("the exercise's edits outlive opening the finished lesson again, until it is started over", async () => {
  await write("world.yaml", "goal: other\n");
  reach("finished");
  await openBuiltIn("owners");
  await openBuiltIn(SLUG);
  expect(currentBench().session.projectId).toBe(id);
  expect(currentBench().project.goal).toMatchObject([{ key: "other" }]);
  await openBuiltIn(SLUG, true);
  expect(await kinds()).toEqual(["lesson", "lesson"]);
  expect(await database.projects.get(id)).toBeUndefined();
});

const ADDITIONS = {
  "a scenario": () => write("mine.scenario.yaml", "name: mine\n"),
  "a session": () => openLog(id, "mine", TICKS),
  "a recording": () => importRecording(LOG),
};
const LATER_WORK = {
  ...ADDITIONS,
  "an edit": () => write("world.yaml", "goal: mine\n"),
  "an event": async () => {
    await vi.waitUntil(() => Date.now() > stored().ending.at);
    await step();
  },
};

describe("the project becomes the user's own", () => {
  const expectKept = async () => {
    expect(await database.projects.get(id)).toMatchObject({ name: "Facts expire (your work)" });
    expect(await kinds()).toEqual(["copy", "lesson"]);
  };
  test.each(Object.entries(ADDITIONS))("on starting over, after %s", async (_, work) => {
    await work();
    await openBuiltIn(SLUG, true);
    await expectKept();
  });
  test.each(Object.entries(LATER_WORK))("on opening a finished lesson again, after %s", async (_, work) => {
    reach("finished");
    await work();
    await openBuiltIn(SLUG);
    await expectKept();
    expect(useLessons.getState().finished).toEqual([SLUG]);
  });
});

test.each(["working", "finished", "forgotten"])("a recording stranded in a %s lesson is listed", async (stage) => {
  await storeRecordings(LOG, { projectId: id });
  if (stage === "forgotten") useLessons.setState({ sittings: {} });
  else reach(stage);
  await keepOwnWork();
  expect(await kinds()).toEqual(["copy"]);
});

test("events that may have come after a lesson whose end is not on record are kept", async () => {
  await database.projects.update(id, { createdAt: Date.now() - 600_000 });
  useLessons.setState({ sittings: { [id]: { ...stored(), stage: "finished" } } });
  await step();
  await keepOwnWork();
  expect(await kinds()).toEqual(["lesson"]);
  await openBuiltIn(SLUG);
  expect(await kinds()).toEqual(["copy", "lesson"]);
});

test("trying a step again leaves the user's scenario", async () => {
  await ADDITIONS["a scenario"]();
  await restoreFiles(SLUG, {});
  expect(currentBench().files.map(({ path }) => path)).toContain("mine.scenario.yaml");
});

test("the furthest step stands, unless the learner chose to go back", () => {
  reach("done", 3);
  reach("done", 2);
  reach("working", 3);
  expect(stored()).toMatchObject({ stage: "done", marks: { length: 3 } });
  reach("working", 2, 1);
  expect(stored()).toMatchObject({ stage: "working", marks: { length: 2 } });
});
