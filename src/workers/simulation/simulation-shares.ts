import type { RunResult } from "../../simulation";

/** The next runs of each series. */
export type OnBatch = (batch: RunResult[][]) => void;
type Runner = (from: number, to: number) => Promise<RunResult[][]>;

const BATCH_MS = 100;

/**
 * Gives what each runner calls to take its share of the runs. Batches are reported in the order of their seeds,
 * so that what is done at any moment is what a smaller number of runs would have given.
 */
export function shareRuns(runs: number, onBatch: OnBatch): (run: Runner) => Promise<void> {
  const early = new Map<number, { to: number; batch: RunResult[][] }>();
  let [taken, reported] = [0, 0];
  return async (run) => {
    let size = 1;
    while (taken < runs) {
      const [from, to, startedAt] = [taken, Math.min(runs, taken + size), performance.now()];
      taken = to;
      early.set(from, { to, batch: await run(from, to) });
      size = performance.now() - startedAt < BATCH_MS ? size * 2 : Math.ceil(size / 2);
      for (let next = early.get(reported); next; next = early.get(reported)) {
        early.delete(reported);
        reported = next.to;
        onBatch(next.batch);
      }
    }
  };
}
