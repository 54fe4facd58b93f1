import { describe, expect, it } from "vitest";
import { formatCondition, isAuditOnly, startingValuesOf } from "../../model";
import { problemsOf, projectOf } from "../formats.testkit";

const OBJECTS = "objects: { room: [hall, study], parcel: [book, old lamp] }\n";
const worldOf = (text: string, others = {}) => projectOf({ "world.yaml": OBJECTS + text, ...others });
const placesOf = ({ diagnostics }) =>
  diagnostics.map(({ file, line, column, code }) => `${file}:${line}:${column} ${code}`);

describe("{kind}", () => {
  it("declares a fact for each object, and lets one be spelt out", () => {
    const { facts, diagnostics } = worldOf(
      `facts:\n  "at:{parcel}": { values: room, initial: hall }\n  at:book: { type: text }`,
    );
    expect(diagnostics).toEqual([]);
    expect([...facts.values()].map(({ key, type }) => `${key} ${type}`)).toEqual([
      "at:old%20lamp list",
      "at:book text",
    ]);
    expect(facts.get("at:old%20lamp")?.member).toEqual({ template: "at:{parcel}", objects: ["old lamp"] });
  });

  it("gives every pair when a key has it twice, and the key's own object as a value", () => {
    const project = worldOf(`initial: ["link:{room}:{room}", link:hall:hall = false, "sign:{room} = {room}"]`);
    expect(Object.fromEntries(startingValuesOf(project))).toEqual({
      "link:hall:hall": false,
      "link:hall:study": true,
      "link:study:hall": true,
      "link:study:study": true,
      "sign:hall": "hall",
      "sign:study": "study",
    });
  });

  it("lets initial overrule what is declared for the kind", () => {
    const project = worldOf(
      `facts:\n  "lit:{room}": { initial: false }\n  "dust:{room}": { type: number, initial: 1 }\ninitial: [lit:hall, dust:study = 2.5]`,
    );
    expect(Object.fromEntries(startingValuesOf(project))).toEqual({
      "lit:hall": true,
      "lit:study": false,
      "dust:hall": 1,
      "dust:study": 2.5,
    });
  });

  it("repeats a goal's condition whole", () => {
    expect(worldOf(`goal: [{ any: ["lit:{room}", "shut:{room}"] }]`).goal.map(formatCondition)).toEqual([
      '{"any":["lit:hall","shut:hall"]}',
      '{"any":["lit:study","shut:study"]}',
    ]);
  });

  it("refuses too many facts before it makes them", () => {
    const project = projectOf({
      "world.json": JSON.stringify({
        objects: { n: [...Array(1000).keys()] },
        facts: { "x:{n}:{n}:{n}": {} },
        initial: ["y:{n}:{n}"],
      }),
    });
    expect(project.diagnostics.map(({ message }) => message)).toEqual([
      "this stands for 1,000,000,000 facts, which takes facts past the limit of 100,000",
      "this stands for 1,000,000 facts, which takes initial past the limit of 100,000",
    ]);
  });
});

it("points at an unknown kind, and uses nothing that names it", () => {
  const project = worldOf(
    `facts:\n  "at:{parcle}": {}\n  robot.at: { values: rom }\ninitial: ["lit:{rooms}"]\ngoal: [a, "b:{box}"]\nskills:\n  - { name: go, for: { to: place } }`,
    { "look/SKILL.md": '---\nname: look\nmetadata:\n  ctxfst-for: "{at: rom}"\n---\n' },
  );
  expect(placesOf(project)).toEqual(
    ["look/SKILL.md:4:21", ...["3:7", "4:23", "5:16", "6:14", "8:28"].map((place) => `world.yaml:${place}`)].map(
      (place) => `${place} unknown-kind`,
    ),
  );
  expect(project.diagnostics[0]?.fix).toBe("Did you mean room?");
  expect([project.skills.size, project.goal, project.initial]).toEqual([0, [], []]);
});

it.each([
  ["for: { to: room, speed: [1, 2] }"],
  ['metadata:\n  ctxfst-for: "{to: room, speed: [1, 2]}"'],
  ['metadata:\n  ctxfst-for: "to: room, speed: [1, 2]"'],
])("reads a SKILL.md with %s", (header) => {
  const { skills, diagnostics } = worldOf("", { "go/SKILL.md": `---\nname: go\n${header}\n---\n` });
  expect(diagnostics).toEqual([]);
  expect(skills.get("go")).toMatchObject({
    idempotent: true,
    parameters: [{ values: ["hall", "study"] }, { values: [1, 2] }],
  });
});

