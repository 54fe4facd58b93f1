import type { ELK, ElkNode } from "elkjs/lib/elk-api";
import { oneAtATime } from "../../model";
import type { StartWorker } from "../start-worker";

/** Starting ELK again takes about this long, so an unwanted layout gets as long to finish. */
const GRACE_MS = 500;

const onAbort = (signal?: AbortSignal): Promise<undefined> =>
  new Promise((resolve) => signal?.addEventListener("abort", () => resolve(undefined), { once: true }));

export interface LayoutClient {
  /** Rejects with the signal's reason as soon as it is aborted. */
  layOut(graph: ElkNode, signal?: AbortSignal): Promise<ElkNode>;
  /** Starts ELK ahead of a layout that is likely to come. That layout reports any failure. */
  prepareLayout(): void;
}

/** ELK is large and slow on large graphs, so it is fetched on first use and runs in a worker. */
export function layoutClient(start: StartWorker): LayoutClient {
  let engine: ELK | undefined;
  const enqueue = oneAtATime();

  async function started(): Promise<ELK> {
    engine ??= new (await import("elkjs/lib/elk-api")).default({ workerFactory: () => start("layout") });
    return engine;
  }

  async function run(graph: ElkNode, signal?: AbortSignal): Promise<ElkNode | undefined> {
    const elk = await started();
    if (signal?.aborted) return undefined;
    const overdue = onAbort(signal).then(() => new Promise<undefined>((resolve) => setTimeout(resolve, GRACE_MS)));
    const laidOut = await Promise.race([elk.layout(graph), overdue]);
    if (!laidOut) {
      elk.terminateWorker();
      engine = undefined;
    }
    return laidOut;
  }

  return {
    async layOut(graph, signal) {
      const turn = enqueue(() => run(graph, signal));
      const laidOut = await Promise.race([turn, onAbort(signal)]);
      if (!laidOut) throw signal?.reason;
      return laidOut;
    },
    prepareLayout: () => void enqueue(started).catch(() => undefined),
  };
}
