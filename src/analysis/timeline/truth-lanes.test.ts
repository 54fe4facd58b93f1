import { expect, test } from "vitest";
import { projectForLog } from "../../model";
import { sessionOf } from "../../session/session.testkit";
import { hiddenValue, isMistaken, LoggedRun, loggedRun, runScenario } from "../../simulation";
import { scenarioOf } from "../../simulation/scenario/scenario.testkit";
import { beliefOf } from "../../world";
import { projectOf } from "../../world/world.testkit";
import { lanesUnder } from "./lanes.testkit";

const project = projectOf({
  facts: {
    door: { values: ["open", "shut"], validForMs: 6000 },
    room: { values: ["hall", "study", "yard"], halfLifeMs: 9000 },
    level: { type: "number", validForMs: 8000 },
  },
  skills: { enter: { pre: ["door == open", "level > 5"], post: ["inside"], durationMs: 4000 } },
  goal: ["inside"],
});
const scenario = scenarioOf({
  truth: { level: 12 },
  changes: [
    { kind: "random", meanMs: 7000, varies: ["door"] },
    { kind: "random", meanMs: 9000, varies: ["room"] },
    { kind: "timed", atMs: 11_000, set: ["level = 2", "alarm"] },
  ],
  sensors: {
    eye: { key: "door", periodMs: 9000, accuracy: 0.8, delayMs: 700 },
    ear: { key: "room", periodMs: 8000, accuracy: 0.9 },
    nose: { key: "room", periodMs: 13_000, accuracy: 0.8 },
    gauge: { key: "level", periodMs: 10_000, noise: 1 },
  },
  expect: [{ kind: "at", atMs: 60_000, that: ["inside"] }],
});

const runOf = (events) => new LoggedRun(events.at(-1)).read(events);

function lanesOf(events) {
  const lanes = lanesUnder(projectForLog(project, events[0]), events);
  lanes.truth = lanes.truthOf(runOf(events));
  return lanes;
}

test("the wrong stretches and the truth are those of a plain replay", async () => {
  const wrongKeys = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const { events } = await runScenario(project, { ...scenario, lifetimes: seed % 2 ? {} : { "*": "never" } }, seed);
    const { replay, truth } = lanesOf(events);
    for (let time = events[0].at + 37.5; time < replay.end.time; time += 450) {
      const position = replay.positionAt(time);
      const world = replay.worldAt({ position, time });
      const covers = ({ from, to }) => from <= time && time < to;
      for (const key of ["door", "room", "level", "alarm"]) {
        const set = events.slice(0, position).findLast((event) => event.type === "truth" && event.key === key)?.value;
        const really = hiddenValue(project, key, set);
        const isWrong = isMistaken(project, key, beliefOf(replay.project, world, key), really);
        const { values, mistakes } = truth.ofFact(key);
        expect(runOf(events).at(position).truth.get(key)).toBe(set);
        expect([seed, key, values.find(covers).value, mistakes.some(covers)]).toEqual([seed, key, really, isWrong]);
        if (isWrong) wrongKeys.add(key);
      }
    }
  }
  expect(wrongKeys.size).toBe(4);
});

const RUN = [
  { at: 0, type: "scenario", name: "trial", seed: 1 },
  { at: 0, type: "truth", key: "door", value: "open" },
  { at: 0, type: "observe", key: "door", value: "open" },
  { at: 2000, type: "truth", key: "door", value: "shut" },
  { at: 3000, type: "truth", key: "inside", value: true },
  { at: 3000, type: "observe", key: "inside", value: true },
  { at: 7000, type: "truth", key: "alarm", value: true },
  { at: 9000, type: "verdict", ending: "it gave up", breaches: [{ cause: "shut", detail: "", seq: 4, line: 1 }] },
];

test("a mistake ends when the belief expires, and one of no length is none", () => {
  const lanes = lanesOf(RUN);
  expect(lanes.truth.ofFact("door").mistakes).toEqual([{ from: 2000, to: 6000 }]);
  expect(lanes.truth.ofFact("inside").mistakes).toEqual([]);
  expect(
    lanes
      .list()
      .map(({ id }) => id)
      .slice(0, 4),
  ).toEqual(["breaches", "mistakes", "fact:door", "truth:door"]);
  expect(lanes.truth.mistakeBeside(4, "door", 1)).toMatchObject({ key: "alarm", position: 7 });
  expect(lanes.truth.mistakeBeside(7, "alarm", 1)).toMatchObject({ key: "door", position: 4 });
  expect(lanes.truth.mistakeBeside(6, undefined, -1)).toMatchObject({ key: "door" });
});

test("a log that is not a whole run has no truth", async () => {
  const runIn = async (events) => loggedRun(await sessionOf(project, events));
  for (const events of [RUN.slice(0, -1), RUN.slice(1), [...RUN, { at: 9500, type: "tick" }]])
    expect(await runIn(events)).toBeUndefined();
  expect((await runIn(RUN)).verdict).toEqual(RUN.at(-1));
});
