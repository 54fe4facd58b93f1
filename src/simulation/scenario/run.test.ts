import { describe, expect, it } from "vitest";
import { projectForLog } from "../../model";
import { beliefOf } from "../../world";
import { projectOf, Replay } from "../../world/world.testkit";
import { isMistaken } from "./mistakes";
import { RUN_START, runScenario } from "./run";
import { scenarioOf } from "./scenario.testkit";

const chain = projectOf({
  goal: ["c"],
  skills: { one: { post: ["a"] }, two: { pre: ["a"], post: ["b"] }, three: { pre: ["b"], post: ["c"] } },
});
const house = projectOf({
  goal: ["inside"],
  facts: {
    door: { values: ["open", "closed"], validForMs: 5000 },
    battery: { type: "number", initial: 50 },
  },
  skills: {
    look: { observes: ["door"], cost: 1 },
    push: { pre: ["door == closed"], post: ["door = open"], idempotent: true },
    dress: { post: ["dressed"], durationMs: 10_000 },
    enter: { pre: ["door == open", "dressed", "battery > 10"], post: ["inside"] },
  },
});
const run = (project, fields, seed = 1) => runScenario(project, scenarioOf(fields), seed);
const culprit = ({ events, breaches }) => events[breaches[0].seq - 1];
const ofType = ({ events }, type) => events.filter((event) => event.type === type);

async function runsOf(project, fields, count) {
  const runs = [];
  for (let seed = 1; seed <= count; seed++) runs.push(await run(project, fields, seed));
  return runs;
}
const share = (runs, test) => runs.filter(test).length / runs.length;
const passes = ({ breaches }) => breaches.length === 0;
/** Within three standard errors of the known answer. */
const near = (rate, known, runs = 1000) =>
  expect(Math.abs(rate - known)).toBeLessThan(3 * Math.sqrt((known * (1 - known)) / runs));

describe("rates with a known answer", () => {
  const skills = { one: { failureRate: 0.2 }, two: { failureRate: 0.2 }, three: { failureRate: 0.2 } };

  it("three steps that each succeed 80% of the time give 51.2%", async () => {
    near(share(await runsOf(chain, { skills }, 1000), passes), 0.512);
  });

  it("one retry each makes that 0.96³", async () => {
    near(share(await runsOf(chain, { skills, retries: 1 }, 500), passes), 0.96 ** 3, 500);
  });

  it("a sensor is right, lost and noisy as often as it says", async () => {
    const sensors = {
      eye: { key: "door", periodMs: 1000, accuracy: 0.8, dropout: 0.25 },
      gauge: { key: "battery", periodMs: 1000, noise: 2 },
    };
    const seen = ofType(
      await run(house, { goal: [], sensors, patienceMs: 3_999_000, limitMs: 3_999_000, policy: "selector" }),
      "observe",
    );
    const from = (source) => seen.filter((event) => event.source === source).map(({ value }) => value);
    near(from("eye").length / 4000, 0.75, 4000);
    near(from("eye").filter((value) => value === "open").length / from("eye").length, 0.8, 3000);
    near(from("gauge").filter((value) => Math.abs(value - 50) < 2).length / 4000, 0.6827, 4000);
  });

  it("a random change comes within its mean time in 1 - 1/e of runs, and a start is drawn by weight", async () => {
    const changes = [{ kind: "random", meanMs: 3000, set: ["rain"] }];
    const truth = {
      sun: [
        { value: true, weight: 3 },
        { value: false, weight: 1 },
      ],
    };
    const runs = await runsOf(chain, { changes, truth }, 400);
    near(
      share(runs, (result) => ofType(result, "truth").some(({ key }) => key === "rain")),
      1 - 1 / Math.E,
      400,
    );
    near(
      share(runs, (result) => ofType(result, "truth")[0].value),
      0.75,
      400,
    );
  });
});