it.each([
  ['for: { to: room }, postconditions: ["at = {too}"]', "bad-key"],
  ["for: { to: room }, cost: { of: args.too }", "unknown-name"],
  ["for: { to: room }, cost: { of: output.n }", "unknown-name"],
  ["for: { to: room }, preconditions: [{ rule: to == 1 }]", "unknown-name"],
  ["for: { to: room }, let: { to: 1 }", "duplicate-name"],
  ['observes: ["lit:{to}"]', "bad-key"],
  ["for: { to: [] }", "bad-field"],
  ["for: { output: room }", "bad-field"],
  ["for: [room]", "bad-field"],
])("refuses the skill %s", (fields, code) => {
  const project = worldOf(`skills: [{ name: go, ${fields} }]`);
  expect([problemsOf(project), project.skills.size]).toEqual([[`2 error ${code}`], 0]);
});

it("refuses an initial value that its fact does not take", () => {
  const project = worldOf("facts: { at: { values: room } }\ninitial: [at = hal, n += 1]");
  expect(project.diagnostics.map(({ code, fix }) => [code, fix])).toEqual([
    ["bad-key", undefined],
    ["bad-value", "Did you mean hall?"],
  ]);
});

it("plans a matched skill unless it needs more than its parameters", () => {
  const skill = (rule) =>
    worldOf(
      `skills: [{ name: go, match: { tool: go }, for: { to: room }, preconditions: ["lit:{to}", { rule: '${rule}' }] }]`,
    ).skills.get("go");
  expect(['args["to"] != ""', "args.speed < 3"].map((rule) => isAuditOnly(skill(rule)))).toEqual([false, true]);
});

describe("a scenario", () => {
  const WORLD = `facts:\n  "open:{room}": { valid_for: 1m }\nskills: [{ name: go, for: { from: room, to: room }, postconditions: ["at = {to}"] }]`;
  const read = (text) => worldOf(WORLD, { "a.scenario.yaml": text });

  it("takes a kind for each of its objects", () => {
    const { scenarios, diagnostics } = read(`goal: ["open:{room}"]
truth: { "open:hall": true, "open:{room}": { true: 1, false: 3 } }
lifetimes: { "open:{room}": 5s }
sensors: { doors: { fact: "open:{room}", period: 1s }, "open:*": { period: 2s } }
skills: { go: { failure_rate: 10% }, "go(hall → study)": { retries: 1 } }
changes: [{ when: ["open:{room}"], after: 1m, set: ["NOT open:{room}", "at = {room}"] }]
events: [{ type: unblock, skill: go, args: { from: hall, to: "{room}" } }]
expect: [{ never: ["open:{room}", "at == {room}"] }]`);
    expect(diagnostics).toEqual([]);
    const [scenario] = scenarios;
    expect(scenario.goal.map(formatCondition)).toEqual(["open:hall", "open:study"]);
    expect([...scenario.truth].map(([key, choices]) => [key, choices.length])).toEqual([
      ["open:hall", 1],
      ["open:study", 2],
    ]);
    expect(scenario.sensors.map(({ keys }) => keys.join())).toEqual(["open:hall,open:study", "open:hall,open:study"]);
    expect([...scenario.skills.keys()]).toEqual(["go", "go(hall, study)"]);
    expect(scenario.changes.map(({ when, effects }) => [when[0].key, effects[1].value])).toEqual([
      ["open:hall", "hall"],
      ["open:study", "study"],
    ]);
    expect(scenario.events.map(({ args }) => args.to)).toEqual(["hall", "study"]);
    expect(scenario.expectations[1].conditions.map(formatCondition)).toEqual(["open:study", "at == study"]);
  });

  it.each([
    ['truth: { "open:{door}": true }', "unknown-kind"],
    ['truth: { "open:{room}": ajar }', "bad-value"],
    ['expect: [{ always: ["open:{door}"] }]', "unknown-kind"],
    ['expect: [{ always: ["open:{room} == ajar"] }]', "bad-value"],
    ['skills: { "go(hall, attic)": {} }', "bad-value"],
    ["events: [{ type: unblock, skill: go, args: { from: hall } }]", "bad-value"],
    ['sensors: { "shut:*": { period: 1s } }', "unknown-fact"],
  ])("is refused, with one error, for %s", (text, code) => expect(problemsOf(read(text))).toEqual([`1 error ${code}`]));
});
