import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { editScenario, readProject, ScenarioSource } from "../../../formats";
import { SCENARIO_WORLD } from "../../../formats/edit/scenario.testkit";
import { fileOf } from "../../../formats/formats.testkit";
import { scenarioSchema } from "../../../formats/scenario/scenario-file";
import { SCENARIO_FIELDS, SCENARIO_PARTS } from "../../../model";
import { listItems, namedItem, namesFor } from "./additions";
import { boxesOf } from "./boxes";
import { withChance } from "./chances";
import { editFor } from "./entries";

const world = fileOf("world.yaml", SCENARIO_WORLD);
const project = readProject([world]);
const edited = (file, edit) => ({ ...file, bytes: editScenario(file, project, edit).value });

test("the form has a place for every field of the format", () => {
  const { $schema, version, ...fields } = scenarioSchema().properties;
  expect(Object.keys({ ...SCENARIO_FIELDS, ...SCENARIO_PARTS }).sort()).toEqual(Object.keys(fields).sort());
  for (const part of ["changes", "sensors", "skills", "expect"]) {
    const { properties } = fields[part].items ?? fields[part].additionalProperties;
    expect(Object.keys(SCENARIO_PARTS[part].fields).sort()).toEqual(Object.keys(properties).sort());
  }
});

test("whatever can be added is sound as it comes", () => {
  const edits = Object.entries(SCENARIO_PARTS).flatMap(([part, { names }]) => {
    const items = names
      ? namesFor(project, part).map((name) => namedItem(project, part, name, []))
      : Object.values(listItems(project, part)).map((value) => ({ value }));
    return items.map((item) => ({ op: "add", path: [part], ...item }));
  });
  const { diagnostics, scenarios } = readProject([world, edits.reduce(edited, fileOf("a.scenario.yaml", ""))]);
  expect(diagnostics).toEqual([]);
  expect(scenarios[0].expectations).toHaveLength(8);
});

const homeFile = fileOf(
  "world.yaml",
  readFileSync(`${import.meta.dirname}/../../../../public/examples/whole-home/world.yaml`),
);
const home = readProject([homeFile]);

function editedInHome(file, edit) {
  const result = editScenario(file, home, edit);
  expect(result.problem).toBeUndefined();
  return { ...file, bytes: result.value };
}

test("families and actions are offered, and are sound as they come", () => {
  const wanted = { truth: "in:{person}", sensors: "shut:{door}", skills: "go(hall, study)", lifetimes: "in:{person}" };
  const named = Object.entries(wanted).map(([part, name]) => {
    expect(namesFor(home, part)).toContain(name);
    return { op: "add", path: [part], ...namedItem(home, part, name, []) };
  });
  const listed = ["changes", "events", "expect"].flatMap((part) =>
    Object.values(listItems(home, part)).map((value) => ({ op: "add", path: [part], value })),
  );
  const file = [...named, ...listed].reduce(editedInHome, fileOf("a.scenario.yaml", ""));
  const { diagnostics, scenarios } = readProject([homeFile, file]);
  expect(diagnostics).toEqual([]);
  expect(scenarios[0].sensors[0].keys).toHaveLength(3);
  expect(
    boxesOf(home, ScenarioSource.of(file).value, ["truth", "in:{person}"]).map(({ field }) => field.label),
  ).toEqual(["Starts as", "Chance of kitchen", "Chance of living", "Chance of study"]);
});

test("an event's arguments follow its skill", () => {
  let file = fileOf("a.scenario.yaml", "events:\n  - { at: 5s, type: unblock, skill: charge }\n");
  const enter = (label, text) => {
    const box = boxesOf(home, ScenarioSource.of(file).value, ["events", 0]).find(({ field }) => field.label === label);
    file = editedInHome(file, editFor(home, box, text));
    return readProject([homeFile, file]).scenarios[0].events[0];
  };
  expect(enter("Skill", "open")).toMatchObject({ at: 5000, skill: "open", args: { door: "study" } });
  expect(enter("Arguments", "door: garage").args).toEqual({ door: "garage" });
  expect(enter("Skill", "find").args).toEqual({ person: "ada" });
  expect(enter("Skill", "unload").args).toBeUndefined();
});

test("a first chance leaves the rest to the value that there was", () => {
  const file = fileOf("a.scenario.yaml", "truth: { door: closed }\n");
  const [, open] = boxesOf(project, ScenarioSource.of(file).value, ["truth", "door"]);
  expect(new TextDecoder().decode(edited(file, editFor(project, open, "30%")).bytes)).toBe(
    "truth: { door: { closed: 70%, open: 30% } }\n",
  );
});

function withChances(truth, ...entries) {
  let file = fileOf("a.scenario.yaml", truth);
  for (const [value, text] of entries) {
    const boxes = boxesOf(project, ScenarioSource.of(file).value, ["truth", "door"]);
    const box = boxes.find(({ field }) => field.label === `Chance of ${value}`);
    file = edited(file, editFor(project, box, text));
  }
  return new TextDecoder().decode(file.bytes);
}

test.each([
  ["closed", ["20%", "50%"], "{ closed: 50%, open: 50% }"],
  ["{ closed: 80%, open: 50% }", ["0.25"], "{ closed: 75%, open: 25% }"],
  ["{ closed: 3, open: 1 }", ["40"], "{ closed: 60%, open: 40% }"],
  ["{ closed: 70%, open: 30% }", [""], "{ closed: 100% }"],
])("the chances of %s add up after entering %j", (start, texts, end) => {
  const entries = texts.map((text) => ["open", text]);
  expect(withChances(`truth: { door: ${start} }\n`, ...entries)).toBe(`truth: { door: ${end} }\n`);
});

test("a chance keeps the comments beside it, and one past 100% is refused", () => {
  const truth = "truth:\n  door:\n    closed: 70% # at night\n    open: 30% # by day\n";
  expect(withChances(truth, ["open", "45%"])).toBe(truth.replace("70%", "55%").replace("30%", "45%"));
  expect(() => withChances(truth, ["open", "120%"])).toThrow("not a chance");
});

test("three chances that are entered from the top down all stand", () => {
  const start = new Map(Object.entries({ a: 50, b: 30, c: 20 }));
  expect([...withChance(withChance(start, "a", 10), "b", 25).values()]).toEqual([10, 25, 65]);
  expect([...withChance(start, "c", 90).values()]).toEqual([0, 10, 90]);
});

test("a misspelt fact is refused, and a flag of the scenario's own is not", () => {
  const adding = (name) =>
    editScenario(fileOf("a.scenario.yaml", ""), project, { op: "add", path: ["truth"], name, value: true });
  expect(adding("dor").problem).toContain("Did you mean door?");
  expect(adding("thunder").ok).toBe(true);
});
