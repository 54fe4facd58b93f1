import elkUrl from "elkjs/lib/elk-worker.min.js?url";
import type { WorkerName } from "./entry";

/** Starts a new worker. A test gives one that runs the same host in its own process. */
export type StartWorker = (name: WorkerName | "layout") => Worker;

export const startBrowserWorker: StartWorker = (name) =>
  name === "layout"
    ? new Worker(elkUrl)
    : new Worker(new URL("./entry.ts", import.meta.url), /* @vite-ignore */ { type: "module", name });
