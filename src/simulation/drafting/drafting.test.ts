import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isProjectPath, readProject } from "../../formats";
import { fileOf } from "../../formats/formats.testkit";
import { mayWrite } from "../../model";
import { conditions } from "../../world/world.testkit";
import { runScenario } from "..";
import { headless } from "../loop.testkit";
import { Dice } from "../scenario/dice";
import { keepSession } from "./keep-session";
import { starterScenario } from "./starter";

const ROOT = join(import.meta.dirname, "../../../public/examples");
const EXAMPLES = readdirSync(ROOT, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
/** For an example with no goal of its own, where a scenario that is given none would prove nothing. */
const SESSION_GOALS = { "customer-service": conditions(["done:give-voucher"]) };
const filesOf = (example) =>
  readdirSync(join(ROOT, example), { recursive: true })
    .filter((path) => isProjectPath(path) && !path.includes(".scenario."))
    .map((path) => fileOf(path, readFileSync(join(ROOT, example, path))));

function scenarioIn(files, text) {
  const project = readProject([...files, fileOf("new.scenario.yaml", text)]);
  expect(project.diagnostics.filter(({ file }) => file === "new.scenario.yaml")).toEqual([]);
  return [project, project.scenarios[0]];
}

test.each(EXAMPLES)("a new scenario for %s covers the project, and mostly succeeds", async (example) => {
  const files = filesOf(example);
  const [project, scenario] = scenarioIn(files, starterScenario(readProject(files), SESSION_GOALS[example]));
  const declared = [...project.facts.values()].filter(({ kind }) => kind === "declared");
  expect(scenario.sensors.flatMap(({ keys }) => keys)).toEqual(declared.map(({ key }) => key));
  const runs = await Promise.all(Array.from({ length: 20 }, (_, seed) => runScenario(project, scenario, seed)));
  expect(runs.flatMap(({ breaches }) => breaches[0]?.cause ?? []).slice(4)).toEqual([]);
});

test("a new scenario pursues the goal that it is given, and names it only if it is not the project's", async () => {
  const world = `facts: { power: { type: boolean, initial: false } }\nskills: [{ name: boil, preconditions: [power], postconditions: [hot] }]`;
  const files = [fileOf("world.yaml", world)];
  const withGoal = readProject([fileOf("world.yaml", `${world}\ngoal: [hot]`)]);
  const [project, scenario] = scenarioIn(files, starterScenario(readProject(files), withGoal.goal));
  expect(scenario.goal).toEqual(withGoal.goal);
  expect(await runScenario(project, scenario, 1)).toMatchObject({ breaches: [], cost: 2 });
  expect(starterScenario(withGoal, structuredClone(withGoal.goal))).not.toMatch(/^goal:/m);
});

test.each(["90m", "9d"])("a new scenario leaves time for a wait of %s", async (delay) => {
  const world = `version: 2
goal: [baked]
facts: { flour: { type: boolean } }
skills:
  - { name: knead, preconditions: [flour], postconditions: [dough] }
  - { name: bake, preconditions: [timer == rung], postconditions: [baked] }
machines:
  timer:
    initial: idle
    states: { idle: { always: { target: proving, when: [dough] } }, proving: { after: { ${delay}: rung } }, rung: {} }`;
  const files = [fileOf("world.yaml", world)];
  const [project, scenario] = scenarioIn(files, starterScenario(readProject(files)));
  const { breaches, events } = await runScenario(project, scenario, 1);
  expect(breaches).toEqual([]);
  expect(events.length).toBeLessThan(200);
});

test.each([", initial: 0", ""])("a new scenario leaves a counter to the agent%s", async (initial) => {
  const world = `version: 2
goal: [sold >= 3]
facts: { sold: { type: number${initial} } }
skills: [{ name: sell, postconditions: [sold += 1], idempotent: true, duration: 1m }]`;
  const files = [fileOf("world.yaml", world)];
  const [project, scenario] = scenarioIn(files, starterScenario(readProject(files)));
  expect(scenario.changes).toEqual([]);
  const { breaches, cost } = await runScenario(project, scenario, 1);
  expect(breaches).toEqual([]);
  expect(cost).toBeGreaterThanOrEqual(6);
});

test("names that YAML would misread stay text in a new scenario", () => {
  const world = `facts: { "no": { values: ["007", "a: b"] }, "#x": { type: text } }\nskills: [{ name: "true", postconditions: [y] }]`;
  const files = [fileOf("world.yaml", world)];
  const [, scenario] = scenarioIn(files, starterScenario(readProject(files)));
  expect([...scenario.truth].map(([key, [{ value }]]) => [key, value])).toEqual([
    ["no", "007"],
    ["#x", ""],
  ]);
  expect([...scenario.skills.keys()]).toEqual(["true"]);
});

function player(files) {
  const agent = headless({}, { project: readProject(files) });
  const send = (event, waitMs = 0) => agent.replay.append([{ at: agent.world().clock + waitMs, ...event }]);
  async function failOnce() {
    const { execute } = agent.host;
    agent.host.execute = async () => ({ result: "failed" });
    await agent.go("step");
    agent.host.execute = execute;
    for (const skill of agent.world().blocked.keys()) send({ type: "unblock", skill });
  }
  async function keep() {
    const kept = await keepSession({ files, events: agent.replay.events, startedAt: agent.world().startedAt });
    const [project, scenario] = scenarioIn(files, kept.text);
    return { ...kept, scenario, run: await runScenario(project, scenario, scenario.seed) };
  }
  return { ...agent, send, failOnce, keep };
}

const skillsIn = (events) =>
  events.flatMap(({ type, skill, result }) => (type === "skill" ? `${skill} ${result}` : []));

describe("keeping a session", () => {
  test("scripts what was sent, with the truth following, and reproduces a failure", async () => {
    const files = filesOf("home-robot");
    const hand = player(files);
    hand.send({ type: "observe", key: "door", value: "open", source: "camera" });
    hand.send({ type: "observe", key: "battery", value: 1, source: "stranger" });
    await hand.failOnce();
    await hand.go("run");
    const { scenario, run, differences, text } = await hand.keep();
    expect(differences).toEqual([]);
    expect(skillsIn(run.events)).toEqual(skillsIn(hand.replay.events));
    expect(Object.fromEntries([...scenario.truth].map(([key, [{ value }]]) => [key, value]))).toEqual({
      door: "open",
      "user.location": "study",
    });
    expect(new Set(scenario.expectations.map(({ kind }) => kind))).toEqual(new Set(["goal", "at", "order", "cost"]));

    const dearer = readFileSync(join(ROOT, "home-robot/world.yaml"), "utf8").replace("duration: 15s", "cost: 9");
    const sabotaged = await runScenario(...scenarioIn([fileOf("world.yaml", dearer)], text), scenario.seed);
    expect(sabotaged.breaches.map(({ cause }) => cause).join()).toContain("total cost");
  });

  test("replays a door that shuts right behind the skill that opened it", async () => {
    const hand = player(filesOf("home-robot"));
    while (!hand.ran().includes("open-door")) await hand.go("step");
    hand.send({ type: "observe", key: "door", value: "closed" });
    await hand.go("run");
    const { run, differences } = await hand.keep();
    expect([differences, run.breaches]).toEqual([[], []]);
    expect(skillsIn(run.events)).toEqual(skillsIn(hand.replay.events));
    expect(hand.ran().filter((skill) => skill === "open-door")).toHaveLength(2);
  });

  test("says where the agent does not do what the person did", async () => {
    const hand = player(filesOf("home-robot"));
    hand.send({ type: "start", skill: "charge" });
    await hand.go("run");
    const { differences, run, text } = await hand.keep();
    expect(differences[0]).toMatch(/^Step 1 was charge in the session/);
    expect(differences[1]).toMatch(/^Left out.*battery == 100/);
    expect(text).toContain(`# ${differences[0]}`);
    expect(run.breaches).toEqual([]);
  });

  test("refuses one in which nothing was played", async () => {
    const hand = player(filesOf("resume"));
    await hand.go("run");
    hand.send({ type: "reset" });
    hand.send({ type: "tick" });
    await expect(hand.keep()).rejects.toThrow("Nothing has happened");
  });

  test.each(EXAMPLES)("passes for varied sessions of %s", async (example) => {
    const files = filesOf(example);
    // One session of the whole home is as long as many of the others.
    for (let seed = 1; seed <= (example === "whole-home" ? 1 : 4); seed++) {
      const [hand, dice] = [player(files), new Dice(seed, example)];
      const facts = [...hand.project.facts.values()].filter((spec) => spec.values && mayWrite(spec, "user"));
      hand.send({ type: "signal", name: "bell" });
      const freeze = hand.project.facts.has("freeze");
      for (let move = 0; move < 6; move++) {
        if (freeze) hand.send({ type: "observe", key: "freeze", value: false, source: "calendar" });
        const fact = dice.pick(facts);
        if (fact && dice.chance(0.3))
          hand.send({ type: "observe", key: fact.key, value: dice.pick(fact.values) }, dice.pick([0, 3000]));
        await (dice.chance(0.15) ? hand.failOnce() : hand.go("step"));
      }
      if (dice.chance(0.8)) await hand.go("run");
      const { run, differences, text } = await hand.keep();
      expect(run.breaches, text).toEqual([]);
      if (!differences.some((said) => /^(Step|The replay goes on)/.test(said)))
        expect(skillsIn(run.events)).toEqual(skillsIn(hand.replay.events));
    }
  });
});
