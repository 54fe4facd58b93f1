import { describe, expect, it } from "vitest";
import { projectOf } from "../../formats/formats.testkit";
import { RUN_START, runScenario } from "./run";

const BAKERY = `goal: [served]
facts:
  oven: { values: [hot, cold], valid_for: 30s }
skills:
  - { name: check-oven, observes: [oven], cost: 1, duration: 2s }
  - { name: knead, postconditions: [dough], cost: 1, duration: 5s }
  - { name: bake, preconditions: [dough, oven == hot], postconditions: [bread], cost: 2, duration: 10s }
  - { name: serve, preconditions: [bread], postconditions: [served], cost: 1, duration: 3s }
`;
const TRIP = `goal: [out]
skills:
  - { name: pack, postconditions: [packed], cost: 1, duration: 20s }
  - { name: slow-pack, postconditions: [packed], cost: 5, duration: 20s }
  - { name: exit, preconditions: [packed], postconditions: [out], cost: 1, duration: 3s }
  - { name: whistle, postconditions: [tune], cost: 9 }
triggers:
  - { name: visitor, on: bell, wake: llm, goal: [greeted] }
`;
const COLD = "truth: { oven: cold }\n";

function runner(world, scenario) {
  const project = projectOf({ "world.yaml": world, "a.scenario.yaml": scenario });
  expect(project.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return (seed = 1) => runScenario(project, project.scenarios[0], seed);
}
const run = (world, scenario) => runner(world, scenario)();
const blame = async (world, scenario) => {
  const { events, breaches } = await run(world, scenario);
  return { cause: breaches[0]?.cause, event: events[breaches[0]?.seq - 1] };
};
const failing = (...names) => `skills: { ${names.map((name) => `${name}: { failure_rate: 100% }`)} }\n`;

describe("patience", () => {
  it("gives the rate that paper gives", async () => {
    const once = runner(BAKERY, `${COLD}changes: [{ about_every: 5m, set: [oven = hot] }]`);
    const stuck = await run(BAKERY, COLD);
    const lastLookMs = stuck.events.findLast(({ type }) => type === "observe").at - RUN_START;
    expect(stuck.tookMs).toBeLessThanOrEqual(70_000);
    let passes = 0;
    for (let seed = 1; seed <= 300; seed++) passes += Number((await once(seed)).breaches.length === 0);
    const known = 1 - Math.exp(-lastLookMs / 300_000);
    expect(Math.abs(passes / 300 - known)).toBeLessThan(3 * Math.sqrt((known * (1 - known)) / 300));
  });

  const walking = `${BAKERY.replace("observes:", "preconditions: [near], observes:").replace("facts:", "facts:\n  near: { valid_for: 5s }")}
  - { name: walk, postconditions: [near], idempotent: true }`;
  const twoFacts = `${BAKERY.replace("[dough,", "[dough, lit,").replace("facts:", "facts:\n  lit: { valid_for: 20s }")}
  - { name: check-light, observes: [lit] }`;
  const charging = `${BAKERY.replace("facts:", "facts:\n  charged: { initial: true, valid_for: 20s }")}
  - { name: charge, postconditions: [charged], idempotent: true }
triggers: [{ name: low, when: [STALE charged], wake: dock, goal: [charged] }]`;
  it.each([
    ["a lifetime shorter than the look", BAKERY, `${COLD}lifetimes: { oven: 1s }`],
    ["the selector", BAKERY, `${COLD}policy: selector`],
    ["a sensor that leaves it unsure", BAKERY, `${COLD}sensors: { oven: { skill: check-oven, confidence: 60% } }`],
    ["a walk before each look", walking, COLD],
    ["the selector's walks", walking, `${COLD}policy: selector`],
    ["another look that goes well", twoFacts, "truth: { oven: cold, lit: true }"],
    ["a trigger's errands", charging, COLD],
  ])("is not renewed by %s", async (_name, world, scenario) => {
    const { events, tookMs } = await run(world, scenario);
    expect(events.at(-1).ending).toBe("the agent gave up");
    expect(tookMs).toBeGreaterThanOrEqual(60_000);
    expect(tookMs).toBeLessThan(80_000);
  });

  it("is not lengthened by a timed expectation", async () => {
    const heats = "changes: [{ when: [dough], after: 3m, set: [oven = hot] }]\nsensors: { oven: { period: 5s } }\n";
    const scenario = `${COLD}${heats}expect: [{ eventually: [served], within: 10m }]\n`;
    expect((await blame(BAKERY, scenario)).cause).toBeDefined();
    expect((await run(BAKERY, `${scenario}patience: 5m`)).breaches).toEqual([]);
  });

  it("starts again when a goal that was reached is lost", async () => {
    const world = `goal: [lit]
facts: { lit: {}, power: {} }
skills: [{ name: switch, preconditions: [power], postconditions: [lit], idempotent: true }]`;
    const scenario = `truth: { power: true }
sensors: { lit: { period: 1s }, power: { period: 1s } }
changes:
  - { when: [done:switch], after: 3m, set: [NOT lit, NOT power] }
  - { when: [NOT power], after: 20s, set: [power] }
expect: [{ at: 4m, that: [lit] }]`;
    expect((await run(world, scenario)).breaches).toEqual([]);
  });

  it("is not used by an agent with a way forward, however slow", async () => {
    const slow = "skills: { check-oven: { duration: 2m }, knead: { duration: 3m, failure_rate: 50% } }";
    const once = runner(
      twoFacts,
      `truth: { oven: hot, lit: true }\npatience: 0s\nretries: 20\n${slow}\nlifetimes: { "*": 10m }`,
    );
    for (let seed = 1; seed <= 10; seed++) expect((await once(seed)).breaches).toEqual([]);
  });
});

describe("the blame", () => {
  it.each([
    ["not on a failure that a fallback made up for", ["pack", "exit"], "exit"],
    ["on the fallback when that fails too", ["pack", "slow-pack"], "slow-pack"],
    ["not on a failure while it waited", ["exit", "whistle"], "exit"],
  ])("falls %s", async (_name, names, skill) => {
    expect(await blame(TRIP, failing(...names))).toMatchObject({
      cause: `${skill} failed by chance`,
      event: { type: "skill", skill, result: "failed" },
    });
  });

  it.each([
    ["", BAKERY, COLD],
    [", at a limit too", BAKERY, `${COLD}patience: 2h`],
    [
      ", though it changed after the last look",
      BAKERY,
      `${COLD}changes: [{ when: [dough], after: 50s, set: [oven = hot] }]`,
    ],
    [", after a fallback", `${BAKERY}  - { name: buy, postconditions: [dough], cost: 4 }`, COLD + failing("knead")],
  ])("falls on the hidden world, at its first reading%s", async (_name, world, scenario) => {
    const { events, breaches } = await run(world, scenario);
    const seq = events.findIndex(({ type }) => type === "observe") + 1;
    expect(breaches).toMatchObject([{ cause: "oven was cold, so bake could not run", seq }]);
  });

  it.each([
    ["accuracy: 0%, confidence: 100%", /wrong about oven|oven went stale/],
    ["confidence: 60%", /unsure of oven/],
    ["dropout: 100%", /no reading of oven/],
  ])("falls on a sensor with %s when the oven was hot", async (fields, cause) => {
    const scenario = `truth: { oven: hot }\nsensors: { oven: { skill: check-oven, ${fields} } }`;
    expect((await blame(BAKERY, scenario)).cause).toMatch(cause);
  });

  it("falls on a look that failed, and on a failure that the script reports", async () => {
    expect((await blame(BAKERY, failing("check-oven"))).cause).toBe("check-oven failed by chance");
    expect((await blame(TRIP, "events: [{ at: 1s, type: skill, skill: exit, result: failed }]")).cause).toBe(
      "exit failed",
    );
  });

  it("has the same words whatever a number was", async () => {
    const world =
      "goal: [x]\nfacts: { fuel: { type: number } }\nskills: [{ name: go, preconditions: [fuel > 9], postconditions: [x] }]";
    const { cause } = await blame(world, "truth: { fuel: 3 }\nsensors: { fuel: { period: 5s } }");
    expect(cause).toBe("fuel > 9 was false, so go could not run");
  });
});

describe("reaches_goal: false", () => {
  const NOT_REACHED = "expect: [{ reaches_goal: false }]\n";

  it.each([
    ["undone", "changes: [{ at: 40s, set: [NOT out] }]\nevents: [{ at: 50s, type: tick }]"],
    ["covered by a trigger's", "events: [{ at: 50s, type: signal, name: bell }]"],
    ["covered by a pushed one", "events: [{ at: 50s, type: goal, op: push, conditions: [greeted] }]"],
    ["replaced", "events: [{ at: 50s, type: goal, conditions: [greeted] }]"],
    ["reached under another", "changes: [{ at: 9s, set: [out] }]\nevents: [{ at: 1s, type: signal, name: bell }]"],
  ])("is broken by a goal that is %s", async (_name, rest) => {
    expect(await blame(TRIP, NOT_REACHED + rest)).toMatchObject({
      cause: "expected the goal not to be reached",
      event: { type: "truth", key: "out", value: true },
    });
  });

  it("is not broken by a sub-goal, or by a goal that was replaced from the start", async () => {
    const pushed = "events: [{ at: 0, type: goal, op: push, conditions: [packed] }]";
    const replaced = "truth: { out: true }\nevents: [{ at: 0, type: goal, conditions: [greeted] }]";
    for (const rest of [pushed, replaced]) expect((await run(TRIP, NOT_REACHED + rest)).breaches).toEqual([]);
  });

  it.each([
    ["while the agent is at work", `${NOT_REACHED}limit: 10s`, "10s"],
    ["before a scripted event", "limit: 1m\nevents: [{ at: 2m, type: signal, name: bell }]", "1m"],
  ])("or any other pass is not proved by a run that is stopped %s", async (_name, scenario, limit) => {
    expect((await blame(TRIP, scenario)).cause).toBe(`stopped at the limit of ${limit}`);
  });

  it("is met by an agent that is still stuck when the time is up", async () => {
    expect((await run(BAKERY, `${COLD}${NOT_REACHED}limit: 5m\npatience: 1h`)).breaches).toEqual([]);
  });
});
