import { expect, test } from "vitest";
import { createActor, waitFor } from "xstate";
import { Replay } from "../world/world.testkit";
import { BUG_FIXING, countTokens, machineFor } from "./model-cycle.testkit";
import { modelRun } from "./model-cycle-run";
import { DEFAULT_SEED, forgetfulModel } from "./proposers/forgetful";
import { tryGate } from "./proposers/gate-trial";

const SMALL = BUG_FIXING.replaceAll(/repeat: \d+/g, "repeat: 200");
const simulated = (seed) => (prompt, cycle) =>
  forgetfulModel(seed)
    .answer(prompt, cycle)
    .then(({ text }) => text);

function runner(answer) {
  const machine = machineFor(SMALL, answer);
  const actor = createActor(modelRun).start();
  const go = async (stride, mostCycles = 30) => {
    actor.send({ type: "go", stride, host: machine.host, mostCycles });
    return (await waitFor(actor, (snapshot) => snapshot.matches("idle"))).context.stop;
  };
  return { ...machine, actor, go };
}

test("it steps a phase, finishes the cycle, and runs to its limit and then to the goal", async () => {
  const { go, world, replay } = runner(simulated(DEFAULT_SEED));
  expect(await go("phase")).toBeUndefined();
  expect(world().cycle.next).toBe("decode");
  expect(await go("cycle")).toBeUndefined();
  expect(world().cycle).toMatchObject({ next: "fetch", count: 1, refusals: [] });
  expect(replay.events.at(-2)).toMatchObject({ key: "scratch.finding", value: expect.stringMatching(/^FAILED/) });
  expect(await go("run", 2)).toEqual({ reason: "cycles", cycles: 2 });
  expect(world().cycle.refusals).toEqual(["read-code has already run, and runs only once"]);
  expect(await go("run")).toEqual({ reason: "goal", cycles: 5 });
  expect(await go("run")).toEqual({ reason: "goal", cycles: 0 });
});

test("a run ends after five refusals in a row, counted from the last call that ran", async () => {
  const { go } = runner((_, cycle) => (cycle === 4 ? '<tool_call name="reproduce"/>' : "Hmm."));
  expect(await go("run")).toEqual({ reason: "refusals", cycles: 9 });
});

test("a proposer's failure ends the run, which can be resumed", async () => {
  let isUp = false;
  const { go, world } = runner((...asked) => (isUp ? simulated(1)(...asked) : Promise.reject(new Error("down"))));
  expect(await go("run")).toMatchObject({ reason: "failed", error: { message: "down" } });
  expect(world().cycle.next).toBe("decode");
  isUp = true;
  expect(await go("run")).toMatchObject({ reason: "goal" });
});

test("an answer that is too long to keep is not taken in part", async () => {
  const { go, world } = runner(() => `<tool_call name="reproduce"/>${" ".repeat(100_000)}</think>`);
  expect((await go("cycle")).error.message).toContain("over 100,000 characters");
  expect(world().completed.size).toBe(0);
});

test.each(["answer", "call"])("a stop while the %s is being made appends nothing", async (part) => {
  const { go, actor, host, replay } = runner(simulated(1));
  const owner = part === "answer" ? host.proposer : host.engine;
  const [work, append] = [owner[part], host.append];
  let lengthAtStop = 0;
  const settled = new Promise((resolve) => {
    host.append = (make) => append(make).then(() => lengthAtStop && resolve());
  });
  owner[part] = (...given) => {
    lengthAtStop = replay.events.length;
    actor.send({ type: "stop", reason: "stopped" });
    return work(...given);
  };
  expect(await go("run")).toEqual({ reason: "stopped", cycles: 0 });
  await settled;
  expect(replay.events).toHaveLength(lengthAtStop);
});

test("over many seeds the simulation shows every fault, and the gate lets none through", async () => {
  const { project, world, replay } = machineFor(SMALL, () => "");
  const runs = { true: [], false: [] };
  for (let seed = 1; seed <= 10; seed++) {
    for (const isGated of [true, false]) {
      const run = await tryGate(
        project,
        { world: world(), earlier: new Map(), seed, mostCycles: 30, isGated },
        countTokens,
      );
      const violations = new Replay(project, [...replay.events, ...run.events]).notes.filter(
        ({ kind }) => kind === "violation",
      );
      const faults = run.calls.filter(({ brokePrecondition, isRepeat }) => brokePrecondition || isRepeat);
      expect(faults.map(({ skill }) => skill)).toEqual(violations.map(({ skill }) => skill));
      if (isGated) expect([run.ending, faults]).toEqual(["goal", []]);
      runs[isGated].push(run);
    }
  }
  const ungated = runs.false.flatMap(({ calls }) => calls);
  expect(ungated.some(({ isRepeat }) => isRepeat)).toBe(true);
  expect(ungated.some(({ brokePrecondition }) => brokePrecondition)).toBe(true);
  expect(runs.true.some(({ refusedUpdates }) => refusedUpdates > 0)).toBe(true);
});

test("a trial from the middle of a cycle logs what running on would", async () => {
  const { go, project, world, replay } = runner(simulated(DEFAULT_SEED));
  await go("phase");
  await go("phase");
  const earlier = new Map(replay.events.map((event, index) => [index + 1, event]));
  const trial = { world: world(), earlier, seed: DEFAULT_SEED, mostCycles: 30, isGated: true };
  const { events } = await tryGate(project, trial, countTokens);
  await go("run");
  const unsigned = (log) => log.map((event) => ({ ...event, source: undefined }));
  expect(unsigned(events)).toEqual(unsigned(replay.events.slice(earlier.size)));
});
