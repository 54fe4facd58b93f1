import { create } from "zustand";
import { shallow } from "zustand/shallow";
import { useGuidance } from "../../../app/advice/guidance";
import { type SkillStatus, skillStatus } from "../../../app/advice/skill-status";
import { currentBench, useWorkbench } from "../../../app/session/workbench";
import { useScreen } from "../../../app/shell/screen";
import type { Project, Value } from "../../../model";
import { goalOf, type World } from "../../../world";

/** What the graph shows. Each node subscribes to its own slice, so an event repaints only what it changed. */
export interface Scene {
  project: Project;
  world: World;
  isLive: boolean;
  /** The hidden world of a simulated run. */
  truth: ReadonlyMap<string, Value> | undefined;
  next: string | undefined;
  route: readonly string[];
}

export function currentScene(): Scene {
  const { project, world, run } = currentBench();
  const { mode, preview } = useScreen.getState();
  if (preview)
    return { project, world: preview.world, isLive: true, truth: undefined, next: undefined, route: preview.route };
  return { project, world, isLive: mode === "live", truth: run?.truth, ...useGuidance.getState() };
}

const useSceneStore = create<{ scene?: Scene }>(() => ({}));
const refresh = (): void => {
  const scene = useWorkbench.getState().bench && currentScene();
  if (!shallow(scene, useSceneStore.getState().scene)) useSceneStore.setState({ scene });
};
for (const store of [useWorkbench, useScreen, useGuidance]) store.subscribe(refresh);

export const onSceneChange = (listener: () => void): (() => void) => useSceneStore.subscribe(listener);

export function useScene<T>(select: (scene: Scene) => T): T {
  return useSceneStore(({ scene }) => select(scene ?? currentScene()));
}

export const isGoalKey = ({ project, world }: Scene, key: string): boolean =>
  goalOf(project, world).some((condition) => condition.key === key);

export function statusIn({ project, world, isLive, next, route }: Scene, name: string): SkillStatus | undefined {
  const skill = project.skills.get(name);
  return isLive && skill ? skillStatus(project, world, skill, next, route) : undefined;
}
