// Times searches, for the planner's benchmarks.
import type { Project } from "../../src/model";
import { findPlan } from "../../src/planner";
import { initialWorld } from "../../src/world";

export const RUNS = 5;

export function timed<Result>(work: () => Result): { result: Result; ms: number } {
  globalThis.gc?.();
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export function measure(project: Project): { ms: number; expanded: number; optimal: boolean } {
  const world = initialWorld(project, 0);
  const budget = { ms: 2000, now: () => performance.now() };
  const runs = Array.from({ length: RUNS }, () =>
    timed(() => findPlan(project, world, { goal: project.goal, objective: "cost", budget })),
  );
  const { expanded = 0, optimal = false } = runs[0]?.result ?? {};
  return { ms: median(runs.map(({ ms }) => ms)), expanded, optimal };
}
