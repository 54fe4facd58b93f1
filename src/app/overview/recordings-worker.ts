import { type Remote, transfer, wrap } from "comlink";
import type { RecordingsHosts } from "../../workers/recordings/hosts";
import { failureOf } from "../../workers/worker-failure";
import { type App, perApp } from "../app";

type Hosts = { [Name in Exclude<keyof RecordingsHosts, "connect">]: Remote<RecordingsHosts[Name]> };

const connectionOf = perApp((app) => {
  const worker = app.startWorker("recordings");
  const hosts = wrap(worker) as unknown as Hosts & Remote<Pick<RecordingsHosts, "connect">>;
  const connected = app.workers.sessionPort().then((port) => hosts.connect(transfer(port, [port])));
  return { hosts, connected, broken: failureOf(worker, "Reading the project's sessions could not start.") };
});

/** Asks the worker that reads all of the open project's sessions. It starts with the first question. */
export function askRecordings<T>(app: App, question: (hosts: Hosts) => Promise<T>): Promise<T> {
  const { hosts, connected, broken } = connectionOf(app);
  return Promise.race([connected.then(() => question(hosts)), broken]);
}
