import fc from "fast-check";
import { expect, it } from "vitest";
import { type ProjectEdit, type ProjectFile, withChanges } from "../../model";
import { DOCUMENT, WORLD } from "../formats.testkit";
import { applyEdits, readProject } from "../index";
import { edited, filesOf, needs, skillFile, textsAfter } from "./edit.testkit";

const EDITS: ProjectEdit[] = [
  needs("deliver", "w"),
  needs("deliver", "door == open", "remove-item"),
  needs("entity:pour", "w"),
  { op: "set", kind: "skill", name: "deliver", field: "match", value: { tool: ["a", "b"] } },
  { op: "set", kind: "fact", name: "sensor.*.motion", field: "layer", value: "device" },
  { op: "add", kind: "fact", name: "new", fields: { values: ["on", "off"] } },
  { op: "add", kind: "view", name: "new" },
  { op: "duplicate", kind: "skill", name: "deliver", as: "copy" },
  { op: "rename", kind: "fact", name: "parcel.loaded", to: "loaded" },
  { op: "remove", kind: "fact", name: "battery" },
  { op: "remove", kind: "skill", name: "look" },
  { op: "convert", form: "portable" },
];
const DELIVER = skillFile("deliver", "preconditions:\n  - door == open\n  - parcel.loaded\nmetadata:\n  by: me\n");
const DEBRIS = [
  "",
  " ",
  "\n",
  "\t",
  "#",
  ":",
  ",",
  "- ",
  "? ",
  "[",
  "]",
  "{",
  "}",
  '"',
  "'",
  "&a ",
  "*a",
  "!",
  "|\n",
  "\r",
];

const errorCount = (files: ProjectFile[]): number =>
  readProject(files).diagnostics.filter(({ severity }) => severity === "error").length;

it.each([
  ["world.yaml", WORLD],
  ["a.ctxfst.md", DOCUMENT],
  ["deliver/SKILL.md", DELIVER],
])("an edit to a damaged %s is refused or adds no error", (path, text) => {
  const property = fc.property(
    fc.nat(text.length),
    fc.nat(3),
    fc.constantFrom(...DEBRIS),
    fc.constantFrom(...EDITS),
    (at, length, debris, edit) => {
      const files = filesOf({ [path]: text.slice(0, at) + debris + text.slice(at + length) });
      const result = applyEdits(files, [edit]);
      if (result.ok)
        expect(errorCount(withChanges(files, result.value.changes))).toBeLessThanOrEqual(errorCount(files));
      else expect(result.problem).not.toContain("undefined");
    },
  );
  fc.assert(property, { seed: 5, numRuns: 100 });
});

it("edits a long world just as it edits a short one", () => {
  const padding = "# padding\n".repeat(500);
  const edits = EDITS.filter((edit) => edit.op === "convert" || edit.name !== "entity:pour");
  const short = readProject(edited(filesOf({ "world.yaml": WORLD + padding.slice(0, 10) }), ...edits));
  const long = textsAfter({ "world.yaml": WORLD + padding }, ...edits);
  expect(long["world.yaml"]).toContain(padding);
  expect([...readProject(filesOf(long)).skills.keys()]).toEqual([...short.skills.keys()]);
  expect(readProject(filesOf(long)).facts.get("new")?.values).toEqual(["on", "off"]);
});
