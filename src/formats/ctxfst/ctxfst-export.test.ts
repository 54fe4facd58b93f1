import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { foldersIn, readFolder } from "../../../.scripts/bundled-folders";
import { formatCondition, formatEffect } from "../../model";
import { problemsOf, projectOf } from "../formats.testkit";
import { ctxfstOmissions, writeCtxfstDocument } from "./ctxfst-export";

const EXAMPLES = join(import.meta.dirname, "../../../public/examples");
const project = projectOf({
  "world.yaml": `goal: [door == closed]
initial: [power]
facts:
  door: { values: [open, closed] }
  battery: { type: number, initial: 20 }
skills:
  - { name: shut, preconditions: [power, door != closed, battery >= 15], postconditions: [door = closed, battery = 5], cost: low }
  - { name: open, description: "One\\n---\\n\\"two\\"", postconditions: [door = open], cost: 7, idempotent: true }
triggers:
  - { name: flat, when: [battery < 1], wake: llm }
`,
});

test("costs, idempotent and descriptions are kept, and comparisons become states", () => {
  const text = writeCtxfstDocument(project);
  const again = projectOf({ "a.ctxfst.md": text });
  const [shut, open] = again.skills.values();
  expect(problemsOf(again)).toEqual([]);
  expect([shut.cost, shut.idempotent, open.cost, open.idempotent]).toEqual(["low", false, "high", true]);
  expect(open.description).toBe('One\n---\n"two"');
  expect(shut.preconditions.map(formatCondition)).toEqual(["power", "door:is-not:closed", "battery:at-least:15"]);
  expect(shut.postconditions.map(formatEffect)).toEqual([
    "NOT door:is-not:closed",
    "door:is:closed",
    "NOT door:is:open",
    "NOT battery:at-least:15",
    "battery:is:5",
  ]);
  expect(open.postconditions.map(formatEffect)).toEqual(["door:is-not:closed", "NOT door:is:closed", "door:is:open"]);
  expect(text.slice(0, text.indexOf("<Chunk")).match(/^\s*---\s*$/gm)).toHaveLength(2);
});

test("the rest is listed, and only where there is some", () => {
  expect(ctxfstOmissions(project)).toEqual([
    "the goal (door == closed)",
    "starting facts (power and battery)",
    expect.stringMatching(/^comparisons, written as states \(door:is-not:closed, /),
    "exact costs, rounded to low, medium or high (open)",
    "the facts' declarations (door and battery)",
    "triggers (flat)",
  ]);
  expect(ctxfstOmissions(projectOf({ "world.yaml": "skills: [{ name: a, postconditions: [b] }]" }))).toEqual([]);
});

test("an entity keeps its own fields and its chunks", () => {
  const source = `---
entities: [{ id: "entity:tea", name: Tea, type: product, origin: Assam }]
chunks: [{ id: "about:tea", entities: ["entity:tea"] }]
---
<Chunk id="about:tea">Leaves.</Chunk>`;
  const again = projectOf({ "b.ctxfst.md": writeCtxfstDocument(projectOf({ "a.ctxfst.md": source })) });
  expect(again.entities.get("entity:tea")).toMatchObject({ extra: { origin: "Assam" }, documentation: "Leaves." });
});

test.each(foldersIn(EXAMPLES))("in the %s example, every condition names a state, as CtxFST requires", (name) => {
  const text = writeCtxfstDocument(projectOf(Object.fromEntries(readFolder(join(EXAMPLES, name)))));
  const { entities } = parse(text.split(/^---$/m)[1]);
  const states = entities.filter(({ type }) => type === "state").map(({ id }) => id);
  const named = entities.flatMap(({ preconditions = [], postconditions = [] }) => [
    ...preconditions,
    ...postconditions,
  ]);
  expect(named).not.toEqual([]);
  expect(states).toEqual(expect.arrayContaining(named.map((clause) => clause.replace(/^NOT /, ""))));
});
