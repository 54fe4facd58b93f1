import { formatNamedAction } from "../../model";
import { imagine } from "../../planner";
import type { TreeView } from "../../workers/planner/planner-host";
import { type App, perApp } from "../app";
import { appStore } from "../app-store";
import { useScreen } from "../shell/screen";
import type { Advice } from "./live-advice";
import { objectiveOf } from "./navigator-settings";

const SLICE_MS = 150;

/** A search that the user steps, from the world that the advice was made for. */
export const useSearchTree = appStore<{ view?: TreeView; selected?: number; isGrowing: boolean }>(() => ({
  isGrowing: false,
}));

const laneOf = perApp((app) => app.workers.newPlannerLane());

const stateOf = perApp(() => ({ planted: undefined as { advice: Advice; controller: AbortController } | undefined }));

/** Drops the tree, and the preview of its node. */
export function fellTree(app: App): void {
  const state = stateOf(app);
  state.planted?.controller.abort();
  state.planted = undefined;
  if (useSearchTree.of(app).getState().selected !== undefined) useScreen.of(app).setState({ preview: undefined });
  useSearchTree.of(app).setState({ view: undefined, selected: undefined, isGrowing: false });
}

export async function plantTree(app: App, advice: Advice): Promise<void> {
  const state = stateOf(app);
  fellTree(app);
  state.planted = { advice, controller: new AbortController() };
  const { project, world } = advice.bench;
  const view = await laneOf(app).run(project, state.planted.controller.signal, async (host) => {
    await host.plantTree(world, objectiveOf(advice.decision.policy));
    return host.growTree(0, 0);
  });
  if (view) useSearchTree.of(app).setState({ view });
}

async function grow(app: App, count: number, ms: number): Promise<TreeView | undefined> {
  const state = stateOf(app);
  if (!state.planted) return undefined;
  const { advice, controller } = state.planted;
  const view = await laneOf(app).run(advice.bench.project, controller.signal, (host) => host.growTree(count, ms));
  if (view) useSearchTree.of(app).setState({ view });
  return view;
}

export const expandNodes = (app: App, count: number): Promise<unknown> => grow(app, count, Number.POSITIVE_INFINITY);

export const stopGrowing = (app: App): void => useSearchTree.of(app).setState({ isGrowing: false });

export async function expandToTheEnd(app: App): Promise<void> {
  useSearchTree.of(app).setState({ isGrowing: true });
  try {
    while (useSearchTree.of(app).getState().isGrowing) {
      if ((await grow(app, Number.POSITIVE_INFINITY, SLICE_MS))?.status !== "searching") break;
    }
  } finally {
    stopGrowing(app);
  }
}

/** Shows a node's state on the graph. */
export async function previewNode(app: App, id: number): Promise<void> {
  const state = stateOf(app);
  if (!state.planted) return;
  const { project, world } = state.planted.advice.bench;
  const steps = await laneOf(app).run(project, state.planted.controller.signal, (host) => host.pathTo(id));
  if (!steps) return;
  const route = steps.map(({ skill }) => skill);
  const names = steps.map((step) => formatNamedAction(project, step));
  const path = names.length > 3 ? `${names.length} steps, ending in ${names.at(-1)}` : names.join(" → ");
  const label = route.length === 0 ? "the start of the search" : `the world after ${path}`;
  useSearchTree.of(app).setState({ selected: id });
  useScreen.of(app).setState({ preview: { label, world: imagine(project, world, steps), route } });
}