describe("a seed", () => {
  const eye = { key: "door", periodMs: 700, accuracy: 0.75, dropout: 0.2, delayMs: 300 };
  const changes = [{ kind: "random", meanMs: 4000, varies: ["door"] }];

  it("fixes the log, which replays with no refusal and no step past the gate", async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const fields = { sensors: { eye }, changes, retries: 2, lifetimes: { door: "3s" } };
      const { events } = await run(house, fields, seed);
      expect((await run(house, fields, seed)).events).toEqual(events);
      const { notes } = new Replay(projectForLog(house, events[0]), events);
      expect(notes.filter(({ kind }) => kind === "violation" || kind === "rejected")).toEqual([]);
    }
    expect(await run(house, { sensors: { eye } }, 2)).not.toMatchObject({
      events: (await run(house, { sensors: { eye } })).events,
    });
  });

  it("gives a sensor the same numbers when another is added", async () => {
    const readings = async (sensors) =>
      ofType(await run(house, { sensors, changes }), "observe").filter(({ source }) => source === "eye");
    const alone = await readings({ eye });
    expect(alone.length).toBeGreaterThan(5);
    expect(await readings({ gauge: { key: "battery", periodMs: 300, noise: 1 }, eye })).toEqual(alone);
  });
});

describe("the hidden world", () => {
  const shuts = { changes: [{ kind: "timed", atMs: 3000, set: ["door = closed"] }], retries: 1 };
  const told = [{ at: 0, type: "observe", key: "door", value: "open" }];

  it("fails a skill that runs on a wrong belief, which an expiry would have prevented", async () => {
    const trusting = await run(house, { ...shuts, events: told, lifetimes: { "*": "never" } });
    expect(trusting.breaches).toMatchObject([{ cause: "enter ran on a wrong belief: door == open" }]);
    expect(culprit(trusting)).toMatchObject({
      skill: "enter",
      summary: "the agent believed door == open, but door was closed",
    });
    expect((await run(house, { ...shuts, events: told })).breaches).toEqual([]);
  });

  it("is unseen by the agent", async () => {
    const { events } = await run(house, { ...shuts, events: told, lifetimes: { door: "never" } });
    const project = projectForLog(house, events[0]);
    const replay = new Replay(project, events);
    const belief = beliefOf(project, replay.worldAt(replay.end), "door");
    expect(belief.value).toBe("open");
    expect(isMistaken(project, "door", belief, "closed")).toBe(true);
    expect([45, 5].map((truth) => isMistaken(project, "battery", { status: "known", value: 50 }, truth))).toEqual([
      false,
      true,
    ]);
  });

  it("ramps to a bound, and reacts once a condition has held", async () => {
    const changes = [
      { kind: "ramp", key: "battery", by: -15, perMs: 1000, least: 12, most: 100 },
      { kind: "reaction", when: ["battery < 30"], afterMs: 500, set: ["alarm"] },
    ];
    const truths = ofType(await run(house, { changes }), "truth").filter(
      ({ key }) => key === "battery" || key === "alarm",
    );
    expect(truths.map(({ at, value }) => [at - RUN_START, value])).toEqual([
      [0, 50],
      [1000, 35],
      [2000, 20],
      [2500, true],
      [3000, 12],
    ]);
  });

  it("logs when a late report arrived", async () => {
    const { events } = await run(house, { sensors: { eye: { key: "door", periodMs: 60_000, delayMs: 400 } } });
    const index = events.findIndex(({ source }) => source === "eye");
    expect(events.slice(index - 1, index + 1)).toMatchObject([
      { type: "tick", at: RUN_START + 400 },
      { at: RUN_START },
    ]);
  });

  it("catches a goal that is believed and not true", async () => {
    const result = await run(chain, { events: [{ at: 0, type: "observe", key: "c" }] });
    expect(result.breaches).toMatchObject([{ cause: "the agent wrongly believed its goal: c", detail: "c was false" }]);
  });

  it("keeps a skill's timeout against its real duration", async () => {
    const project = projectOf({ goal: ["x"], skills: { slow: { post: ["x"], durationMs: 9000, timeoutMs: 2000 } } });
    expect(await run(project, { skills: { slow: { durationMs: 1500 } } })).toMatchObject({
      breaches: [],
      tookMs: 1500,
    });
    expect(culprit(await run(project, {}))).toMatchObject({ at: RUN_START + 2000, summary: "timed out after 2s" });
  });
});

