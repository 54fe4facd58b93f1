import { expect, test } from "vitest";
import { readProject } from "../../formats";
import { edited, filesOf } from "../../formats/edit/edit.testkit";
import type { Subject } from "../../model";
import { editsFor } from "./form-edits";

const WORLD = `facts:
  door: { values: [open, closed], initial: open, owners: [camera] }
  lit: { initial: false }
  seen: { layer: memory }
skills:
  - { name: enter, preconditions: [door == open] }
  - { name: cancel, match: { tool: cancel }, preconditions: ["seen:{id}"] }
triggers:
  - { name: dark, when: [NOT lit], wake: llm }
views:
  brief: { keys: [door] }
`;
const project = readProject([{ path: "world.yaml", bytes: new TextEncoder().encode(WORLD) }]);
const enter = (kind: string, name: string, field: string, text: string, item?: string) =>
  editsFor(project, { kind, name } as Subject, { field, text, item });

test.each([
  [enter("skill", "enter", "preconditions", "!lit"), [{ op: "add-item", item: "NOT lit" }]],
  [enter("skill", "enter", "preconditions", "", "door == open"), [{ op: "remove-item", item: "door == open" }]],
  [enter("skill", "cancel", "let", "id: args.id"), [{ op: "set", field: "let", value: { id: "args.id" } }]],
  [enter("skill", "cancel", "match.message", "user"), [{ field: "match", value: { message: "user" } }]],
  [enter("world", "", "goal", '{ "rule": "known(\\"lit\\")" }'), [{ item: '{"rule":"known(\\"lit\\")"}' }]],
  [enter("skill", "enter", "cost", "2.50"), [{ op: "set", value: 2.5 }]],
  [
    enter("skill", "cancel", "match.args", "id: ^a: b"),
    [{ field: "match", value: { tool: "cancel", args: { id: "^a: b" } } }],
  ],
  [enter("fact", "door", "owners", "", "camera"), [{ op: "set", field: "owners", value: undefined }]],
  [
    enter("fact", "lit", "values", 'on, "dim, warm", 3'),
    [
      { field: "type", value: undefined },
      { field: "initial", value: undefined },
      { field: "values", value: ["on", "dim, warm", 3] },
    ],
  ],
])("an entry becomes its edits (%#)", (result, value) => {
  expect(result).toMatchObject({ ok: true, value });
});

test.each([
  [enter("skill", "enter", "preconditions", "two words"), "white space"],
  [enter("skill", "enter", "preconditions", "door=open"), "already"],
  [enter("skill", "cancel", "let", "id: missing"), "is named missing"],
  [enter("skill", "cancel", "preconditions", '{"rule":"output.ok"}'), "before the call"],
  [enter("skill", "enter", "duration", "soon"), "not a duration"],
  [enter("skill", "enter", "match.fails_if", "FAIL"), "names no tool"],
  [enter("skill", "cancel", "match.fails_if", "("), "regular expression"],
  [enter("skill", "cancel", "match.tool", ""), "placeholder"],
  [enter("fact", "door", "values", "ajar, closed"), "not open"],
  [enter("fact", "seen", "valid_for", "5s"), "never goes stale"],
  [enter("trigger", "dark", "when", "", "NOT lit"), "no cause"],
  [enter("view", "brief", "budget", "0"), "budget"],
  [enter("world", "", "initial", "door"), "cannot be true at the start"],
])("an entry that would spoil its item is refused (%#)", (result, cause) => {
  expect(result).toEqual({ ok: false, problem: expect.stringContaining(cause) });
});

test.each([
  ["quiet", ["when", "on"]],
  ["bell", ["when"]],
])("the first condition of a trigger on %s replaces only the signal that it started with", (on, fields) => {
  const bytes = new TextEncoder().encode(`triggers: [{ name: quiet, on: ${on}, wake: llm }]`);
  const edits = editsFor(
    readProject([{ path: "world.yaml", bytes }]),
    { kind: "trigger", name: "quiet" },
    { field: "when", text: "dark" },
  );
  expect(edits.value.map(({ field }) => field)).toEqual(fields);
});

test.each([
  ["{ type: boolean, initial: false }", "values", "low, high", { type: "list", initial: undefined }],
  ["{ type: number, initial: 2 }", "values", "1, 2", { type: "list", initial: 2 }],
  ["{ type: number, initial: 2 }", "type", "", { type: "boolean", initial: undefined }],
  ["{ values: [low, high], initial: low }", "type", "number", { type: "number", initial: undefined }],
  ["{ values: [low, high], initial: low }", "type", "text", { type: "text", initial: "low" }],
  ["{ values: [low, high], initial: low }", "values", "", { type: "boolean", initial: undefined }],
])("the fact %s takes the %s %j", (fields, field, text, spec) => {
  const files = filesOf({ "world.yaml": `facts:\n  heat: ${fields}\n` });
  const edits = editsFor(readProject(files), { kind: "fact", name: "heat" }, { field, text });
  expect(readProject(edited(files, ...edits.value)).facts.get("heat")).toMatchObject(spec);
});
