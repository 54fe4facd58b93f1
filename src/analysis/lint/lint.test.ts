import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { foldersIn } from "../../../.scripts/bundled-folders";
import { loadTokenizer } from "../../context";
import { isProjectPath, readProject } from "../../formats";
import { assembleProject, declareSkill, type ProjectFile } from "../../model";
import { findPlan } from "../../planner";
import { initialWorld } from "../../world";
import { edited, filesOf, lint, skillFile } from "../analysis.testkit";
import { heavySkills, lintProject, weighSkills } from "../index";

const world = (...lines: string[]) => filesOf({ "world.yaml": `${lines.join("\n")}\n` });
const skill = (name: string, needs: string, makes: string, more = "") =>
  `  - { name: ${name}, preconditions: [${needs}], postconditions: [${makes}]${more && `, ${more}`} }`;
const summary = (files: readonly ProjectFile[]) =>
  lint(files).map(({ line, severity, code }) => `${line} ${severity} ${code}`);
const DOOR = "facts: { door: { values: [open, closed] } }";

/** Each has one fault, which gives one finding, and its repair leaves the project clean. */
const REPAIRED: Record<string, [ProjectFile[], string]> = {
  "a flag that nobody makes, with skills behind it": [
    world("skills:", skill("a", "key", "x"), skill("b", "x, key", "y")),
    "2 warning no-producer",
  ],
  "a value that nobody sets": [world("skills:", skill("a", "speed > 3", "x")), "2 warning no-producer"],
  "a misspelt precondition": [
    world("skills:", skill("a", "", "tea.brewed"), skill("b", "tea.brewde", "x")),
    "3 warning no-producer",
  ],
  "waiting for a misspelt skill": [
    world("skills:", skill("boil-water", "", "x"), skill("b", "done:boil-watr", "y")),
    "3 warning no-producer",
  ],
  "waiting for no skill": [world("skills:", skill("b", "done:somebody", "y")), "2 warning no-producer"],
  "a trigger on a flag that nobody makes": [
    world("triggers:", "  - name: t", "    wake: llm", "    when: [alarm]"),
    "4 warning no-producer",
  ],
  "a misspelt goal": [world("goal: [tea_served]", "skills:", skill("a", "", "tea.served")), "1 error unreachable-goal"],
  "a goal against itself": [world("goal: [x, NOT x]", "skills:", skill("a", "", "x")), "1 error unreachable-goal"],
  "a loop of three, with a skill behind it": [
    world("skills:", skill("d", "x", "w"), skill("a", "z", "x"), skill("b", "x", "y"), skill("c", "y", "z")),
    "3 error dependency-cycle",
  ],
  "a skill that waits for itself": [world("skills:", skill("a", "done:a", "x")), "2 error dependency-cycle"],
  "needing x and NOT x": [world("skills:", skill("a", "", "x"), skill("b", "x, NOT x", "y")), "3 error contradiction"],
  "needing an empty range": [
    world("facts: { n: { type: number } }", "skills:", skill("a", "n > 5, n < 3", "x")),
    "3 error contradiction",
  ],
  "making x and NOT x": [world("skills:", skill("a", "", "x, NOT x")), "2 error contradiction"],
  "writing another's fact": [
    world("facts: { n: { type: number, owners: [meter] } }", "skills:", skill("a", "", "n = 1")),
    "3 error not-owner",
  ],
  "looking at another's fact": [
    world("facts: { n: { type: number, owners: [meter] } }", "skills:", "  - { name: a, observes: [n] }"),
    "3 warning refused-reading",
  ],
  "writing a machine's state": [
    world("machines: { m: { initial: p, states: { p: {}, q: {} } } }", "skills:", skill("a", "", "m = q")),
    "3 error not-owner",
  ],
  "a misspelt value in a condition": [world(DOOR, "skills:", skill("a", "door != opne", "x")), "3 error bad-value"],
  "a misspelt value in an effect": [
    world(DOOR, "skills:", skill("a", "", "door = opne"), skill("b", "door == open", "x")),
    "3 error bad-value",
  ],
  "a misspelt value in a trigger": [
    world(DOOR, "triggers:", "  - name: t", "    wake: llm", "    when: [door == opne]"),
    "5 error bad-value",
  ],
  "reading a model's note": [world("skills:", skill("a", "scratch.idea", "x")), "2 warning never-runs"],
  "a step that can come too early": [
    world("goal: [filled, sealed]", "skills:", skill("fill", "NOT sealed", "filled"), skill("seal", "", "sealed")),
    "4 warning dead-end",
  ],
  "an unsure effect": [
    world("goal: [y]", "skills:", skill("a", "", "x", "confidence: 0.6"), skill("b", "x", "y")),
    "3 warning unsure-effect",
  ],
  "two spellings of an effect": [
    world("skills:", skill("a", "", "tea.hot"), skill("b", "", "Tea_Hot"), skill("c", "tea.hot", "x")),
    "3 warning near-duplicate-key",
  ],
  "a guard on no skill": [
    world("skills:", skill("boil-water", "", "x"), skill("b", "NOT done:boil-watr", "y")),
    "3 warning unknown-skill",
  ],
  "a related skill that is not there": [
    world("skills:", skill("a", "", "x", "related_skills: [nowhere]")),
    "2 warning unknown-skill",
  ],
  "contracts at the top of headers": [
    filesOf({ ...skillFile("a", "", "postconditions: [x]\n"), ...skillFile("b", "", "preconditions: [x]\n") }),
    "4 info agent-skills",
  ],
  "a name unlike its folder": [
    filesOf({ "make-tea/SKILL.md": "---\nname: Make Tea\ndescription: Brews.\n---\n" }),
    "2 warning agent-skills",
  ],
};

