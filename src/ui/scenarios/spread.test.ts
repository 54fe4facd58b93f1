import { expect, it } from "vitest";
import { formatAge } from "../../model";
import { NUMBER_STEPS, spreadOf, timeSteps } from "./spread";

const samples = (values) => values.map((value, index) => ({ value, isPassed: index % 2 === 0 }));

it("gives whole costs a bin each", () => {
  expect(spreadOf(samples([2, 2, 2, 4, 3]), NUMBER_STEPS)).toEqual({
    step: 1,
    centres: [1, 2, 3, 4, 5],
    all: [0, 3, 1, 1, 0],
    passed: [0, 2, 1, 0, 0],
    median: 2,
    high: 4,
  });
});

it.each([[[0]], [[7, 7]], [[0.1, 0.35, 0.2]], [[900, 61_000, 3_600_000]], [[0, 1e20]]])(
  "loses none of %j, in few bins",
  (values) => {
    for (const steps of [NUMBER_STEPS, timeSteps(values)]) {
      const { all } = spreadOf(samples(values), steps);
      expect(all.reduce((sum, count) => sum + count)).toBe(values.length);
      expect(all.length).toBeLessThan(29);
    }
  },
);

it.each([[[200, 600]], [[62_000, 64_000]], [[3_600_000, 3_610_000]], [[90_000_000, 90_600_000]]])(
  "gives each bin of the times %j its own label",
  (values) => {
    const labels = spreadOf(samples(values), timeSteps(values)).centres.map(formatAge);
    expect(labels).toEqual([...new Set(labels)]);
  },
);
