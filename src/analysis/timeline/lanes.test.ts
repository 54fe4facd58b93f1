import fc from "fast-check";
import { expect, test } from "vitest";
import { beliefOf } from "../../world";
import { observe, projectOf, Replay, ran } from "../../world/world.testkit";
import { findFolds, placeOfStep, placeOfTime, timeOfPlace } from "./axis";
import { lanesUnder } from "./lanes.testkit";
import { MARK, STRETCH } from "./piece";
import { Rows } from "./rows";
import { mentions } from "./search";

const RUNS = { seed: 6, numRuns: 60 };
const project = projectOf({
  facts: {
    door: { values: ["open", "shut"], halfLifeMs: 4000 },
    lamp: { validForMs: 3000 },
    level: { type: "number", validForMs: 5000 },
  },
  skills: { look: { post: ["seen"], idempotent: true }, enter: { pre: ["lamp"], idempotent: true } },
  triggers: [{ name: "dark", when: ["STALE lamp"] }],
});

const lanesOf = (events) => lanesUnder(project, events);

function piecesOf(lanes, id, { unit = "clock", from = 0, to = 1e6, bucket = 1e-4 } = {}) {
  const placeOf = (step) => placeOfStep(lanes.replay, { unit, folds: [] }, step);
  return lanes.track(id).pieces({ from, to, bucket, placeOf });
}

const reports = fc.oneof(
  fc.record({ key: fc.constant("door"), value: fc.constantFrom("open", "shut") }),
  fc.record({ key: fc.constant("lamp"), value: fc.boolean() }),
  fc.record({ key: fc.constant("level"), value: fc.integer({ min: 0, max: 3 }) }),
);
const logs = fc
  .array(
    fc.tuple(
      fc.integer({ min: -10, max: 70 }),
      reports,
      fc.constantFrom(0.6, 0.9, 1),
      fc.constantFrom("eye", "ear"),
      fc.constantFrom("observe", "observe", "observe", "observe", "retract"),
    ),
    { minLength: 1, maxLength: 25, size: "max" },
  )
  .map((rows) => {
    let at = 30_000;
    return rows.map(([wait, report, confidence, source, type]) => {
      at += wait * 100;
      return { at, type, ...report, confidence, source };
    });
  });

test("a fact's lane shows what a replay believes at each time", () => {
  fc.assert(
    fc.property(logs, (events) => {
      const lanes = lanesOf(events);
      const { replay } = lanes;
      for (const key of ["door", "lamp", "level"]) {
        const pieces = piecesOf(lanes, `fact:${key}`);
        for (let time = events[0].at + 37; time < replay.end.time + 10_000; time += 700) {
          const belief = beliefOf(project, replay.worldAt({ position: replay.positionAt(time), time }), key);
          const { value, flags, from, to, confidence } = pieces.findLast((piece) => piece.from <= time);
          expect([value, flags & STRETCH[belief.status]]).toEqual([belief.value, STRETCH[belief.status]]);
          const point = ((time - from) / (to - from)) * (confidence.length - 1);
          const [before, after] = confidence.slice(Math.floor(point));
          // The fade of pooled reports is exact at its ends only.
          expect(Math.abs(before + (after - before) * (point % 1) - belief.confidence)).toBeLessThan(
            key === "door" ? 0.06 : 0.005,
          );
        }
      }
    }),
    RUNS,
  );
});

test("a log that is read and drawn as it grows ends with the same lanes", () => {
  fc.assert(
    fc.property(logs, (events) => {
      const growing = lanesOf(events.slice(0, 1));
      const drawn = (lanes) => lanes.list().map(({ id }) => piecesOf(lanes, id));
      for (const event of events.slice(1)) {
        drawn(growing);
        growing.append([event]);
      }
      expect(drawn(growing)).toEqual(drawn(lanesOf(events)));
    }),
    RUNS,
  );
});

test("block summaries equal a plain scan, also after rows arrive out of order", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(50), { minLength: 200, maxLength: 400 }), fc.nat(100), (values, from) => {
      const rows = new Rows();
      values.forEach((value, index) => {
        rows.add(index - value, value + index, 1 << (value % 15));
        rows.summary(0, rows.length);
      });
      const plain = values.map((_, index) => rows.value(index));
      expect(values.every((_, index) => index === 0 || rows.step(index - 1) <= rows.step(index))).toBe(true);
      const rest = plain.slice(from);
      expect(rows.summary(from, rows.length)).toMatchObject({ low: Math.min(...rest), high: Math.max(...rest) });
      expect(rows.above(190, rows.length)).toEqual(plain.flatMap((value, index) => (value > 190 ? [index] : [])));
    }),
    { ...RUNS, numRuns: 20 },
  );
});

const call = (at, id, fields = {}) => ({
  at,
  type: "tool_call",
  call: id,
  tool: "Bash",
  args: { command: id },
  ...fields,
});
const result = (at, id, outcome) => ({ at, type: "tool_result", call: id, outcome, output: "" });

test("pieces follow the pixels, and one failure among thousands still shows and is the one clicked", () => {
  const events = Array.from({ length: 5000 }, (_, n) => [
    call(n * 10, `c${n}`),
    result(n * 10 + 5, `c${n}`, n === 3210 ? "failed" : "succeeded"),
  ]).flat();
  const pieces = piecesOf(lanesOf(events), "calls", { bucket: 5000 });
  expect(pieces.map(({ count }) => count)).toEqual(Array(10).fill(500));
  expect(pieces.filter(({ flags }) => flags & MARK.bad).map(({ seq }) => seq)).toEqual([6421]);
});

