import "fake-indexeddb/auto";
import { expect, test, vi } from "vitest";
import { writeEventLog } from "../../formats";
import { filesOf } from "../../formats/edit/edit.testkit";
import { importRecording } from "../import/import-recording";
import { edit, redo, undo } from "../project/editing";
import { addProject } from "../project/library";
import { openSession } from "./actions";
import { isGoalUnkept, keepGoal, setGoal } from "./goal";
import { currentBench } from "./workbench";

vi.mock("../../workers/session/session-client", async () => {
  const database = (await import("../../store")).openDatabase();
  const { LibraryHost } = await import("../../workers/session/library-host");
  const { SessionHost } = await import("../../workers/session/session-host");
  return { libraryWorker: new LibraryHost(database), sessionWorker: new SessionHost(database) };
});

const goal = (key) => [{ key, op: "is" }];
const open = (world) => addProject("mine", { kind: "new" }, filesOf({ "world.yaml": world }));
const state = () => [currentBench().project.goal, isGoalUnkept(currentBench())];

test("a project takes its first goal as one undoable edit, and a later one on request", async () => {
  await open("version: 1\n");
  await setGoal(goal("tea"));
  expect(state()).toEqual([goal("tea"), false]);
  await undo();
  expect(state()).toEqual([[], false]);
  await setGoal(goal("tea"));
  await setGoal(goal("toast"));
  expect(state()).toEqual([goal("tea"), true]);
  await keepGoal(goal("toast"));
  expect(state()).toEqual([goal("toast"), false]);
});

test("a world file that cannot be read leaves the goal to the session", async () => {
  await open("version: 99\n");
  await setGoal(goal("tea"));
  expect(state()).toEqual([[], true]);
});

test("a goal picked in a recording changes neither it nor the project that judges it", async () => {
  await open("version: 1\n");
  const blob = new Blob([writeEventLog([{ at: 0, type: "observe", key: "door" }])]);
  const { id } = await importRecording([{ path: "a.jsonl", blob }]);
  await openSession(id);
  await setGoal(goal("tea"));
  expect(state()).toEqual([[], true]);
  await openSession(id);
  expect(currentBench()).toMatchObject({ session: { length: 1 }, world: { goals: [] } });
});

test("a goal picked after a rename follows its fact through undo and redo", async () => {
  await open("goal: [tea]\ninitial: [cup]\n");
  const picked = () => currentBench().world.goals[0].conditions;
  await edit("renaming", [{ op: "rename", kind: "fact", name: "cup", to: "mug" }]);
  await setGoal(goal("mug"));
  await undo();
  expect(picked()).toEqual(goal("cup"));
  await redo();
  expect(picked()).toEqual(goal("mug"));
});
