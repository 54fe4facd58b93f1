import type { ELK, ElkNode } from "elkjs/lib/elk-api";
import workerUrl from "elkjs/lib/elk-worker.min.js?url";
import { oneAtATime } from "../one-at-a-time";

/** Starting ELK again takes about this long, so an unwanted layout gets as long to finish. */
const GRACE_MS = 500;

let engine: ELK | undefined;
const enqueue = oneAtATime();

const onAbort = (signal?: AbortSignal): Promise<undefined> =>
  new Promise((resolve) => signal?.addEventListener("abort", () => resolve(undefined), { once: true }));

async function run(graph: ElkNode, signal?: AbortSignal): Promise<ElkNode | undefined> {
  engine ??= new (await import("elkjs/lib/elk-api")).default({ workerUrl });
  if (signal?.aborted) return undefined;
  const overdue = onAbort(signal).then(() => new Promise<undefined>((resolve) => setTimeout(resolve, GRACE_MS)));
  const laidOut = await Promise.race([engine.layout(graph), overdue]);
  if (!laidOut) {
    engine.terminateWorker();
    engine = undefined;
  }
  return laidOut;
}

/**
 * ELK is large and slow on large graphs, so it is fetched on first use and runs in a worker.
 * Rejects with the signal's reason as soon as it is aborted.
 */
export async function layOut(graph: ElkNode, signal?: AbortSignal): Promise<ElkNode> {
  const turn = enqueue(() => run(graph, signal));
  const laidOut = await Promise.race([turn, onAbort(signal)]);
  if (!laidOut) throw signal?.reason;
  return laidOut;
}
