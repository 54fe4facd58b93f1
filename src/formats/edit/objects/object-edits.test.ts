import { describe, expect, it } from "vitest";
import type { ProjectEdit } from "../../../model";
import { readProject } from "../../index";
import { edited, filesOf, saidOf, textsAfter } from "../edit.testkit";

const WORLD = `version: 2
objects:
  room: [hall, study, study-annex] # the ground floor
  parcel: [book, lamp]
facts:
  robot.at: { values: room, initial: study }
  "at:{parcel}": { values: [hall, study, study-annex, robot], initial: study }
  mood: { values: [study, play] }
initial: ["link:hall:study", "link:study:study-annex", "length:hall:study = 4", "at:lamp = study"]
goal: ["at:{parcel} == hall", mood == study]
skills:
  - name: pick
    for: { p: parcel, r: room }
    preconditions: ["robot.at == {r}", "at:{p} == {r}"]
    postconditions: ["at:{p} = robot"]
    observes: ["at:{p}"]
`;
const GO = `---
name: go
metadata:
  ctxfst-for: "{from: room, to: room}"
  ctxfst-cost: '{of: ''fact("length:*:*", args.from, args.to)''}'
  ctxfst-preconditions: "robot.at == {from}, link:{from}:{to}"
  ctxfst-postconditions: "robot.at = {to}"
---
Goes to the study.
`;
const SCENARIO = `truth:
  at:book: study
  robot.at: { hall: 1, study: 1 }
events:
  - { at: 1s, type: skill, skill: go, args: { from: hall, to: study }, result: success }
expect:
  - never: [at:book == study, mood == study]
`;
const HOME = { "world.yaml": WORLD, "go/SKILL.md": GO, "day.scenario.yaml": SCENARIO };
const errorsAfter = (texts, ...edits: ProjectEdit[]) =>
  readProject(edited(filesOf(texts), ...edits)).diagnostics.filter(({ severity }) => severity === "error");

