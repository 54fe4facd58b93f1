import type { ELK, ElkNode } from "elkjs/lib/elk-api";
import { oneAtATime } from "../../model";
import type { StartWorker } from "../start-worker";

/** Starting ELK again takes about this long, so an unwanted layout gets as long to finish. */
const GRACE_MS = 500;

const onAbort = (signal?: AbortSignal): Promise<undefined> =>
  new Promise((resolve) => signal?.addEventListener("abort", () => resolve(undefined), { once: true }));

/** Rejects with the signal's reason as soon as it is aborted. */
export type LayOut = (graph: ElkNode, signal?: AbortSignal) => Promise<ElkNode>;

/** ELK is large and slow on large graphs, so it is fetched on first use and runs in a worker. */
export function layoutClient(start: StartWorker): LayOut {
  let engine: ELK | undefined;
  const enqueue = oneAtATime();

  async function run(graph: ElkNode, signal?: AbortSignal): Promise<ElkNode | undefined> {
    engine ??= new (await import("elkjs/lib/elk-api")).default({ workerFactory: () => start("layout") });
    if (signal?.aborted) return undefined;
    const overdue = onAbort(signal).then(() => new Promise<undefined>((resolve) => setTimeout(resolve, GRACE_MS)));
    const laidOut = await Promise.race([engine.layout(graph), overdue]);
    if (!laidOut) {
      engine.terminateWorker();
      engine = undefined;
    }
    return laidOut;
  }

  return async (graph, signal) => {
    const turn = enqueue(() => run(graph, signal));
    const laidOut = await Promise.race([turn, onAbort(signal)]);
    if (!laidOut) throw signal?.reason;
    return laidOut;
  };
}