const REPORTED: Record<string, [ProjectFile[], string[]]> = {
  "a goal behind a flag that nobody makes": [
    world("goal: [y]", "skills:", skill("a", "x", "y")),
    ["1 error unreachable-goal", "3 warning no-producer"],
  ],
  "a goal that spends one coin twice": [
    world(
      "goal: [p, q]",
      "initial: [coin]",
      "skills:",
      skill("a", "coin", "p, NOT coin"),
      skill("b", "coin", "q, NOT coin"),
    ),
    ["1 error unreachable-goal"],
  ],
  "conditions that never hold together, but not the skill behind": [
    world(
      "initial: [coin]",
      "skills:",
      skill("a", "coin", "p, NOT coin"),
      skill("b", "coin, p", "q"),
      skill("c", "p, q", "r"),
    ),
    ["4 warning never-runs"],
  ],
  "two separate loops": [
    world("skills:", skill("a", "y, q", "x"), skill("b", "x", "y"), skill("c", "q", "p"), skill("d", "p", "q")),
    ["2 error dependency-cycle", "4 error dependency-cycle"],
  ],
  "a machine's guard, on its line": [
    world(
      DOOR,
      "machines:",
      "  m:",
      "    initial: p",
      "    states:",
      "      q:",
      "      p: { always: { target: q, when: [door == ajar] } }",
    ),
    ["7 error bad-value"],
  ],
  "a fact that only skills own and none writes": [
    world("facts: { x: { owners: [a] } }", "skills:", skill("a", "", "y"), skill("b", "x", "z")),
    ["4 warning no-producer"],
  ],
  "another tool's field, and a long description": [
    filesOf({ "a/SKILL.md": `---\nname: a\ndescription: ${"word ".repeat(300)}\nargument-hint: x\n---\n` }),
    ["3 warning agent-skills", "4 info agent-skills"],
  ],
  "text that points to a missing skill": [
    filesOf({ ...skillFile("a", "See kit:b-c.\nThen kit:gone-away, not npm:install."), ...skillFile("b-c") }),
    ["6 warning unknown-skill"],
  ],
  "a field given twice, only once": [filesOf(skillFile("a", "", "cost: low\ncost: high\n")), ["5 error duplicate-key"]],
  "a broken file, and not the goal that it would have reached": [
    filesOf({ "world.yaml": "goal: [x]\n", "a/SKILL.md": "---\nname: a\npostconditions: [x]\n" }),
    ["1 error unclosed-header"],
  ],
};

