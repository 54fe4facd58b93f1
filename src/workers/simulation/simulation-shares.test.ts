import { expect, it } from "vitest";
import { shareRuns } from "./simulation-shares";

it("reports every run once and in order, though the first runner is the last to answer", async () => {
  const reported = [];
  const work = shareRuns(100, ([batch]) => reported.push(...batch));
  const run = async (from, to) => [Array.from({ length: to - from }, (_, index) => from + index)];
  let release: () => void;
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const slow = work((from, to) => held.then(() => run(from, to)));
  await Promise.all([work(run), work(run)]);
  expect(reported).toEqual([]);
  release();
  await slow;
  expect(reported).toEqual([...Array(100).keys()]);
});