describe("a broken expectation points at the event that broke it", () => {
  it.each([
    [
      { kind: "always", that: ["NOT b"] },
      { type: "truth", key: "b", at: RUN_START + 2000 },
    ],
    [
      { kind: "never", that: ["a", "b"], of: "belief" },
      { type: "skill", skill: "two" },
    ],
    [
      { kind: "at", atMs: 9000, that: ["NOT a"] },
      { type: "truth", key: "a" },
    ],
    [
      { kind: "at", atMs: 1500, that: ["b"] },
      { type: "tick", at: RUN_START + 1500 },
    ],
    [
      { kind: "eventually", withinMs: 2500, that: ["c"] },
      { type: "tick", at: RUN_START + 2500 },
    ],
    [
      { kind: "order", first: "three", second: "two" },
      { type: "start", skill: "two" },
    ],
    [
      { kind: "cost", most: 5 },
      { type: "start", skill: "three" },
    ],
    [
      { kind: "goal", isReached: false },
      { type: "truth", key: "c" },
    ],
  ])("%j", async (expectation, event) => {
    const result = await run(chain, { expect: [expectation] });
    expect(result.breaches).toHaveLength(1);
    expect(culprit(result)).toMatchObject(event);
  });

  it("or at the moment of an expiry", async () => {
    const fields = {
      events: [{ at: 0, type: "observe", key: "door", value: "open" }],
      expect: [{ kind: "never", of: "belief", that: ["STALE door"] }],
    };
    expect(culprit(await run(house, fields))).toMatchObject({ type: "tick", at: RUN_START + 5000 });
  });

  it("and those that hold leave no breach, even at the very moment", async () => {
    const expectations = [
      { kind: "at", atMs: 2000, that: ["b"] },
      { kind: "eventually", withinMs: 3000, that: ["c"] },
      { kind: "never", that: ["c", "NOT done:three"] },
      { kind: "order", first: "one", second: "three" },
      { kind: "cost", most: 6 },
    ];
    expect(await run(chain, { expect: expectations })).toMatchObject({ breaches: [], cost: 6, tookMs: 3000 });
  });
});

describe("a run ends", () => {
  const stuck = projectOf({ goal: ["x"], skills: { go: { pre: ["green"], post: ["x"] } } });

  it("when the agent has waited long enough, but not before a scripted event", async () => {
    expect(await run(stuck, {})).toMatchObject({
      tookMs: 60_000,
      breaches: [{ cause: "the agent found no way to its goal" }],
    });
    const fields = { truth: { green: true }, events: [{ at: 300_000, type: "observe", key: "green" }] };
    expect(await run(stuck, fields)).toMatchObject({ tookMs: 301_000, breaches: [] });
  });

  it.each([
    [{ limitMs: 20_000 }, "20s"],
    [{ skills: { one: { failureRate: 1, durationMs: 0 } } }, "1,000 steps"],
    [
      {
        changes: [
          { kind: "reaction", when: ["p"], afterMs: 0, set: ["NOT p"] },
          { kind: "reaction", when: ["NOT p"], afterMs: 0, set: ["p"] },
        ],
      },
      "100,000 events",
    ],
  ])("at a stated limit when it never could", async (fields, limit) => {
    const { events, breaches } = await run(chain, { skills: { one: { failureRate: 1 } }, retries: 1e9, ...fields });
    expect(events.at(-1).ending).toBe(`stopped at the limit of ${limit}`);
    expect(breaches[0].cause).toBe(`stopped at the limit of ${limit}`);
  });
});