const CLEAN: Record<string, ProjectFile[]> = {
  "a loop with a way in": world("goal: [y]", "initial: [x]", "skills:", skill("a", "y", "x"), skill("b", "x", "y")),
  "a goal that waits for a sensor": world("goal: [x]", DOOR, "skills:", skill("a", "door == open", "x, door = closed")),
  "a flag that a skill observes": world(
    "goal: [y]",
    "skills:",
    "  - { name: look, observes: [x] }",
    skill("a", "x, NOT y", "y"),
  ),
  "numbered and opposite keys": world(
    "skills:",
    skill("a", "", "room1, room2, locked, v1.11"),
    skill("b", "room1, v1.11", "unlocked, v11.1"),
  ),
  "a narrow range": world("facts: { n: { type: number } }", "skills:", skill("a", "n > 1, n < 1.5, n != 1.25", "x")),
  "a loss that can be made good": world(
    "goal: [p, q]",
    "skills:",
    skill("earn", "", "coin", "idempotent: true"),
    skill("a", "coin", "p, NOT coin"),
    skill("b", "coin", "q, NOT coin"),
  ),
  "an unsure effect that a look confirms": world(
    "skills:",
    skill("a", "", "x", "confidence: 0.6"),
    skill("b", "x", "y"),
    "  - { name: look, observes: [x] }",
  ),
  "a skill for audits": world(
    "skills:",
    skill("a", '"seen:{id}"', "x", "match: { tool: t }"),
    skill("b", "failures:a < 3", "y"),
    skill("c", "", '"seen:{id}"', "match: { tool: u }"),
  ),
};

describe("lint", () => {
  it.each(Object.entries(REPAIRED))("finds and repairs %s", (_, [files, finding]) => {
    expect(summary(files)).toEqual([finding]);
    expect(summary(edited(files, lint(files)[0]?.repair?.edits ?? []))).toEqual([]);
  });

  it.each(Object.entries(REPORTED))("finds %s", (_, [files, findings]) => expect(summary(files)).toEqual(findings));

  it.each(Object.entries(CLEAN))("accepts %s", (_, files) => expect(summary(files)).toEqual([]));

  const examples = join(import.meta.dirname, "../../../public/examples");
  it.each(foldersIn(examples))("accepts the example %s", (name) => {
    const paths = readdirSync(join(examples, name), { recursive: true, encoding: "utf8" }).filter(isProjectPath);
    expect(lint(paths.map((path) => ({ path, bytes: readFileSync(join(examples, name, path)) })))).toEqual([]);
  });

  it("calls a goal over flags unreachable exactly when the planner does", () => {
    const clauses = fc
      .uniqueArray(fc.tuple(fc.constantFrom(..."pqrs"), fc.boolean()), { maxLength: 2, selector: ([key]) => key })
      .map((items) => items.map(([key, holds]) => (holds ? key : `NOT ${key}`)).join(", "));
    const property = fc.property(
      clauses,
      fc.array(fc.tuple(clauses, clauses), { minLength: 1, maxLength: 6 }),
      (goal, contracts) => {
        const skills = contracts.map(([needs, makes], index) => skill(`s${index}`, needs, makes));
        const files = world(`goal: [${goal}]`, "initial: [p]", "skills:", ...skills);
        const project = readProject(files);
        const { status } = findPlan(project, initialWorld(project, 0), { goal: project.goal, objective: "steps" });
        expect(lint(files).some(({ code }) => code === "unreachable-goal")).toBe(status === "unreachable");
      },
    );
    fc.assert(property, { seed: 5, numRuns: 400 });
  });

  it("reports a loop of 20,000 skills once", () => {
    const skills = Array.from({ length: 20_000 }, (_, index) =>
      declareSkill(`s${index}`, { preconditions: [{ key: `done:s${(index + 1) % 20_000}`, op: "is" }] }),
    );
    expect(lintProject(assembleProject({ skills }), []).map(({ code }) => code)).toEqual(["dependency-cycle"]);
  });

  it("weighs skills with a real tokenizer, and reports only the heavy", async () => {
    const odd = `<|endoftext|> ${"a".repeat(9000)}`;
    const project = readProject(
      filesOf({ ...skillFile("a", "word ".repeat(6000)), ...skillFile("b"), ...skillFile("c", odd) }),
    );
    const tokens = weighSkills(project, await loadTokenizer());
    expect(tokens.get("b")).toBe(5);
    expect(heavySkills(project, tokens).map(({ file }) => file)).toEqual(["a/SKILL.md"]);
  });
});

it.each(["retry", "Make tea"])("knows that the workbench counts the failures of %s", (name) => {
  const needs = `failures:${name.replace(" ", "-")} < 3`;
  expect(summary(world("goal: [x]", "skills:", skill(name, needs, "x")))).toEqual([]);
});
