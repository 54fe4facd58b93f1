import { expect, test } from "vitest";
import { beliefOf, sampleBelief } from "../world";
import { observe, projectOf, Replay } from "../world/world.testkit";
import { FactHistoryBuilder } from "./fact-history";
import { Fold } from "./projection";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const project = projectOf({
  facts: {
    door: { values: ["open", "closed"], validForMs: 30_000 },
    level: { type: "number" },
    meter: { type: "number", validForMs: 2 * DAY },
  },
  skills: { enter: { pre: ["door == open"], post: ["inside"] } },
  goal: ["inside"],
});

const historyOf = (key, events) => new Fold(project, new FactHistoryBuilder(project, key)).read(events).projection;

const planAt = (at) => ({
  at,
  type: "plan",
  goal: ["inside"],
  steps: [{ skill: "enter" }],
  dependencies: [
    { condition: "door == open", from: -1, to: 0 },
    { condition: "inside", from: 0, to: 1 },
  ],
});

test("a repeated reading is no change, and a retraction is one", () => {
  const history = historyOf("door", [
    observe(0, "door", "open"),
    observe(1000, "door", "open"),
    observe(2000, "door", "closed"),
    { at: 3000, type: "retract", key: "door" },
  ]);
  expect([0, 2, 3, 4].map((position) => history.historyAt(position).lastChange)).toEqual([
    undefined,
    { seq: 1, at: 0, from: undefined, to: "open" },
    { seq: 3, at: 2000, from: "open", to: "closed" },
    { seq: 4, at: 3000, from: "closed", to: undefined },
  ]);
});

test("the samples are what was believed then, with both sides of an expiry", () => {
  const events = [observe(0, "door", "open", { confidence: 0.9 }), observe(45_500, "door", "closed")];
  const [replay, key] = [new Replay(project, events), "door"];
  const samples = sampleBelief(project, key, historyOf(key, events).historyAt(2).stretches, 60_000, 7000);
  const statusAt = (time) => samples.filter(({ at }) => at === time).map(({ belief }) => belief.status);
  expect([29_999, 30_000, 45_500].map(statusAt)).toEqual([["known"], ["stale"], ["stale", "known"]]);
  for (const { at, belief } of samples.filter(({ at }) => at !== 45_500)) {
    expect(belief).toEqual(beliefOf(project, replay.worldAt({ position: replay.positionAt(at), time: at }), key));
  }
});

test("a plan is listed with the steps that rested on the fact, and with its end once that has come", () => {
  const history = historyOf("door", [observe(0, "door", "open"), planAt(1000), { at: 40_000, type: "tick" }]);
  const needs = [{ condition: "door == open", step: 1, skill: "enter" }];
  expect(history.historyAt(1).plans).toEqual([]);
  expect(history.historyAt(2).plans).toEqual([{ seq: 2, at: 1000, needs, dropped: undefined }]);
  expect(history.historyAt(3).plans[0].dropped).toEqual({
    seq: 3,
    invalidation: { kind: "lost", key: "door", status: "stale" },
  });
  expect(historyOf("level", [observe(0, "door", "open"), planAt(1000)]).historyAt(3).plans).toEqual([]);
});

test("a long log gives a short answer that still spans it", () => {
  const events = Array.from({ length: 20_000 }, (_, at) => (at % 100 === 50 ? planAt(at) : observe(at, "level", at)));
  const { stretches, lastChange } = historyOf("level", events).historyAt(12_345);
  expect(stretches.length).toBeLessThanOrEqual(1500);
  expect(Math.max(...stretches.map(({ from }, index) => from - (stretches[index - 1]?.from ?? 0)))).toBeLessThan(150);
  expect(stretches.at(-1).from).toBe(19_999);
  expect(lastChange).toMatchObject({ seq: 12_345, to: 12_344 });
  const { plans, planCount } = historyOf("door", events).historyAt(events.length);
  expect([plans.length, planCount, plans[0].at]).toEqual([12, 200, 19_950]);
});

function samplesOf(key, events) {
  const { stretches } = historyOf(key, events).historyAt(0);
  expect(stretches.length).toBeLessThan(events.length / 5);
  return sampleBelief(project, key, stretches, events.at(-1).at, 4 * DAY);
}

test.each([1, 777, 9001, 14_700])("a long history keeps a spike, a dip and a silence at reading %i", (place) => {
  const hourly = Array.from({ length: 15_000 }, (_, hour) => observe(hour * HOUR, "meter", 20 + (hour % 7)));
  const events = hourly
    .with(place, observe(place * HOUR, "meter", 900))
    .with(place + 1, observe((place + 1) * HOUR, "meter", -40))
    .toSpliced(place + 5, 50);
  const samples = samplesOf("meter", events);
  const values = samples.map(({ belief }) => belief.value);
  expect([Math.min(...values), Math.max(...values)]).toEqual([-40, 900]);
  const stale = samples.filter(({ belief }) => belief.status === "stale").map(({ at }) => at / HOUR);
  expect([stale[0], stale.at(-1)]).toEqual([place + 4 + 48, place + 55]);
});

test("a long history keeps a value that was held once, and a moment of not knowing", () => {
  const events = Array.from({ length: 15_000 }, (_, at) => observe(at * 1000, "door", "open"))
    .with(4321, observe(4_321_000, "door", "closed"))
    .with(8765, { at: 8_765_000, type: "retract", key: "door" });
  const values = new Set(samplesOf("door", events).map(({ belief }) => belief.value));
  expect(values).toEqual(new Set(["open", "closed", undefined]));
});

test("a small step is a change, and the noise of floating point is none", () => {
  const events = [8913.051, 8913.052, 0.3, 0.1 + 0.2].map((value, at) => observe(at, "level", value));
  const changeAt = (position) => historyOf("level", events).historyAt(position).lastChange.seq;
  expect([changeAt(2), changeAt(4)]).toEqual([2, 3]);
});
