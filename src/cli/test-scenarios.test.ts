import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { foldersIn } from "../../.scripts/bundled-folders";
import { folderWith, worldbench } from "./cli.testkit";

const EXAMPLES = join(import.meta.dirname, "../../public/examples");
const json = async (...args) => {
  const { code, out } = await worldbench([...args, "--json"]);
  return { code, ...JSON.parse(out) };
};

test.each(foldersIn(EXAMPLES))("the scenarios of the %s example pass", async (name) => {
  const { code, passed, failed, scenarios, diagnostics } = await json("test", join(EXAMPLES, name));
  expect({ code, failed, diagnostics }).toEqual({ code: 0, failed: 0, diagnostics: [] });
  expect(passed).toBeGreaterThan(0);
  if (name !== "home-robot") return;
  const [expiring, lasting] = scenarios.map(({ interval }) => interval);
  expect(lasting[1]).toBeLessThan(expiring[0]);
});

test("a pass that would prove nothing is a failure", async () => {
  const skills = "skills: [{ name: boil, postconditions: [hot] }]\n";
  const testing = (scenarios) => worldbench(["test", folderWith({ "world.yaml": skills, ...scenarios })]);
  expect(await testing({})).toMatchObject({ code: 2, err: expect.stringContaining("has no scenarios") });
  expect(await testing({ "a.scenario.yaml": "runs: 1\n" })).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^FAIL a.*\n.*expects nothing/),
  });
  expect((await testing({ "a.scenario.yaml": "goal: [hot]\n" })).code).toBe(0);
});

test("a sabotaged copy fails at the event that broke it", async () => {
  const folder = folderWith({});
  cpSync(join(EXAMPLES, "release-pipeline"), folder, { recursive: true });
  const world = join(folder, "world.yaml");
  writeFileSync(world, readFileSync(world, "utf8").replace("canary.live, canary.healthy, tests", "canary.live, tests"));
  const [logs, junit] = [join(folder, "logs"), join(folder, "out/junit.xml")];
  const result = await json(
    "test",
    folder,
    "--only",
    "bad",
    "--runs",
    "3",
    "--seed",
    "40",
    "--logs",
    logs,
    "--junit",
    junit,
  );
  expect(result).toMatchObject({ code: 1, passed: 0, failed: 1, unexercised: ["read-metrics", "open-incident"] });

  const [failure] = result.scenarios[0].failures;
  expect(failure).toMatchObject({ cause: "expected never running:promote", runs: 3, seed: 40, line: 11 });
  const log = readFileSync(join(logs, "bad-build.seed-40.events.jsonl"), "utf8").split("\n");
  expect(JSON.parse(log[failure.seq - 1])).toMatchObject({ type: "start", skill: "promote" });
  expect(readFileSync(junit, "utf8")).toMatch(
    /tests="1" failures="1" errors="0".*<failure message="0 of 3 runs passed/s,
  );
});

test("a run's log is read again under the lifetimes that it tried", async () => {
  const [robot, logs] = [join(EXAMPLES, "home-robot"), folderWith({})];
  await worldbench(["test", robot, "--only", "never", "--runs", "1", "--logs", logs]);
  const { facts, rejected, diagnostics } = await json(
    "state",
    robot,
    join(logs, readdirSync(logs)[0]),
    "--at",
    "2027-01-01",
  );
  expect({ door: facts.door.status, rejected, diagnostics }).toEqual({ door: "known", rejected: [], diagnostics: [] });
});

test("a broken scenario fails at its line, the others still run, and names stay text", async () => {
  const folder = folderWith({
    "world.yaml": "goal: [x]\nskills: [{ name: go, postconditions: [x] }]",
    "a.scenario.yaml": 'name: "<b>&\\"\\e"',
    "b.scenario.yaml": "skills:\n  og: { failure_rate: 1 }",
  });
  const { code, out } = await worldbench(["test", folder, "--junit", join(folder, "j.xml")]);
  expect(code).toBe(1);
  expect(out).toMatch(/b\.scenario\.yaml:2: error: the project has no skill named og.*1 passed, 1 failed/s);
  expect(readFileSync(join(folder, "j.xml"), "utf8")).toMatch(
    /errors="1".*<testcase name="&lt;b&gt;&amp;&quot;\uFFFD"/s,
  );
});

test.each([
  ["--runs", "0"],
  ["--seed", "x"],
  ["--only", "absent"],
])("%s %s is a wrong call", async (...flags) => {
  expect((await worldbench(["test", join(EXAMPLES, "resume"), ...flags])).code).toBe(2);
});
