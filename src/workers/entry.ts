// The script of every worker. Vite bundles each worker script apart, so with one script they share one engine.

import { loadWholeReducer } from "../world/on-demand";

const WORKERS = {
  analysis: () => import("./analysis/analysis.worker"),
  context: () => Promise.all([import("./context/context.worker"), loadWholeReducer()]),
  planner: () => import("./planner/planner.worker"),
  recordings: () => import("./recordings/recordings.worker"),
  sensor: () => import("./sensor/sensor.worker"),
  session: () => import("./session/session.worker"),
  simulation: () => Promise.all([import("./simulation/simulation.worker"), loadWholeReducer()]),
  zip: () => import("./zip/zip.worker"),
};

export type WorkerName = keyof typeof WORKERS;

const early: unknown[] = [];

/** Keeps the questions that come while the worker's code is being fetched. */
function hold(event: MessageEvent): void {
  event.stopImmediatePropagation();
  early.push(event.data);
}

addEventListener("message", hold);
WORKERS[self.name as WorkerName]().then(() => {
  removeEventListener("message", hold);
  for (const data of early.splice(0)) dispatchEvent(new MessageEvent("message", { data }));
}, reportError);
