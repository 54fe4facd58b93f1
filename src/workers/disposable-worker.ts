import { type Remote, wrap } from "comlink";
import { failureOf } from "./worker-failure";

/** Ends the worker once it has answered. Giving up stops its work at once, and frees its memory. */
export async function askOnce<Host, T>(
  worker: Worker,
  cannotStart: string,
  question: (host: Remote<Host>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const stopped = new Promise<never>((_, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
  try {
    signal?.throwIfAborted();
    return await Promise.race([question(wrap(worker)), failureOf(worker, cannotStart), stopped]);
  } finally {
    worker.terminate();
  }
}