describe("kinds and objects", () => {
  it("adds a kind to a project without a world, as version 2", () => {
    const texts = textsAfter({}, { op: "add-objects", of: "room", objects: ["hall", "study", "hall"] });
    expect(readProject(filesOf(texts)).objects).toEqual(new Map([["room", ["hall", "study"]]]));
    expect(texts["world.yaml"]).toMatch(/^version: 2\n/);
  });

  it("adds an object and takes it away without a trace", () => {
    const added = textsAfter(HOME, { op: "add-objects", of: "room", objects: ["attic", "hall"] });
    expect(added["world.yaml"]).toBe(WORLD.replace("study-annex] #", "study-annex, attic] #"));
    expect(textsAfter(added, { op: "remove-object", name: "attic" })).toEqual(HOME);
  });

  it("renames an object wherever it is one, and nowhere else", () => {
    const office = (text) => text.replace(/(?<!mood == |mood: \{ values: \[)study(?!-)/g, "office");
    const texts = textsAfter(HOME, { op: "rename-object", name: "study", to: "office" });
    expect(texts).toEqual({ ...HOME, "world.yaml": office(WORLD), "day.scenario.yaml": office(SCENARIO) });
    expect(textsAfter(texts, { op: "rename-object", name: "office", to: "study" })).toEqual(HOME);
  });

  it("follows an object into expressions, and into keys that have no separator", () => {
    const world = `objects: { n: [a, b] }\ninitial: [lita, data]\nskills:\n  - name: s\n    for: { x: n }\n    preconditions: ["lit{x}", { rule: "args.x != 'a'" }]\n`;
    const texts = textsAfter({ "world.yaml": world }, { op: "rename-object", name: "a", to: "c" });
    expect(texts["world.yaml"]).toBe(
      `version: 2\n${world.replace("[a,", "[c,").replace("lita", "litc").replace("'a'", "'c'")}`,
    );
  });

  it("renames a kind in every file", () => {
    const texts = textsAfter(
      HOME,
      { op: "rename-kind", name: "room", to: "place" },
      { op: "rename-kind", name: "parcel", to: "box" },
    );
    expect(texts["world.yaml"]).toBe(WORLD.replaceAll("room", "place").replaceAll("parcel", "box"));
    expect(texts["go/SKILL.md"]).toBe(GO.replaceAll("room", "place"));
  });

  it("removes an object with its initial facts, but not from under a scenario", () => {
    const edit = { op: "remove-object", name: "study" } as const;
    expect(saidOf(HOME, edit)).toBe("cannot remove the object study: it is still named by day.scenario.yaml");
    const project = readProject(edited(filesOf({ "world.yaml": WORLD }), edit));
    expect(project.diagnostics).toEqual([]);
    expect([project.initial, project.initialValues.size]).toEqual([[], 0]);
    expect(project.facts.get("at:book")).toMatchObject({
      values: ["hall", "study-annex", "robot"],
      initial: undefined,
    });
  });

  it.each<[ProjectEdit, string]>([
    [{ op: "remove-kind", name: "parcel" }, "still used by the skill pick, the fact at:{parcel} and the goal"],
    [{ op: "rename-object", name: "study", to: "hall" }, "there is an object named hall already"],
    [{ op: "rename-kind", name: "rooms", to: "x" }, "Did you mean room?"],
    [{ op: "add-objects", of: "room", objects: ["a*"] }, "cannot be empty or hold *"],
    [{ op: "set-parameter", skill: "go", name: "by", of: "door" }, "there is no kind named door"],
    [{ op: "remove-parameter", skill: "go", name: "to" }, "Choose an object to take its place"],
    [{ op: "generalise", skill: "go", object: "attic", name: "r", of: "room" }, "go does not name attic"],
    [{ op: "rename", kind: "fact", name: "at:book", to: "x" }, "it is one of at:{parcel}"],
  ])("refuses %j", (edit, problem) => expect(saidOf(HOME, edit)).toContain(problem));

  it("renames a fact for a whole kind", () => {
    const edit = { op: "rename", kind: "fact", name: "at:{parcel}", to: "place:{parcel}" } as const;
    const moved = (text) => text.replace(/(?<!\.)\bat:(?=[{a-z])/g, "place:");
    expect(textsAfter(HOME, edit)).toEqual({
      ...HOME,
      "world.yaml": moved(WORLD),
      "day.scenario.yaml": moved(SCENARIO),
    });
  });

  it("lets one object's fact differ from its kind", () => {
    const project = readProject(
      edited(filesOf(HOME), { op: "set", kind: "fact", name: "at:book", field: "valid_for", value: "1m" }),
    );
    expect(project.facts.get("at:book")).toMatchObject({ validForMs: 60_000, initial: "study" });
    expect(project.facts.get("at:lamp")?.validForMs).toBeUndefined();
  });

  it("takes that fact along when the kind's is renamed", () => {
    const files = edited(filesOf(HOME), { op: "set", kind: "fact", name: "at:lamp", field: "valid_for", value: "1m" });
    const project = readProject(edited(files, { op: "rename", kind: "fact", name: "at:{parcel}", to: "in:{parcel}" }));
    expect([project.facts.get("in:lamp")?.validForMs, project.initialValues.get("in:lamp")]).toEqual([60_000, "study"]);
    expect(project.facts.has("at:lamp")).toBe(false);
  });

  it("edits values, goal and initial in their written form", () => {
    const world = { kind: "world", name: "" } as const;
    const texts = textsAfter(
      HOME,
      { op: "set", kind: "fact", name: "mood", field: "values", value: "room" },
      { ...world, op: "remove-item", field: "goal", item: "at:{parcel} == hall" },
      {
        ...world,
        op: "replace-item",
        field: "initial",
        item: "length:hall:study = 4",
        replacement: "length:{room}:{room}=1",
      },
    );
    expect(texts["world.yaml"]).toBe(
      WORLD.replace("[study, play]", "room")
        .replace('"at:{parcel} == hall", ', "")
        .replace("length:hall:study = 4", "length:{room}:{room} = 1"),
    );
  });
});

describe("parameters", () => {
  it("renames one in place, in text and in a scenario's events", () => {
    const texts = textsAfter(
      HOME,
      { op: "rename-parameter", skill: "go", name: "from", to: "here" },
      { op: "rename-parameter", skill: "pick", name: "p", to: "item" },
    );
    expect(texts["go/SKILL.md"]).toBe(GO.replaceAll("from", "here"));
    expect(texts["day.scenario.yaml"]).toBe(SCENARIO.replace("from", "here"));
    expect(texts["world.yaml"]).toBe(WORLD.replaceAll("{p}", "{item}").replace("p: parcel", "item: parcel"));
  });

  it("fixes one to an object, and generalises it again", () => {
    const fixed = textsAfter(HOME, { op: "remove-parameter", skill: "go", name: "to", object: "study" });
    expect(fixed["go/SKILL.md"]).toContain('"robot.at == {from}, link:{from}:study"');
    expect(fixed["day.scenario.yaml"]).toContain("args: { from: hall }");
    expect(errorsAfter(fixed)).toEqual([]);
    expect(textsAfter(fixed, { op: "generalise", skill: "go", object: "study", name: "to", of: "room" })).toEqual(HOME);
  });

  it("generalises a version 1 skill, and declares its facts for the whole kind", () => {
    const texts = {
      "world.yaml": "version: 1\nfacts:\n  dust.study: { type: number, valid_for: 1h } # grams\n",
      "clean/SKILL.md": `---\nname: clean\npreconditions:\n  - robot.at == study # first\n  - rule: fact("dust.study") > 2\npostconditions: [clean-study, studying]\n---\n`,
    };
    const after = textsAfter(texts, { op: "generalise", skill: "clean", object: "study", name: "r", of: "room" });
    const project = readProject(filesOf(after));
    expect(project.diagnostics).toEqual([]);
    expect(project.skills.get("clean")?.parameters).toMatchObject([{ name: "r", kind: "room", values: ["study"] }]);
    expect(after["clean/SKILL.md"]).toMatch(
      /robot.at == \{r\}"? # first\n.*fact\("dust.\*", args.r\) > 2.*\n.*clean-\{r\}.*, studying\]/,
    );
    expect(after["world.yaml"]).toMatch(
      /^version: 2\nfacts:\n {2}"?dust.\{room\}"?: \{ type: number, valid_for: 1h \} # grams\n/,
    );
  });

  it("follows a renamed fact into a cost, and converts both ways", () => {
    const renamed = textsAfter(HOME, { op: "rename", kind: "fact", name: "length:*:*", to: "metres:*:*" });
    expect(renamed["go/SKILL.md"]).toBe(GO.replace("length", "metres"));
    const contract = (files) => {
      const { parameters, cost, preconditions } = readProject(files).skills.get("go");
      return [parameters.map(({ name, values }) => [name, values]), cost, preconditions];
    };
    const ctxfst = edited(filesOf(HOME), { op: "convert", form: "ctxfst" });
    expect(contract(ctxfst)).toEqual(contract(filesOf(HOME)));
    expect(contract(edited(ctxfst, { op: "convert", form: "portable" }))).toEqual(contract(filesOf(HOME)));
  });
});
