import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { foldersIn, readFolder } from "../../../.scripts/bundled-folders";
import { formatCondition, formatEffect } from "../../model";
import { problemsOf, projectOf } from "../formats.testkit";
import { ctxfstOmissions, writeCtxfstDocument } from "./ctxfst-export";
import { writeEntityGraph } from "./entity-graph";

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

test("an entity that is a skill, or that a SKILL.md stands for, keeps its own fields", () => {
  const source = projectOf({
    "pour/SKILL.md": "---\nname: pour\ndescription: Pours.\npostconditions: [poured]\n---\n",
    "a.ctxfst.md": `---
entities:
  - { id: "entity:brew", name: Brew, type: skill, aliases: [steep], owner: Kitchen, postconditions: [tea] }
  - { id: "entity:serve", name: Serve, aliases: [decant], cups: 2, Idempotent: true, postconditions: [x], relatedSkills: [pour] }
chunks: [{ id: "about:serve", entities: ["entity:serve"] }]
---
<Chunk id="about:serve">Slowly.</Chunk>`,
  });
  const text = writeCtxfstDocument(source);
  const shared = { cost: "medium", preconditions: [] };
  const brew = { ...shared, id: "entity:brew", name: "Brew", type: "skill", aliases: ["steep"], owner: "Kitchen" };
  const pour = { ...shared, name: "pour", type: "action", aliases: ["decant"], cups: 2, postconditions: ["poured"] };
  expect(parse(text.split(/^---$/m)[1]).entities.slice(0, 2)).toEqual([
    { ...brew, postconditions: ["tea"] },
    { ...pour, id: "entity:pour", description: "Pours." },
  ]);
  expect(projectOf({ "b.ctxfst.md": text }).skills.get("entity:pour").body).toContain("Slowly.");
  expect(JSON.parse(writeEntityGraph(source)).nodes).toMatchObject([brew, pour]);
  expect(ctxfstOmissions(source)).toEqual([
    "entities that a SKILL.md stands for, merged into its skill (entity:serve)",
    "the ids and fields of chunks, whose text is kept (pour)",
  ]);
});

test("a skill's text cannot end its chunk, and a needed done: flag is spelt out", () => {
  const description = "Ends with </Chunk>\n---\nand more";
  const skills = [
    { name: "wash", description, postconditions: ["no"] },
    { name: "dry", preconditions: ["done:wash"] },
  ];
  const text = writeCtxfstDocument(projectOf({ "world.json": JSON.stringify({ skills }) }));
  expect(text.slice(text.indexOf("\n---\n")).match(/<\/Chunk>/g)).toHaveLength(2);
  const [wash, dry] = projectOf({ "a.ctxfst.md": text }).skills.values();
  expect([wash.description, wash.postconditions.map(formatEffect)]).toEqual([description, ["no", "done:wash"]]);
  expect(dry.preconditions.map(formatCondition)).toEqual(["done:wash"]);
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
