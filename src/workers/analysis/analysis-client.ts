import { type Remote, wrap } from "comlink";
import type { ProjectFile } from "../../model";
import { startWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { Analysis, AnalysisHost, Weighing } from "./analysis-host";

let connection: { host: Remote<AnalysisHost>; broken: Promise<never> } | undefined;
let sent = new Map<string, ProjectFile>();

function ask<T>(question: (host: Remote<AnalysisHost>) => Promise<T>): Promise<T> {
  if (!connection) {
    const worker = startWorker("analysis");
    connection = { host: wrap(worker), broken: failureOf(worker, "The checks could not start.") };
  }
  return Promise.race([question(connection.host), connection.broken]);
}

export function analyseFiles(files: readonly ProjectFile[]): Promise<Analysis> {
  const earlier = sent;
  sent = new Map(files.map((file) => [file.path, file]));
  const changed = files.filter(({ path, bytes }) => earlier.get(path)?.bytes !== bytes);
  const removed = [...earlier.keys()].filter((path) => !sent.has(path));
  return ask((host) => host.analyse(changed, removed));
}

/** Of the files that were analysed last. */
export const weighFiles = (isWanted: boolean): Promise<Weighing | undefined> => ask((host) => host.weigh(isWanted));
