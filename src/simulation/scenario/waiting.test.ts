import { expect, test } from "vitest";
import { machineOf, projectOf } from "../../world/world.testkit";
import { runScenario } from "./run";
import { scenarioOf } from "./scenario.testkit";

const MINUTE = 60_000;
const laundry = (idle) =>
  projectOf({
    goal: ["washed"],
    machines: [
      machineOf("washer", {
        idle,
        running: { after: { [40 * MINUTE]: "finished" }, on: { skip: "finished" } },
        finished: {},
      }),
    ],
    skills: { start: { post: ["pressed"] }, unload: { pre: ["washer == finished"], post: ["washed"] } },
  });
const BUTTON = { always: { running: ["pressed"] } };
const run = (idle, fields) => runScenario(laundry(idle), scenarioOf({ limitMs: 120 * MINUTE, ...fields }), 1);
const signal = (minutes, name) => ({ at: minutes * MINUTE, type: "signal", name });

test("a planned wait outlasts the agent's patience, and ends early on news", async () => {
  expect(await run(BUTTON)).toMatchObject({ breaches: [], tookMs: 40 * MINUTE + 2000 });
  expect(await run(BUTTON, { events: [signal(5, "skip")] })).toMatchObject({ breaches: [], tookMs: 5 * MINUTE + 1000 });
});

test("a stuck agent notices that a machine has started, and waits for it", async () => {
  const { breaches, tookMs } = await run({ on: { timer: "running" } }, { events: [signal(2, "timer")] });
  expect([breaches, tookMs]).toEqual([[], 42 * MINUTE + 1000]);
});

test("a run that ends during a wait has not reached its goal", async () => {
  expect((await run(BUTTON, { limitMs: 10 * MINUTE })).breaches).toHaveLength(1);
});

test("a machine that is only on its way is not blamed for a missed goal", async () => {
  const project = projectOf({
    goal: ["washed"],
    machines: [machineOf("washer", { idle: BUTTON, running: { after: { [40 * MINUTE]: "finished" } }, finished: {} })],
    skills: { start: { post: ["pressed"] }, unload: { pre: ["basket", "washer == finished"], post: ["washed"] } },
  });
  const { breaches } = await runScenario(project, scenarioOf({ truth: { basket: false } }), 1);
  expect(breaches).toMatchObject([{ detail: expect.stringContaining("needs basket") }]);
});

test("a machine that never started is put down to the skill that failed to start it", async () => {
  const { breaches } = await run(BUTTON, { skills: { start: { failureRate: 1 } } });
  expect(breaches).toMatchObject([{ cause: "start failed by chance" }]);
});
