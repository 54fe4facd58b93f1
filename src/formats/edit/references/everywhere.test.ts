import { expect, it } from "vitest";
import { specOf } from "../../../model";
import { readProject } from "../..";
import { edited, filesOf, saidOf, skillFile, textsAfter } from "../edit.testkit";

const TEXTS = {
  "world.yaml": `facts:
  hot: { owners: [boil] }
  "cup.*": { type: number, valid_for: 5s }
skills:
  - { name: boil, postconditions: [hot] }
  - { name: pour, preconditions: [done:boil, cup.level > 1] }
triggers:
  - { name: alarm, when: [hot], wake: llm }
views:
  brief: { keys: [hot, "cup.*"] }
registers:
  view: brief
  outputs:
    boil: Bubbles.
    pour:
      - { text: Steam., when: [hot, done:boil] }
`,
  "lesson.yaml": `title: Tea
steps:
  - say: Go.
    point: skill boil
    until:
      holds: [NOT hot, done:boil]
      any:
        - status: { hot: known }
        - not: { selected: fact hot }
        - fired: { alarm: 1 }
      happened: [{ type: skill, skill: boil }, { type: observe, key: hot }, { type: goal, conditions: NOT hot }]
      noted: { kind: fired, trigger: alarm }
    hints:
      - { say: No., when: { selected: view brief } }
`,
};
const errorsIn = (texts) => readProject(filesOf(texts)).diagnostics.filter(({ severity }) => severity === "error");

it.each([
  ["skill", "boil"],
  ["fact", "hot"],
  ["trigger", "alarm"],
  ["view", "brief"],
])("renames the %s %s in owners, views, registers and the lesson", (kind, name) => {
  const texts = textsAfter(TEXTS, { op: "rename", kind, name, to: "other" });
  expect(texts).toEqual(JSON.parse(JSON.stringify(TEXTS).replaceAll(name, "other")));
  expect(errorsIn(texts)).toEqual([]);
});

it("finishes a rename that was begun in the text", () => {
  const typed = { ...TEXTS, "world.yaml": TEXTS["world.yaml"].replace("name: boil", "name: heat") };
  const names = { kind: "skill", name: "boil", to: "heat" };
  expect(textsAfter(typed, { op: "follow-rename", ...names })).toEqual(textsAfter(TEXTS, { op: "rename", ...names }));
  expect(saidOf(TEXTS, { op: "follow-rename", ...names, to: "pour" })).toContain("has that name again");
});

it("keeps the fields and the views of a key that leaves its pattern", () => {
  const project = readProject(edited(filesOf(TEXTS), { op: "rename", kind: "fact", name: "cup.level", to: "level" }));
  expect(specOf(project, "level")).toMatchObject({ type: "number", validForMs: 5000 });
  expect(project.views[0].keys).toEqual(["hot", "cup.*", "level"]);
});

it("removes a skill or a view from the registers, and points out the lesson", () => {
  const edits = [
    { op: "remove", kind: "skill", name: "boil" },
    { op: "remove", kind: "view", name: "brief" },
  ];
  const { "world.yaml": world, "lesson.yaml": lesson } = textsAfter(TEXTS, ...edits);
  expect(world).toContain("registers:\n  outputs:\n    pour:\n      - { text: Steam., when: [hot] }\n");
  expect(lesson).toBe(TEXTS["lesson.yaml"]);
  expect(saidOf(TEXTS, ...edits)).toContainEqual(expect.stringContaining("lesson.yaml still names boil"));
});

it("moves a folder that bore the old name, with its files and their encodings", () => {
  const texts = {
    ".worldbench/encodings.json": '{"skills/a/notes.md": "big5"}',
    "skills/a/SKILL.md": skillFile("a"),
    "skills/a/notes.md": "See skills/a/run.sh.",
    "skills/other/SKILL.md": skillFile("b"),
  };
  const rename = (name, to) => ({ op: "rename", kind: "skill", name, to });
  const after = textsAfter(texts, rename("a", "c"), rename("c", "d"), rename("b", "e"));
  expect(Object.keys(after).slice(1)).toEqual(["skills/d/SKILL.md", "skills/d/notes.md", "skills/other/SKILL.md"]);
  expect(JSON.parse(after[".worldbench/encodings.json"])).toEqual({ "skills/d/notes.md": "big5" });
  expect(saidOf(texts, rename("a", "c"))).toEqual([expect.stringContaining("skills/a/notes.md still has a path")]);
  for (const to of ["other", "../up"]) {
    expect(Object.keys(textsAfter(texts, rename("a", to)))).toEqual(Object.keys(texts));
    expect(saidOf(texts, rename("a", to))).toEqual([expect.stringContaining("keeps its name")]);
  }
});