test("a span that began out of sight is drawn, and a sub-agent has its own lane", () => {
  const lanes = lanesOf([
    call(0, "long"),
    call(10, "short"),
    result(20, "short", "refused"),
    call(30, "inner", { agent: "explorer" }),
    result(900, "long", "succeeded"),
  ]);
  expect(piecesOf(lanes, "calls", { from: 500 })).toMatchObject([
    { from: 0, to: 900, flags: MARK.good, seq: 1, value: undefined },
  ]);
  expect(piecesOf(lanes, "agent:explorer", { unit: "steps" })).toMatchObject([{ from: 4, to: 4, flags: MARK.open }]);
});

test("an expiry fires its trigger, ends the plan and counts as a change at its own time", () => {
  const lanes = lanesOf([
    observe(0, "lamp"),
    {
      at: 0,
      type: "plan",
      steps: [{ skill: "enter" }],
      goal: [],
      dependencies: [{ condition: "lamp", from: -1, to: 0 }],
    },
    { at: 6000, type: "start", skill: "look" },
    ran(8000, "look", "failed"),
    observe(9000, "door", "ajar"),
  ]);
  expect(piecesOf(lanes, "trigger:dark")).toMatchObject([{ from: 3000, value: "woke llm" }]);
  expect(piecesOf(lanes, "plans")).toMatchObject([
    { from: 0, to: 3000 },
    { from: 3000, flags: MARK.warn },
  ]);
  expect(piecesOf(lanes, "skill:look")).toMatchObject([{ from: 6000, to: 8000, flags: MARK.bad }]);
  expect(piecesOf(lanes, "refused")).toMatchObject([{ seq: 5, value: "bad-value" }]);
  expect(lanes.factTrack("lamp").changeBeside(1, 0, 1)).toEqual({ position: 2, time: 3000 });
  expect(lanes.factTrack("lamp").changeBeside(2, 3000, -1)).toEqual({ position: 1, time: 0 });
  expect(lanes.factTrack("lamp").changeBeside(2, 3000, 1)).toBeUndefined();
});

test("a plan's waits are spans, which end when their time is up or the plan falls", () => {
  const plan = (at, more) => ({ at, type: "plan", goal: [], dependencies: [], ...more });
  const lanes = lanesOf([
    plan(0, { steps: [{ skill: "look", wait_ms: 4000 }], final_wait_ms: 2000 }),
    { at: 1000, type: "tick" },
    { at: 5000, type: "start", skill: "look" },
    ran(6000, "look", "success"),
    { at: 9000, type: "tick" },
    observe(10_000, "lamp"),
    plan(10_000, {
      steps: [{ skill: "enter", wait_ms: 60_000 }],
      dependencies: [{ condition: "lamp", from: -1, to: 0 }],
    }),
    { at: 20_000, type: "tick" },
  ]);
  expect(piecesOf(lanes, "waits")).toMatchObject([
    { from: 0, to: 4000, value: "before look" },
    { from: 6000, to: expect.closeTo(8000), value: "until the goal holds" },
    { from: 10_000, to: expect.closeTo(13_000), value: "before enter" },
  ]);
  expect(piecesOf(lanes, "plans")[0]).toMatchObject({ from: 0, to: expect.closeTo(8000), flags: MARK.good });
});

test("only an unusual wait is folded, and places map back to times", () => {
  const ticks = (times) =>
    new Replay(
      project,
      times.map((at) => ({ at, type: "tick" })),
    );
  expect(findFolds(ticks([0, 3.6e6, 7.2e6, 10.8e6]))).toEqual([]);
  const folds = findFolds(ticks([0, 1000, 2000, 9e6, 9e6 + 1000]));
  expect(folds).toMatchObject([{ from: 2000, until: 9e6 }]);
  expect(placeOfTime(folds, 9e6 + 1000)).toBeLessThan(3500);
  for (const time of [500, 4e6, 9e6 + 500]) expect(timeOfPlace(folds, placeOfTime(folds, time))).toBeCloseTo(time);
});

test("a search reads values, not the names of fields or the bookkeeping", () => {
  const event = call(1234, "c7", { args: { edits: [{ text: 'Say "Héllo"' }] } });
  expect(['say "héllo"', "edits", "1234", "c7"].map((text) => mentions(event, text))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("a note's lane follows it back when a sub-goal is popped", () => {
  const note = (at, key, value) => ({ at, type: "infer", key, value });
  const lanes = lanesOf([
    note(1000, "scratch.a", "outer"),
    { at: 2000, type: "goal", op: "push", conditions: ["seen"] },
    note(3000, "scratch.a", "inner"),
    note(3000, "scratch.b", "passing"),
    { at: 4000, type: "goal", op: "pop" },
  ]);
  const values = (key) => piecesOf(lanes, `fact:${key}`).map(({ value }) => value);
  expect(values("scratch.a").slice(-3)).toEqual(["outer", "inner", "outer"]);
  expect(values("scratch.b").slice(-2)).toEqual(["passing", undefined]);
});
