import type { Remote } from "comlink";
import { askOnce } from "../disposable-worker";
import type { SensorHost } from "./sensor-host";

/** Each question gets a worker of its own. */
export function askSensorHost<T>(question: (host: Remote<SensorHost>) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const worker = new Worker(new URL("./sensor.worker.ts", import.meta.url), { type: "module" });
  return askOnce(worker, "The file could not be read.", question, signal);
}
