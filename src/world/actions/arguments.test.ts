import { expect, it } from "vitest";
import { readProject } from "../../formats";
import { edited, filesOf } from "../../formats/edit/edit.testkit";
import { actionKey, actionOfKey, actionsOf, formatAction, stepOf } from "../../model";
import {
  actionCost,
  beliefOf,
  captureWorld,
  check,
  currentNames,
  describeRejection,
  renamesIn,
  underCurrentNames,
} from "../index";
import { withoutText } from "../redaction/without-text";
import { observe, ran, stateAfter } from "../world.testkit";

const FILES = filesOf({
  "world.yaml": `objects: { room: [hall, study, "den, upper"], n: [1, 2] }
facts:
  robot.at: { values: room, initial: hall, fusion: latest }
  "lit:{room}": {}
initial: ["length:hall:study = 4"]
skills:
  - name: go
    for: { from: room, to: room }
    cost: { of: 'fact("length:*:*", args.from, args.to)' }
    preconditions: ["robot.at == {from}"]
    postconditions: ["robot.at = {to}"]
  - { name: tip, for: { by: n }, idempotent: false, match: { tool: tip }, postconditions: ["tips += {by}"] }
  - { name: sweep, postconditions: [swept:study] }
`,
});
const project = readProject(FILES);
const action = (key: string) => actionOfKey(project, key);
const go = (at, from, to, result = "success") => ran(at, "go", result, { args: { from, to } });
const barsOn = (world, key) => check(project, world, action(key)).reasons.map(({ kind }) => kind);
const valueIn = (world, key) => beliefOf(project, world, key).value;

it("names each action one way, and finds it by that name", () => {
  const all = [...project.skills.values()].flatMap((skill) => [...actionsOf(skill)]);
  expect(all).toHaveLength(12);
  for (const each of all) expect([action(actionKey(each)), action(formatAction(each))]).toEqual([each, each]);
  expect(formatAction(action("go(hall, study)"))).toBe("go(hall → study)");
});

it("refuses an event whole for a missing or foreign argument", () => {
  const events = [
    go(1, "hall", "stdy"),
    ran(2, "go", "success", { args: { to: "study" } }),
    ran(3, "sweep", "success", { args: { r: 1 } }),
  ];
  const { world, notes } = stateAfter(project, events);
  expect(notes.map(({ reason }) => reason)).toEqual(Array(3).fill("bad-value"));
  expect(notes.map((note) => describeRejection(note))).toEqual([
    'to of go takes an object of the kind room (hall, study, den, upper), not "stdy". Did you mean study?',
    "go needs the argument from, which is an object of the kind room (hall, study, den, upper)",
    "sweep has no parameter named r",
  ]);
  expect([valueIn(world, "robot.at"), world.completed.size]).toEqual(["hall", 0]);
});

it("leaves args alone in a project without parameters", () => {
  const plain = readProject(filesOf({ "world.yaml": "skills: [{ name: sweep }]" }));
  expect(stateAfter(plain, [ran(1, "sweep", "success", { args: { r: 1 } })]).notes).toEqual([]);
});

it("blocks, unblocks and runs once by action, also through a world state", () => {
  const events = [go(1, "hall", "study", "failed"), ran(2, "tip", "success", { args: { by: "2" } })];
  const { world } = stateAfter(project, events);
  for (const each of [world, stateAfter(project, [captureWorld(project, world, "s")]).world]) {
    expect(["go(hall, study)", "go(hall, hall)", "tip(2)", "tip(1)"].map((key) => barsOn(each, key))).toEqual([
      ["blocked"],
      [],
      ["completed"],
      [],
    ]);
    expect([valueIn(each, "failures:go"), valueIn(each, "done:tip")]).toEqual([1, true]);
  }
  const unblock = { at: 3, type: "unblock", skill: "go", args: { from: "hall", to: "study" } };
  expect(barsOn(stateAfter(project, [...events, unblock]).world, "go(hall, study)")).toEqual([]);
});

it("counts a matched call as the action of its parameters", () => {
  const { world } = stateAfter(project, [
    { at: 1, type: "tool_call", call: "a", tool: "tip", args: { by: 2, note: "thanks" } },
    { at: 2, type: "tool_result", call: "a", outcome: "succeeded", output: "" },
  ]);
  expect([valueIn(world, "tips"), barsOn(world, "tip(2)"), barsOn(world, "tip(1)")]).toEqual([2, ["completed"], []]);
});

it("keeps running:NAME while any of a skill's actions runs", () => {
  const start = (by) => ({ at: 1, type: "start", skill: "tip", args: { by } });
  const events = [start(1), start(2), ...[1, 2].map((by) => ran(2, "tip", "success", { args: { by } }))];
  expect([3, 4].map((count) => valueIn(stateAfter(project, events.slice(0, count)).world, "running:tip"))).toEqual([
    true,
    false,
  ]);
});

it("works out a cost, or says that it cannot", () => {
  const { world } = stateAfter(project);
  const actions = [action("go(hall, study)"), action("go(study, hall)"), stepOf(project.skills.get("sweep"))];
  expect(actions.map((each) => actionCost(project, world, each))).toEqual([4, undefined, 2]);
});

it("exports objects without text, and no other argument", () => {
  const events = [
    go(1, "hall", "study"),
    ran(2, "go", "success", { args: { from: "study", to: "my secret", password: "x" } }),
  ];
  const exported = events.map(withoutText(project));
  expect(JSON.stringify(exported)).not.toMatch(/secret|password/);
  const { world, notes } = stateAfter(project, exported);
  expect([valueIn(world, "robot.at"), notes.map(({ seq, reason }) => [seq, reason])]).toEqual([
    "study",
    [[2, "bad-value"]],
  ]);
});

it("reads old events through edits to objects and parameters, and as they were after an undo", () => {
  const edits = [
    { op: "generalise", skill: "sweep", object: "study", name: "r", of: "room" },
    { op: "rename-parameter", skill: "go", name: "to", to: "into" },
    { op: "rename", kind: "skill", name: "go", to: "drive" },
    { op: "rename-object", name: "study", to: "office" },
    { op: "rename", kind: "fact", name: "lit:{room}", to: "light:{room}" },
  ] as const;
  const events = [
    go(1, "hall", "study"),
    ran(2, "sweep"),
    observe(3, "lit:study"),
    observe(4, "mood", "study"),
    observe(5, "robot.at", "study"),
  ];
  const through = (now, renames) =>
    underCurrentNames(now, currentNames(now, renames, { position: 0, count: 0 }), events);
  const [after, renames] = [readProject(edited(FILES, ...edits)), renamesIn(edits)];
  expect(through(after, renames)).toEqual([
    ran(1, "drive", "success", { args: { from: "hall", into: "office" } }),
    ran(2, "sweep", "success", { args: { r: "office" } }),
    observe(3, "light:office"),
    events[3],
    observe(5, "robot.at", "office"),
  ]);
  const undone = renames.toReversed().map((rename) => ({ ...rename, from: rename.to, to: rename.from, isUndo: true }));
  expect(through(project, [...renames, ...undone])).toEqual(events);
});

it("suggests the parameter where a skill names its kind", () => {
  const world = `version: 2\nobjects: { oven: [big] }\nskills: [{ name: heat, for: { o: oven }, postconditions: ["hot:{oven}"] }]`;
  expect(readProject(filesOf({ "world.yaml": world })).diagnostics).toMatchObject([{ fix: "Did you mean o?" }]);
});
