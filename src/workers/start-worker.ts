import type { WorkerName } from "./entry";

export const startWorker = (name: WorkerName): Worker =>
  new Worker(new URL("./entry.ts", import.meta.url), /* @vite-ignore */ { type: "module", name });
