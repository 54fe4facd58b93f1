import { create } from "zustand";
import { imagine } from "../../planner";
import { PlannerLane } from "../../workers/planner/planner-client";
import type { TreeView } from "../../workers/planner/planner-host";
import { useScreen } from "../shell/screen";
import type { Advice } from "./live-advice";
import { objectiveOf } from "./navigator-settings";

const SLICE_MS = 150;

/** A search that the user steps, from the world that the advice was made for. */
export const useSearchTree = create<{ view?: TreeView; selected?: number; isGrowing: boolean }>(() => ({
  isGrowing: false,
}));

const lane = new PlannerLane();
let planted: { advice: Advice; controller: AbortController } | undefined;

/** Drops the tree, and the preview of its node. */
export function fellTree(): void {
  planted?.controller.abort();
  planted = undefined;
  if (useSearchTree.getState().selected !== undefined) useScreen.setState({ preview: undefined });
  useSearchTree.setState({ view: undefined, selected: undefined, isGrowing: false });
}

export async function plantTree(advice: Advice): Promise<void> {
  fellTree();
  planted = { advice, controller: new AbortController() };
  const { project, world } = advice.bench;
  const view = await lane.run(project, planted.controller.signal, async (host) => {
    await host.plantTree(world, objectiveOf(advice.decision.policy));
    return host.growTree(0, 0);
  });
  if (view) useSearchTree.setState({ view });
}

async function grow(count: number, ms: number): Promise<TreeView | undefined> {
  if (!planted) return undefined;
  const { advice, controller } = planted;
  const view = await lane.run(advice.bench.project, controller.signal, (host) => host.growTree(count, ms));
  if (view) useSearchTree.setState({ view });
  return view;
}

export const expandNodes = (count: number): Promise<unknown> => grow(count, Number.POSITIVE_INFINITY);

export const stopGrowing = (): void => useSearchTree.setState({ isGrowing: false });

export async function expandToTheEnd(): Promise<void> {
  useSearchTree.setState({ isGrowing: true });
  try {
    while (useSearchTree.getState().isGrowing) {
      if ((await grow(Number.POSITIVE_INFINITY, SLICE_MS))?.status !== "searching") break;
    }
  } finally {
    stopGrowing();
  }
}

/** Shows a node's state on the graph. */
export async function previewNode(id: number): Promise<void> {
  if (!planted) return;
  const { project, world } = planted.advice.bench;
  const steps = await lane.run(project, planted.controller.signal, (host) => host.pathTo(id));
  if (!steps) return;
  const route = steps.map(({ skill }) => skill);
  const path = route.length > 3 ? `${route.length} steps, ending in ${route.at(-1)}` : route.join(" → ");
  const label = route.length === 0 ? "the start of the search" : `the world after ${path}`;
  useSearchTree.setState({ selected: id });
  useScreen.setState({ preview: { label, world: imagine(project, world, steps), route } });
}
