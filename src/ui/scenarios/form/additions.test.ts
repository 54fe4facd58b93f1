import { expect, test } from "vitest";
import { editScenario, readProject, ScenarioSource } from "../../../formats";
import { SCENARIO_WORLD } from "../../../formats/edit/scenario.testkit";
import { fileOf } from "../../../formats/formats.testkit";
import { scenarioSchema } from "../../../formats/scenario/scenario-file";
import { SCENARIO_FIELDS, SCENARIO_PARTS } from "../../editor/scenario-fields";
import { listItems, namedItem, namesFor } from "./additions";
import { boxesOf } from "./boxes";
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

test("a first chance leaves the rest to the value that there was", () => {
  const file = fileOf("a.scenario.yaml", "truth: { door: closed }\n");
  const [, open] = boxesOf(project, ScenarioSource.of(file).value, ["truth", "door"]);
  expect(new TextDecoder().decode(edited(file, editFor(project, open, "30%")).bytes)).toBe(
    "truth: { door: { closed: 70%, open: 30% } }\n",
  );
});
