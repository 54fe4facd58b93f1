import fc from "fast-check";
import { expect, it } from "vitest";
import { CALL_OUTCOMES } from "../model";
import { CallDigester } from "./actions/digest";
import { advanceDraft, initialWorld, reduceDraft } from "./reducer";
import { Replay } from "./replay";
import { machineOf, observe, projectOf, stateAt } from "./world.testkit";

const project = projectOf({
  goal: ["there"],
  initial: ["lit"],
  facts: {
    door: { validForMs: 4000, initial: true, acceptsInference: true },
    home: { halfLifeMs: 3000 },
    rain: { fusion: "filter", halfLifeMs: 5000 },
  },
  skills: {
    go: { pre: ["door"], post: ["there", "UNKNOWN home"] },
    wait: { post: ["NOT rain"], confidence: 0.8, idempotent: true },
    test: {
      match: { tools: ["sh"], args: { command: "test" }, failsIf: "^FAIL" },
      post: ["lit"],
      onFailure: ["NOT lit"],
    },
    ship: { match: { tools: ["sh"], runs: "^ship" }, pre: ["lit", "door", "NOT sent:{to}"], post: ["sent:{to}"] },
  },
  triggers: [
    { name: "lost", when: ["STALE door"], cooldownMs: 2000, goal: ["door"] },
    { name: "greet", on: "bell", when: ["home"] },
  ],
  machines: [
    machineOf("mode", {
      idle: { on: { bell: "busy" }, always: { busy: ["rain"] } },
      busy: { after: { 2500: "idle" } },
    }),
  ],
});

const key = fc.constantFrom("door", "home", "rain", "lit", "mode");
const skill = fc.constantFrom("go", "wait", "ghost");
const of = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const reading = {
  key,
  value: fc.boolean(),
  source: fc.constantFrom("a", "b"),
  confidence: fc.constantFrom(0.6, 0.9, 1),
};
const call = fc.constantFrom("c1", "c2");
const padded = (...texts) => fc.constantFrom(...texts).map((text) => `${" ".repeat(300)}\n${text}`);
const args = fc.record({ command: padded("test", "ship", "test && ship", "ls"), to: fc.constantFrom("a", "b") });
const body = fc.oneof(
  { arbitrary: of("tool_call", { call, tool: fc.constant("sh"), args }), weight: 3 },
  {
    arbitrary: of("tool_result", { call, outcome: fc.constantFrom(...CALL_OUTCOMES), output: padded("ok", "FAIL") }),
    weight: 3,
  },
  { arbitrary: of("observe", reading), weight: 6 },
  of("infer", reading),
  of("retract", { key }),
  of("start", { skill }),
  of("skill", { skill, result: fc.constantFrom("success", "partial", "failed") }),
  of("unblock", { skill }),
  of("critique", { skill, op: fc.constantFrom("accept", "skip", "force", "reset") }),
  of("goal", { conditions: fc.constant(["there"]), op: fc.constantFrom("set", "push", "pop") }),
  fc.constantFrom(
    { type: "signal", name: "bell" },
    { type: "reset" },
    { type: "tick" },
    { type: "restore", active_states: ["home"], records: [] },
    {
      type: "plan",
      goal: ["there"],
      steps: [{ skill: "wait" }, { skill: "go" }],
      dependencies: [{ condition: "door", from: -1, to: 1 }],
    },
  ),
);
// A negative gap makes a late event.
const logs = fc
  .array(fc.tuple(fc.integer({ min: -1500, max: 3000 }), body), { minLength: 1, maxLength: 50, size: "max" })
  .map((entries) => {
    let at = 100_000;
    return entries.map(([gap, event]) => {
      at += gap;
      return { ...event, at };
    });
  });

function fullReplay(events, position, time) {
  const notes = [];
  const listener = { note: (note) => notes.push(note) };
  const world = initialWorld(project, events[0].at, listener);
  reduceDraft(project, world, events.slice(0, position), listener);
  advanceDraft(project, world, time, listener);
  return { world, notes };
}

it("gives, from a snapshot plus the light events since, what a full replay of the full events gives", () => {
  const playheads = fc.array(fc.tuple(fc.nat(50), fc.nat(6000)), { minLength: 4, maxLength: 4 });
  const property = fc.property(
    logs,
    fc.integer({ min: 1, max: 9 }),
    fc.nat(50),
    playheads,
    (events, snapshotGap, split, playheads) => {
      const digester = new CallDigester(project);
      const replay = new Replay(project, digester.digest(events.slice(0, split)), { snapshotGap });
      replay.append(digester.digest(events.slice(split)));
      for (const [wanted, wait] of playheads) {
        const position = wanted % (events.length + 1);
        const time = replay.clockAt(position) + wait;
        expect(stateAt(replay, { position, time })).toEqual(fullReplay(events, position, time));
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 300 });
});

it("never turns the clock back, and stops before the first event later than a time", () => {
  const replay = new Replay(
    project,
    [10, 50, 20, 60].map((at) => observe(at, "lit")),
  );
  expect([0, 1, 2, 3, 4].map((position) => replay.clockAt(position))).toEqual([10, 10, 50, 50, 60]);
  expect([5, 10, 30, 50, 99].map((time) => replay.positionAt(time))).toEqual([0, 1, 1, 3, 4]);
});

it("does not append an id twice", () => {
  const event = (id) => observe(0, "lit", true, { id });
  const replay = new Replay(project, [event("a"), event("a"), event(undefined)]);
  replay.append([event("a"), event("b"), event(undefined)]);
  expect(replay.events.map(({ id }) => id)).toEqual(["a", undefined, "b", undefined]);
});
