import type { Remote } from "comlink";
import type { Project, Scenario, WorldEvent } from "../../model";
import type { Kept, Session } from "../../simulation/drafting/keep-session";
import { askOnce } from "../disposable-worker";
import type { OnProgress } from "../session/open-session";
import type { StartWorker } from "../start-worker";
import type { Series, SimulationHost } from "./simulation-host";
import { type OnBatch, shareRuns } from "./simulation-shares";

const MOST_WORKERS = 8;

function ask<T>(
  start: StartWorker,
  question: (host: Remote<SimulationHost>) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const worker = start("simulation");
  return askOnce(worker, "The simulation could not start.", question, signal);
}

export const simulateLog = (
  start: StartWorker,
  project: Project,
  scenario: Scenario,
  seed: number,
  signal: AbortSignal,
): Promise<WorldEvent[]> => ask(start, (host) => host.log(project, scenario, seed), signal);

export const keepAsScenario = (
  start: StartWorker,
  session: Session,
  onProgress: OnProgress,
  signal: AbortSignal,
): Promise<Kept> => ask(start, (host) => host.keep(session, onProgress), signal);

/** Runs all the series side by side, in a pool of workers. After a failure, abort `signal` to end the others. */
export async function simulateMany(
  start: StartWorker,
  project: Project,
  series: readonly Series[],
  onBatch: OnBatch,
  signal: AbortSignal,
): Promise<void> {
  const rounds = Math.max(...series.map(({ runs }) => runs));
  const work = shareRuns(rounds, onBatch);
  // One core is left to the page, unless there are only two.
  const size = Math.min(rounds, MOST_WORKERS, Math.max(2, navigator.hardwareConcurrency - 1));
  const join = async (host: Remote<SimulationHost>): Promise<void> => {
    await host.prepare(project, series);
    await work((from, to) => host.run(from, to));
  };
  await Promise.all(Array.from({ length: size }, () => ask(start, join, signal)));
}
