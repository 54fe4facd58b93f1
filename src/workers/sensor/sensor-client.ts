import type { Remote } from "comlink";
import { askOnce } from "../disposable-worker";
import type { StartWorker } from "../start-worker";
import type { SensorHost } from "./sensor-host";

/** Each question gets a worker of its own. */
export function askSensorHost<T>(
  start: StartWorker,
  question: (host: Remote<SensorHost>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = start("sensor");
  return askOnce(worker, "The file could not be read.", question, signal);
}
