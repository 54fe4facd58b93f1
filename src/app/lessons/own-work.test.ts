import { beforeEach, describe, expect, test, vi } from "vitest";
import { writeEventLog } from "../../formats";
import { emptyApp, type TestApp } from "../app.testkit";
import { importRecording, storeRecordings } from "../import/import-recording";
import { writeFiles } from "../project/editing";
import { openLog } from "../project/library";
import { act } from "../session/actions";
import { currentBench } from "../session/workbench";
import { openBuiltIn, restoreFiles } from "./library";
import { keepOwnWork } from "./own-work";
import { saveProgress, useLessons } from "./progress";

let app: TestApp["app"];
let database: TestApp["database"];
beforeEach(async () => {
  ({ app, database } = await emptyApp());
});

const SLUG = "facts-expire";
const TICKS = [1, 2, 3].map((at) => ({ at, type: "tick" }));
const LOG = [{ path: "mine.jsonl", blob: new Blob([writeEventLog(TICKS)]) }];
let id = "";

const write = (path, text) => writeFiles(app, "typing", () => ({ [path]: new TextEncoder().encode(text) }));
const step = () => act(app, ({ clock }) => [{ at: clock, type: "reset" }]);
const kinds = async () => (await app.workers.library.read()).projects.map(({ origin }) => origin.kind).sort();
const stored = () => useLessons.of(app).getState().sittings[id];
function reach(stage, steps = 1, rewinds = 0) {
  const marks = Array(steps).fill(stored().marks[0] ?? { sessionId: currentBench(app).session.id, edits: {} });
  saveProgress(app, id, { marks, stage, tried: [], rewinds }, currentBench(app).revision);
}

beforeEach(async () => {
  await openBuiltIn(app, SLUG);
  id = currentBench(app).session.projectId;
  reach("working");
});

test("the exercise alone is replaced, and leaves nothing behind", async () => {
  await step();
  reach("finished");
  await openBuiltIn(app, SLUG);
  expect(await kinds()).toEqual(["lesson"]);
  expect(await database.projects.get(id)).toBeUndefined();
});

test("the exercise's edits outlive opening the finished lesson again, until it is started over", async () => {
  await write("world.yaml", "goal: other\n");
  reach("finished");
  await openBuiltIn(app, "owners");
  await openBuiltIn(app, SLUG);
  expect(currentBench(app).session.projectId).toBe(id);
  expect(currentBench(app).project.goal).toMatchObject([{ key: "other" }]);
  await openBuiltIn(app, SLUG, true);
  expect(await kinds()).toEqual(["lesson", "lesson"]);
  expect(await database.projects.get(id)).toBeUndefined();
});

const ADDITIONS = {
  "a scenario": () => write("mine.scenario.yaml", "name: mine\n"),
  "a session": () => openLog(app, id, "mine", TICKS),
  "a recording": () => importRecording(app, LOG),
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
    await openBuiltIn(app, SLUG, true);
    await expectKept();
  });
  test.each(Object.entries(LATER_WORK))("on opening a finished lesson again, after %s", async (_, work) => {
    reach("finished");
    await work();
    await openBuiltIn(app, SLUG);
    await expectKept();
    expect(useLessons.of(app).getState().finished).toEqual([SLUG]);
  });
});

test.each(["working", "finished", "forgotten"])("a recording stranded in a %s lesson is listed", async (stage) => {
  await storeRecordings(app, LOG, { projectId: id });
  if (stage === "forgotten") useLessons.of(app).setState({ sittings: {} });
  else reach(stage);
  await keepOwnWork(app);
  expect(await kinds()).toEqual(["copy"]);
});

test("events that may have come after a lesson whose end is not on record are kept", async () => {
  await database.projects.update(id, { createdAt: Date.now() - 600_000 });
  useLessons.of(app).setState({ sittings: { [id]: { ...stored(), stage: "finished" } } });
  await step();
  await keepOwnWork(app);
  expect(await kinds()).toEqual(["lesson"]);
  await openBuiltIn(app, SLUG);
  expect(await kinds()).toEqual(["copy", "lesson"]);
});

test("trying a step again leaves the user's scenario", async () => {
  await ADDITIONS["a scenario"]();
  await restoreFiles(app, SLUG, {});
  expect(currentBench(app).files.map(({ path }) => path)).toContain("mine.scenario.yaml");
});

test("the furthest step stands, unless the learner chose to go back", () => {
  reach("done", 3);
  reach("done", 2);
  reach("working", 3);
  expect(stored()).toMatchObject({ stage: "done", marks: { length: 3 } });
  reach("working", 2, 1);
  expect(stored()).toMatchObject({ stage: "working", marks: { length: 2 } });
});
