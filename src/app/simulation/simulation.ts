import { roleOf } from "../../formats";
import { isLayoutPath, type Project, type ProjectFile, type Scenario, sameBytes } from "../../model";
import { type Parameter, type RunResult, type Summary, summariseRuns } from "../../simulation";
import { simulateMany } from "../../workers/simulation/simulation-client";
import type { Series } from "../../workers/simulation/simulation-host";
import type { App } from "../app";
import { appStore } from "../app-store";
import { currentBench, useBench } from "../session/workbench";
import { notify } from "../shell/notices";
import { useScreen } from "../shell/screen";
import { firstSeedOf } from "./seed";

/** A series of runs as far as it has got, with all that is needed to make any of its logs again. */
export interface Trial extends Series {
  project: Project;
  files: readonly ProjectFile[];
  /** In a sweep: the parameter's label and its value. */
  setting?: { label: string; value: string };
  results: readonly RunResult[];
  summary: Summary;
}

type Kind = "runs" | "sweep";
type Order = Series & Pick<Trial, "setting">;

interface SimulationState {
  /** The latest results of each scenario, until the page is closed. */
  trials: ReadonlyMap<string, readonly Trial[]>;
  job: { label: string; done: number; total: number; cancel(): void } | undefined;
}

export const useSimulation = appStore<SimulationState>(() => ({ trials: new Map(), job: undefined }));

const keyOf = (projectId: string, kind: Kind, file: string): string => `${projectId} ${kind} ${file}`;
const NONE: readonly Trial[] = [];

/** Gives a scenario's latest results in the open project: one trial of its runs, or one for each value of its sweep. */
export function useTrials(kind: Kind): (file: string) => readonly Trial[] {
  const projectId = useBench(({ session }) => session.projectId);
  const trials = useSimulation((state) => state.trials);
  return (file) => trials.get(keyOf(projectId, kind, file)) ?? NONE;
}

/** Positions and other scenarios do not bear on a run. */
export function isOutdated({ files, scenario }: Trial, now: readonly ProjectFile[]): boolean {
  const bears = ({ path }: ProjectFile): boolean =>
    path === scenario.place.file || !(isLayoutPath(path) || roleOf(path) === "scenario");
  const then = new Map(files.filter(bears).map(({ path, bytes }) => [path, bytes]));
  const bearing = now.filter(bears);
  return bearing.length !== then.size || bearing.some(({ path, bytes }) => !sameBytes(then.get(path) ?? null, bytes));
}

const SHOWN_EVERY_MS = 200;
/** Summing up takes longer as the results grow, so it is done less often. */
const RUNS_PER_MS_BETWEEN = 100;

async function carryOut(app: App, kind: Kind, label: string, orders: readonly Order[]): Promise<void> {
  if (useSimulation.of(app).getState().job || orders.length === 0) return;
  const { project, files, session } = currentBench(app);
  const stop = new AbortController();
  const gathered = orders.map((order) => ({ order, results: [] as RunResult[] }));
  const total = orders.reduce((sum, { runs }) => sum + runs, 0);
  let [done, shownAt] = [0, 0];
  const show = (isOver: boolean): void => {
    const fresh = new Map<string, Trial[]>();
    for (const { order, results } of gathered) {
      const key = keyOf(session.projectId, kind, order.scenario.place.file);
      const trial = {
        ...order,
        project,
        files,
        results: [...results],
        summary: summariseRuns(order.scenario, results),
      };
      fresh.set(key, [...(fresh.get(key) ?? []), trial]);
    }
    useSimulation.of(app).setState(({ trials }) => ({
      // Until there is something new, the earlier results stay.
      trials: done === 0 ? trials : new Map([...trials, ...fresh]),
      job: isOver ? undefined : { label, done, total, cancel: () => stop.abort() },
    }));
    shownAt = app.clock.elapsedMs();
  };
  const gather = (batch: RunResult[][]): void => {
    if (stop.signal.aborted) return;
    for (const [index, { results }] of gathered.entries())
      for (const result of batch[index] ?? []) results.push(result);
    done += batch.reduce((sum, { length }) => sum + length, 0);
    if (app.clock.elapsedMs() - shownAt > Math.max(SHOWN_EVERY_MS, done / RUNS_PER_MS_BETWEEN)) show(false);
  };
  show(false);
  try {
    await simulateMany(app.startWorker, project, orders, gather, stop.signal);
    if (!useScreen.of(app).getState().sheet) notify(app, "info", `${label}: done. The results are under Scenarios.`);
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    stop.abort();
    show(true);
  }
}

export const runMany = (app: App, series: Series): Promise<void> =>
  carryOut(app, "runs", `Running ${series.scenario.name}`, [series]);

/** With no number, each is run as often as its file says. */
export const runAll = (app: App, scenarios: readonly Scenario[], runs: number | undefined): Promise<void> =>
  carryOut(
    app,
    "runs",
    "Running all scenarios",
    scenarios.map((scenario) => ({ scenario, seed: firstSeedOf(app, scenario), runs: runs ?? scenario.runs })),
  );

/** Every value gets the same seeds, so that a difference comes from the value and not from luck. */
export const sweep = (
  app: App,
  { label, scale, vary }: Parameter,
  values: readonly number[],
  seed: number,
  runs: number,
): Promise<void> =>
  carryOut(
    app,
    "sweep",
    `Sweeping ${label}`,
    values.map((value) => ({ scenario: vary(value), seed, runs, setting: { label, value: scale.write(value) } })),
  );
