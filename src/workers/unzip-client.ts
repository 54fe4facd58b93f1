import type { Remote } from "comlink";
import { askOnce } from "./disposable-worker";
import type { unpack } from "./unzip-host";

export function unzip(zip: Blob, signal: AbortSignal): ReturnType<typeof unpack> {
  const worker = new Worker(new URL("./unzip.worker.ts", import.meta.url), { type: "module" });
  return askOnce(worker, "The zip could not be read.", async (host: Remote<typeof unpack>) => host(zip), signal);
}
