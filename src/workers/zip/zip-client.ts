import type { Remote } from "comlink";
import { askOnce } from "../disposable-worker";
import type { StartWorker } from "../start-worker";
import type { zipHost } from "./zip-host";

export function askZipWorker<T>(
  start: StartWorker,
  question: (host: Remote<typeof zipHost>) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  const worker = start("zip");
  return askOnce(worker, "The part that reads and writes zips failed to load. Reload to try again.", question, signal);
}
