import { type Remote, wrap } from "comlink";
import type { ProjectFile } from "../../model";
import type { StartWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { Analysis, AnalysisHost, Weighing } from "./analysis-host";

export interface AnalysisClient {
  /** Sends only the files that changed since the last time. */
  analyse(files: readonly ProjectFile[]): Promise<Analysis>;
  /** Counts the tokens of the files that were analysed last. */
  weigh(isWanted: boolean): Promise<Weighing | undefined>;
}

export function analysisClient(start: StartWorker): AnalysisClient {
  let connection: { host: Remote<AnalysisHost>; broken: Promise<never> } | undefined;
  let sent = new Map<string, ProjectFile>();

  function ask<T>(question: (host: Remote<AnalysisHost>) => Promise<T>): Promise<T> {
    if (!connection) {
      const worker = start("analysis");
      connection = { host: wrap(worker), broken: failureOf(worker, "The checks could not start.") };
    }
    return Promise.race([question(connection.host), connection.broken]);
  }

  function analyse(files: readonly ProjectFile[]): Promise<Analysis> {
    const earlier = sent;
    sent = new Map(files.map((file) => [file.path, file]));
    const changed = files.filter(({ path, bytes }) => earlier.get(path)?.bytes !== bytes);
    const removed = [...earlier.keys()].filter((path) => !sent.has(path));
    return ask((host) => host.analyse(changed, removed));
  }

  return { analyse, weigh: (isWanted) => ask((host) => host.weigh(isWanted)) };
}
