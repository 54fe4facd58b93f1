import { beforeEach, expect, test } from "vitest";
import { writeEventLog } from "../../formats";
import { filesOf } from "../../formats/edit/edit.testkit";
import { emptyApp, type TestApp } from "../app.testkit";
import { importRecording } from "../import/import-recording";
import { edit, redo, undo } from "../project/editing";
import { addProject } from "../project/library";
import { openSession } from "./actions";
import { isGoalUnkept, keepGoal, setGoal } from "./goal";
import { currentBench } from "./workbench";

let app: TestApp["app"];
beforeEach(async () => {
  ({ app } = await emptyApp());
});

const goal = (key) => [{ key, op: "is" }];
const open = (world) => addProject(app, "mine", { kind: "new" }, filesOf({ "world.yaml": world }));
const state = () => [currentBench(app).project.goal, isGoalUnkept(currentBench(app))];

test("a project takes its first goal as one undoable edit, and a later one on request", async () => {
  await open("version: 1\n");
  await setGoal(app, goal("tea"));
  expect(state()).toEqual([goal("tea"), false]);
  await undo(app);
  expect(state()).toEqual([[], false]);
  await setGoal(app, goal("tea"));
  await setGoal(app, goal("toast"));
  expect(state()).toEqual([goal("tea"), true]);
  await keepGoal(app, goal("toast"));
  expect(state()).toEqual([goal("toast"), false]);
});

test("a world file that cannot be read leaves the goal to the session", async () => {
  await open("version: 99\n");
  await setGoal(app, goal("tea"));
  expect(state()).toEqual([[], true]);
});

test("a goal picked in a recording changes neither it nor the project that judges it", async () => {
  await open("version: 1\n");
  const blob = new Blob([writeEventLog([{ at: 0, type: "observe", key: "door" }])]);
  const { id } = await importRecording(app, [{ path: "a.jsonl", blob }]);
  await openSession(app, id);
  await setGoal(app, goal("tea"));
  expect(state()).toEqual([[], true]);
  await openSession(app, id);
  expect(currentBench(app)).toMatchObject({ session: { length: 1 }, world: { goals: [] } });
});

test("a goal picked after a rename follows its fact through undo and redo", async () => {
  await open("goal: [tea]\ninitial: [cup]\n");
  const picked = () => currentBench(app).world.goals[0].conditions;
  await edit(app, "renaming", [{ op: "rename", kind: "fact", name: "cup", to: "mug" }]);
  await setGoal(app, goal("mug"));
  await undo(app);
  expect(picked()).toEqual(goal("cup"));
  await redo(app);
  expect(picked()).toEqual(goal("mug"));
});
