import { type Remote, wrap } from "comlink";
import type { Project } from "../../model";
import type { StartWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { ContextHost } from "./context-host";
import type { ProposerHost } from "./proposer-host";

interface Hosts {
  context: Remote<ContextHost>;
  proposer: Remote<ProposerHost>;
}

export type AskContext = <T>(project: Project, question: (hosts: Hosts) => Promise<T>) => Promise<T>;

/** The worker holds the tokenizer, so it starts with the first question. */
export function contextClient(start: StartWorker): AskContext {
  let connection: { hosts: Hosts; broken: Promise<never> } | undefined;
  let sent: Project | undefined;
  return (project, question) => {
    if (!connection) {
      const worker = start("context");
      connection = {
        hosts: wrap(worker) as unknown as Hosts,
        broken: failureOf(worker, "Counting tokens could not start."),
      };
    }
    const { hosts, broken } = connection;
    const told = sent === project ? undefined : hosts.context.setProject(project);
    sent = project;
    return Promise.race([Promise.all([question(hosts), told]).then(([answer]) => answer), broken]);
  };
}
