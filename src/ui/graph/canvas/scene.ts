import { shallow } from "zustand/shallow";
import { useGuidance } from "../../../app/advice/guidance";
import { type SkillStatus, skillStatus } from "../../../app/advice/skill-status";
import type { App } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { currentBench, useWorkbench } from "../../../app/session/workbench";
import { useScreen } from "../../../app/shell/screen";
import { useApp } from "../../../app/use-app";
import { keysOf, type Project, stepOf, type Value } from "../../../model";
import { goalOf, judge, Scope, type Truth, truthOf, type World } from "../../../world";
import type { Clause } from "../diagram/diagram";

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

export function currentScene(app: App): Scene {
  const { project, world, run } = currentBench(app);
  const { mode, preview } = useScreen.of(app).getState();
  if (preview)
    return { project, world: preview.world, isLive: true, truth: undefined, next: undefined, route: preview.route };
  return { project, world, isLive: mode === "live", truth: run?.truth, ...useGuidance.of(app).getState() };
}

const useSceneStore = appStore<{ scene?: Scene }>(() => ({}));
const refresh = (app: App): void => {
  const scene = useWorkbench.of(app).getState().bench && currentScene(app);
  if (!shallow(scene, useSceneStore.of(app).getState().scene)) useSceneStore.of(app).setState({ scene });
};

/** Rebuilds the scene when the playhead, the screen or the advice changes. */
export function keepSceneCurrent(app: App): void {
  for (const store of [useWorkbench.of(app), useScreen.of(app), useGuidance.of(app)])
    store.subscribe(() => refresh(app));
}

export const onSceneChange = (app: App, listener: () => void): (() => void) =>
  useSceneStore.of(app).subscribe(listener);

export function useScene<T>(select: (scene: Scene) => T): T {
  const app = useApp();
  return useSceneStore(({ scene }) => select(scene ?? currentScene(app)));
}

export const isGoalKey = ({ project, world }: Scene, key: string): boolean =>
  keysOf(goalOf(project, world)).includes(key);

/** Whether a line of a skill's card holds now. Undefined where only a call can tell. */
export function truthIn({ project, world, isLive }: Scene, name: string, clause: Clause): Truth | undefined {
  if (!isLive || clause.role !== "needs" || clause.needsCall) return undefined;
  const skill = project.skills.get(name);
  if (!skill?.lets) return truthOf(project, world, clause.condition);
  return judge(new Scope(project, world, stepOf(skill)), clause.condition).truth;
}

export function statusIn({ project, world, isLive, next, route }: Scene, name: string): SkillStatus | undefined {
  const skill = project.skills.get(name);
  return isLive && skill ? skillStatus(project, world, skill, next, route) : undefined;
}
