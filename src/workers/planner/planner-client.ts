import { type Remote, wrap } from "comlink";
import { oneAtATime, type Project } from "../../model";
import type { Policy } from "../../planner";
import type { Decision } from "../../simulation";
import type { World } from "../../world";
import type { StartWorker } from "../start-worker";
import { failureOf } from "../worker-failure";
import type { PlannerHost, plannerFor } from "./planner-host";

const SLICE_MS = 25;
/** A search that ends sooner than this shows no progress. */
export const PROGRESS_AFTER_MS = 200;
/** A worker that is still busy this long after its answer stopped mattering is replaced. */
const PATIENCE_MS = 1000;

interface Connection {
  project: Project;
  host: Promise<Remote<PlannerHost>>;
  /** Settles when the worker is ended, and fails if it crashes. */
  ended: Promise<undefined>;
  end(): void;
}

function connect(start: StartWorker, project: Project): Connection {
  const worker = start("planner");
  const hostFor = wrap<typeof plannerFor>(worker);
  let end = (): void => worker.terminate();
  const ended = new Promise<undefined>((resolve, reject) => {
    failureOf(worker, "The planner could not start.").catch(reject);
    end = () => {
      worker.terminate();
      resolve(undefined);
    };
  });
  return { project, host: hostFor(project), ended, end };
}

/** One planner worker, started on first use. It does one piece of work at a time, and skips what was given up. */
export class PlannerLane {
  #connection: Connection | undefined;
  readonly #enqueue = oneAtATime();
  readonly #connect: (project: Project) => Promise<Connection>;

  constructor(connect: (project: Project) => Promise<Connection>) {
    this.#connect = connect;
  }

  #disconnect(): void {
    this.#connection?.end();
    this.#connection = undefined;
  }

  /** Gives undefined if `signal` aborts first. */
  run<T>(
    project: Project,
    signal: AbortSignal,
    work: (host: Remote<PlannerHost>) => Promise<T>,
  ): Promise<T | undefined> {
    return this.#enqueue(async () => {
      if (signal.aborted) return undefined;
      if (this.#connection?.project !== project) this.#disconnect();
      this.#connection ??= await this.#connect(project);
      if (signal.aborted) return undefined;
      const { host, ended } = this.#connection;
      let timer: ReturnType<typeof setTimeout> | undefined;
      const giveUp = (): void => {
        timer = setTimeout(() => this.#disconnect(), PATIENCE_MS);
      };
      signal.addEventListener("abort", giveUp);
      try {
        const result = await Promise.race([host.then(work), ended]);
        return signal.aborted ? undefined : result;
      } catch (error) {
        this.#disconnect();
        throw error;
      } finally {
        signal.removeEventListener("abort", giveUp);
        clearTimeout(timer);
      }
    });
  }
}

/** Copying a large project holds the page up, so the lanes' workers start in turn, and the page is drawn in between. */
export function plannerLanes(start: StartWorker): () => PlannerLane {
  const enqueue = oneAtATime();
  const connectInTurn = (project: Project): Promise<Connection> =>
    new Promise((resolve, reject) => {
      enqueue(() => {
        const connection = connect(start, project);
        resolve(connection);
        return Promise.race([connection.host, connection.ended]);
      }).catch(reject);
    });
  return () => new PlannerLane(connectInTurn);
}

interface Search {
  world: World;
  policy: Policy;
  budgetMs: number;
  /** Whether to go on. When it says no, the best so far is the answer. */
  isWanted(): boolean;
  onProgress(best: Decision, spentMs: number): void;
}

/** Searches slice by slice until it is finished, out of budget or no longer wanted. */
export async function deliberate(host: Remote<PlannerHost>, search: Search): Promise<Decision> {
  await host.begin(search.world, search.policy);
  for (let spentMs = SLICE_MS; spentMs <= search.budgetMs && search.isWanted(); spentMs += SLICE_MS) {
    if (await host.advance(SLICE_MS)) break;
    if (spentMs % PROGRESS_AFTER_MS === 0) search.onProgress(await host.decision(), spentMs);
  }
  return host.decision();
}
