import { type Remote, wrap } from "comlink";
import type { SensorHost } from "./sensor-host";

/** Each question gets a worker of its own, so that giving up stops the work at once and frees the file's bytes. */
export async function askSensorHost<T>(
  question: (host: Remote<SensorHost>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL("./sensor.worker.ts", import.meta.url), { type: "module" });
  const stopped = new Promise<never>((_, reject) => {
    worker.addEventListener("error", ({ message }) => reject(new Error(message || "The file could not be read.")));
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
  try {
    return await Promise.race([question(wrap(worker)), stopped]);
  } finally {
    worker.terminate();
  }
}
