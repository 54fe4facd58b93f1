import { type Remote, wrap } from "comlink";

/** Ends the worker once it has answered. Giving up stops its work at once, and frees its memory. */
export async function askOnce<Host, T>(
  worker: Worker,
  cannotStart: string,
  question: (host: Remote<Host>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const stopped = new Promise<never>((_, reject) => {
    worker.addEventListener("error", ({ message }) => reject(new Error(message || cannotStart)));
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
  try {
    return await Promise.race([question(wrap(worker)), stopped]);
  } finally {
    worker.terminate();
  }
}
