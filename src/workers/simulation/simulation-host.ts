import type { Project, Scenario, WorldEvent } from "../../model";
import { type RunResult, runScenario } from "../../simulation";
import type { Kept, Session } from "../../simulation/drafting/keep-session";
import type { OnProgress } from "../session/open-session";

/** Runs of one scenario, with the seeds from `seed` up. */
export interface Series {
  scenario: Scenario;
  seed: number;
  runs: number;
}

export class SimulationHost {
  #work: { project: Project; series: readonly Series[] } | undefined;

  prepare(project: Project, series: readonly Series[]): void {
    this.#work = { project, series };
  }

  /** For each prepared series, its runs from number `from` to just before `to`. */
  async run(from: number, to: number): Promise<RunResult[][]> {
    if (!this.#work) throw new Error("There is nothing to run.");
    const batch: RunResult[][] = [];
    for (const { scenario, seed, runs } of this.#work.series) {
      const results: RunResult[] = [];
      for (let index = from; index < Math.min(to, runs); index++) {
        const { events: _, ...result } = await runScenario(this.#work.project, scenario, seed + index);
        results.push(result);
      }
      batch.push(results);
    }
    return batch;
  }

  async log(project: Project, scenario: Scenario, seed: number): Promise<WorldEvent[]> {
    return (await runScenario(project, scenario, seed)).events;
  }

  async keep(session: Session, onProgress: OnProgress): Promise<Kept> {
    return (await import("../../simulation/drafting/keep-session")).keepSession(session, onProgress);
  }
}
