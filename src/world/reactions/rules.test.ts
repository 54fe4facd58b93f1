import { expect, test } from "vitest";
import { machineOf, observe, projectOf, stateAfter } from "../world.testkit";

const rule = (source) => JSON.stringify({ rule: source });
const timesOf = (kind, ...run) => stateAfter(...run).notes.flatMap((note) => (note.kind === kind ? note.at : []));
const facts = {
  "order:*": { type: "record", validForMs: 5000 },
  current: { type: "text" },
  limit: { type: "number", initial: 100 },
};

/** When a trigger fires on a rule, having checked that a machine moves at the first of those times. */
function firings(source, events, time) {
  const when = [rule(source)];
  const machines = [machineOf("desk", { calm: { always: { alert: when } }, alert: {} })];
  const project = projectOf({ facts, machines, triggers: [{ name: "t", when }] });
  const times = timesOf("fired", project, events, time);
  expect(timesOf("transition", project, events, time)).toEqual(times.slice(0, 1));
  return times;
}

test("a rule fires on a change to any fact that it reads, also a member of a family", () => {
  const events = [
    observe(0, "current", "7"),
    observe(100, "order:8", { total: 500 }),
    observe(200, "order:7", { total: 150 }),
    observe(300, "order:7", { total: 160 }),
    observe(400, "limit", 200),
    observe(500, "current", "8"),
  ];
  expect(firings('fact("order:*", fact("current")).total > fact("limit")', events)).toEqual([200, 500]);
});

test("a rule fires at the moment that a member of a family expires", () => {
  const events = [observe(0, "order:7", { total: 1 }), observe(1000, "current", "7")];
  expect(firings('known("current") && !known("order:*", fact("current"))', events, 60_000)).toEqual([5000]);
});

test("a rule on the time fires at its moment, and follows a deadline that moves", () => {
  const due = (at, time) => observe(at, "current", `1970-01-01T${time}Z`);
  const source = 'now >= timestamp(fact("current")) + duration("1m")';
  expect(firings(source, [due(0, "02:00:00"), due(5000, "01:00:00.250")], 86_400_000)).toEqual([3_660_250]);
});

test("a rule that changes every second does not hold up a gap of a year", () => {
  const times = firings("now.getSeconds() % 2 == 1", [observe(0, "limit", 1)], 31_536_000_000);
  expect(times.slice(0, 2)).toEqual([1000, 3000]);
  expect(times.length).toBeLessThan(1000);
});
