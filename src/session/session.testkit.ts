import fc from "fast-check";
import { CALL_OUTCOMES } from "../model";
import { machineOf, projectOf } from "../world/world.testkit";
import { Session } from "./session";

export async function eventsOf(log, from = 0, to = undefined) {
  let events = [];
  for await (const chunk of log.read(from, to)) events = events.concat(chunk);
  return events;
}

/** A log in memory, which counts the events that it has handed out. */
export function memoryLog(events = [], chunkLength = 1000) {
  return {
    readCount: 0,
    async *read(from, to = events.length) {
      for (let start = from; start < to; start += chunkLength) {
        const chunk = events.slice(start, Math.min(to, start + chunkLength));
        this.readCount += chunk.length;
        yield chunk;
      }
    },
    append: async (position, added) => position === events.length && events.push(...added) >= 0,
  };
}

export const sessionOf = (project, events) => new Session(project, memoryLog(events)).catchUp();

export const project = projectOf({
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
export const logs = fc
  .array(fc.tuple(fc.integer({ min: -1500, max: 3000 }), body), { minLength: 1, maxLength: 50, size: "max" })
  .map((entries) => {
    let at = 100_000;
    return entries.map(([gap, event]) => {
      at += gap;
      return { ...event, at };
    });
  });
