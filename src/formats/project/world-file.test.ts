import { expect, test } from "vitest";
import { parse } from "yaml";
import { allStates, specOf } from "../../model";
import { problemsOf, projectOf, WORLD } from "../formats.testkit";

const read = (text: string) => projectOf({ "world.yaml": text });

test("reads every part of a world", () => {
  const project = read(WORLD);
  expect(project).toMatchObject({
    diagnostics: [],
    goal: [{ key: "parcel.delivered" }],
    goalPlace: { line: 2 },
    initial: ["parcel.loaded"],
    families: [{ key: "sensor.*.motion", type: "boolean" }],
    triggers: [{ name: "low", cooldownMs: 5000, wake: "charging", goal: [{ value: 90 }] }],
    views: [{ name: "safety", layers: ["device"], budgetTokens: 200 }],
  });
  expect(project.facts.get("door")).toMatchObject({ values: ["open", "closed"], validForMs: 30_000, fusion: "pool" });
  expect(project.facts.get("battery")).toMatchObject({ initial: 63, owners: ["power", "charge"] });
  expect(project.skills.get("deliver")).toMatchObject({ place: { line: 10 }, lines: { "preconditions.1": 13 } });
});

test("JSON means what YAML means", () => {
  const meaning = (project: object): string =>
    JSON.stringify(project, (key, value) =>
      /place|lines/i.test(key) ? undefined : value instanceof Map ? [...value] : value,
    );
  expect(meaning(projectOf({ "world.json": JSON.stringify(parse(WORLD), null, 2) }))).toBe(meaning(read(WORLD)));
});

test("every way to name a target gives a full path", () => {
  const states = allStates(read(WORLD).machines[0]?.states ?? []);
  expect(
    Object.fromEntries(states.map(({ path, transitions }) => [path, transitions.map(({ target }) => target)])),
  ).toEqual({
    idle: ["work.drive", "asleep"],
    asleep: [],
    work: ["work.wait"],
    "work.drive": ["work.wait"],
    "work.wait": ["idle", "asleep"],
  });
});

test.each([
  ["facts: { a: { type: number, fusion: filter } }", "bad-fact", /filter cannot/],
  ["facts: { a: { type: text, fusion: pool } }", "bad-fact", /pool cannot/],
  ["facts: { a: { values: [on, off], initial: of } }", "bad-value", /Did you mean (on|off)/],
  ["facts: { a: { values: [x] } }", "bad-fact", /two or more/],
  ["facts: { a: { values: [x, y, x] } }", "bad-fact", /x twice/],
  ["facts: { a: { valid_for: 30 } }", "bad-duration", /not a duration/],
  ["facts: { a: { half_life: 0s } }", "bad-field", /longer than 0/],
  ["facts: { a: { min_confidence: 7 } }", "bad-field", /0 to 1/],
  ["facts: { a: {}, a: {} }", "duplicate-key", /twice/],
  ["facts: { 'done:x': {} }", "bad-key", /built-in/],
  ["facts: { a: { type: number } }\ninitial: [a]", "bad-value", /a number/],
  ["initial: [NOT lit]", "bad-key", /write lit = false/],
  ["triggers: [{ name: t, wake: w }]", "missing-field", /when/],
  ["triggers: [{ name: t, on: bell }]", "missing-field", /wake/],
  ["machines: { m: { initial: idle, states: { idle: { always: idel } } } }", "unknown-state", /Did you mean idle/],
  ["machines: { m: { states: { idle: {} } } }", "missing-field", /initial: idle/],
  ["machines: { m: { initial: a, states: { a: { always: { target: a, guard: x } } } } }", "bad-machine", /when/],
  ["facts: { m: {} }\nmachines: { m: { initial: a, states: { a: {} } } }", "duplicate-name", /already/],
  ["goal: [a, b c]", "bad-condition", /white space/],
])("%s is an error that spares the rest", (text, code, words) => {
  const project = read(`skills: [{ name: fine }]\n${text}`);
  expect(project.diagnostics).toMatchObject([{ severity: "error", code, line: 1 + text.split("\n").length }]);
  expect(JSON.stringify(project.diagnostics)).toMatch(words);
  expect(project).toMatchObject({ goal: [], triggers: [], machines: [] });
  expect(project.skills.has("fine")).toBe(true);
});

test("a broken fact or machine does not become a flag, which would be false", () => {
  const project = read("facts: { door: [open] }\nmachines: { mode: { initial: nowhere } }");
  expect([specOf(project, "door").kind, specOf(project, "mode").kind]).toEqual(["declared", "declared"]);
});

test("a precondition that a comma cuts off is not lost", () => {
  const project = read("skills: [{ name: a, preconditions: awake, NOT ill }]");
  expect(problemsOf(project)).toContain("1 error bad-field");
  expect(project.skills.size).toBe(0);
});

test("an unknown field names the nearest one", () => {
  expect(read("facts:\n  a: { vaild_for: 1s }").diagnostics).toMatchObject([
    { severity: "warning", code: "unknown-field", line: 2, fix: "Did you mean valid_for?" },
  ]);
});

test("anchors and merge keys carry preconditions along", () => {
  const project = read(
    "x-base: &base\n  preconditions: [awake]\n  cost: low\nskills:\n  - { <<: *base, name: a, cost: 9 }",
  );
  expect(project.diagnostics).toEqual([]);
  expect(project.skills.get("a")).toMatchObject({ preconditions: [{ key: "awake" }], cost: 9 });
});

const bomb = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`).join(
  "\n",
);
const manySkills = JSON.stringify({ skills: Array.from({ length: 20_001 }, (_, index) => ({ name: `s${index}` })) });

test.each([
  ["a newer version", "world.yaml", "skills: [{ name: a }]\nversion: 3", "2 error newer-version"],
  ["deep YAML", "world.yaml", `goal: ${"[".repeat(100_000)}`, "1 error limit"],
  ["deep JSON", "world.json", "[".repeat(100_000), "1 error limit"],
  ["an alias bomb", "world.yaml", `a0: &a0 x\n${bomb}`, "1 error limit"],
  ["too many skills", "world.json", manySkills, "1 error limit"],
  ["too large a file", "world.yaml", "#".repeat(21 << 20), "1 error limit"],
  ["broken JSON", "world.json", '{\n"skills": [{"name": "a"}]\n"goal": []}', "3 error bad-json"],
  ["broken YAML", "world.yaml", "skills:\n  - name: a\n cost: 1", "3 error bad-yaml"],
])("%s is refused whole", (_, path, text, problem) => {
  const project = projectOf({ [path]: text });
  expect(problemsOf(project)).toEqual([problem]);
  expect(project.skills.size).toBe(0);
});
