import { expect, test } from "vitest";
import { scenarioOf } from "./scenario.testkit";
import { summariseRuns, wilsonInterval } from "./summary";

test.each([
  [81, 263, 0.2553, 0.3662],
  [0, 20, 0, 0.1611],
  [10, 10, 0.7225, 1],
])("%i of %i has Wilson's interval", (successes, runs, low, high) => {
  expect(wilsonInterval(successes, runs)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test("failures are grouped by their earliest cause, and held against the least rate", () => {
  const results = [["b"], [], ["a", "b"], ["b"], []].map((causes, index) => ({
    seed: 9 - index,
    breaches: causes.map((cause) => ({ cause })),
  }));
  const asking = (least) => summariseRuns(scenarioOf({ expect: [{ kind: "success-rate", least }] }), results);
  expect(asking(0.4)).toMatchObject({
    rate: 0.4,
    isPassed: true,
    failures: [{ cause: "b", runs: [{ seed: 6 }, { seed: 9 }] }, { cause: "a" }],
  });
  expect([asking(0.41).isPassed, summariseRuns(scenarioOf(), results).isPassed]).toEqual([false, false]);
});
