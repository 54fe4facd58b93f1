import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { isProjectPath, readProject } from "../../formats";
import { fileOf } from "../../formats/formats.testkit";
import { runScenario } from "..";
import { Deliberation } from "../deliberation";

const HOME = join(import.meta.dirname, "../../../public/examples/home-robot");
const worldWith = (rest, scenario) =>
  readProject([
    fileOf("world.yaml", `version: 2\ngoal: [served]\n${rest}`),
    fileOf("a.scenario.yaml", `retries: 4\nskills: { mix: { failure_rate: 50% } }\n${scenario}`),
  ]);
const MIX = "{ name: mix, postconditions: [mixed], duration: 10s }";
const serving = (need) => `skills:
  - ${MIX}
  - { name: serve, preconditions: [mixed, ${need}], postconditions: [served], cost: 1 }
  - { name: buy, preconditions: [mixed], postconditions: [served], cost: 9 }
`;

/** In each, the number of failures so far decides what is best next. */
const PROJECTS = {
  "a tally of failures": () => worldWith(serving(`{ rule: 'fact("failures:mix") < 1' }`), ""),
  "the time": () => worldWith(serving(`{ rule: 'now < timestamp("2026-01-01T12:00:25Z")' }`), ""),
  "a lifetime": () => worldWith(`facts: { warm: { initial: true, valid_for: 25s } }\n${serving("warm")}`, ""),
  "a machine's delay": () =>
    worldWith(
      `machines: { oven: { initial: cold, states: { cold: { after: { 45s: hot } }, hot: {} } } }\n${serving("oven == hot")}`,
      "",
    ),
  "noisy sensors": () =>
    readProject(
      readdirSync(HOME, { recursive: true })
        .filter(isProjectPath)
        .map((path) => fileOf(path, readFileSync(join(HOME, path)))),
    ),
};

test.each(Object.keys(PROJECTS))("earlier runs leave a run with %s as it would be alone", async (name) => {
  const project = PROJECTS[name]();
  expect(project.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  for (const scenario of project.scenarios)
    for (let seed = 1; seed <= 8; seed++)
      expect(await runScenario(project, scenario, seed)).toEqual(await runScenario({ ...project }, scenario, seed));
});

test("a situation that an earlier run has met is not decided again", async () => {
  const project = worldWith(serving("mixed"), "");
  const decided = vi.spyOn(Deliberation.prototype, "decision");
  for (let seed = 1; seed <= 40; seed++) await runScenario(project, project.scenarios[0], seed);
  expect(decided.mock.calls.length).toBeGreaterThan(2);
  expect(decided.mock.calls.length).toBeLessThan(12);
  decided.mockRestore();
});
