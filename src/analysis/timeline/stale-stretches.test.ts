import { expect, test } from "vitest";
import { beliefOf } from "../../world";
import { observe, projectOf } from "../../world/world.testkit";
import { lanesUnder } from "./lanes.testkit";

const project = projectOf({
  facts: {
    meter: { type: "number", validForMs: 10 },
    door: { values: ["open", "closed"], validForMs: 14 },
    motion: { halfLifeMs: 6, fusion: "filter" },
  },
});
const VALUES = { meter: 1, door: "open", motion: true };

const lanesOf = (events) => lanesUnder(project, events);

test("a report that is renewed in time, even at the last moment, is no expiry", () => {
  const lanes = lanesOf([0, 5, 15, 40, 45].map((at) => observe(at, "meter", at)));
  expect([0, 25, 55].map((time) => lanes.nextExpiry(time)?.at)).toEqual([25, 55, undefined]);
  expect(lanes.factTrack("meter").stale.all()).toEqual([
    { from: 25, until: 40 },
    { from: 55, until: Number.POSITIVE_INFINITY },
  ]);
});

test.each([1, 2, 3, 4, 5])("the stretches are exactly the times at which a replay says stale (seed %i)", (seed) => {
  let [state, clock] = [seed, 100];
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const events = Array.from({ length: 80 }, () => {
    const key = Object.keys(VALUES)[below(3)];
    clock += below(9);
    if (below(12) === 0) return { at: clock, type: "retract", key };
    return observe(below(5) === 0 ? clock - below(30) : clock, key, VALUES[key], { source: `s${below(2)}` });
  });
  const lanes = lanesOf(events);
  const { replay } = lanes;
  const times = Array.from({ length: clock + 40 - replay.clockAt(0) }, (_, ms) => replay.clockAt(0) + ms);
  const worlds = times.map((time) => replay.worldAt({ position: replay.positionAt(time), time }));
  for (const key of Object.keys(VALUES)) {
    const stretches = lanes.factTrack(key).stale.all();
    expect(times.filter((time) => stretches.some(({ from, until }) => time >= from && time < until))).toEqual(
      times.filter((_, index) => beliefOf(project, worlds[index], key).status === "stale"),
    );
  }
});
