import { shallow } from "zustand/shallow";
import type { SkillWorking } from "../../../analysis";
import { useGuidance } from "../../../app/advice/guidance";
import { type SkillStatus, skillStatus } from "../../../app/advice/skill-status";
import type { App } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { currentBench, useWorkbench } from "../../../app/session/workbench";
import { useScreen } from "../../../app/shell/screen";
import { useApp } from "../../../app/use-app";
import { groupedKey, keysOf, type Project, stepOf, type Value } from "../../../model";
import { goalOf, judge, Scope, type Truth, truthOf, type World } from "../../../world";
import { useInspectedCall } from "../../audit/inspected-call";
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
  /** How the inspected call was judged, while the playhead is at it. */
  judged?: readonly SkillWorking[];
}

export function currentScene(app: App): Scene {
  const { project, world, run } = currentBench(app);
  const { mode, preview } = useScreen.of(app).getState();
  if (preview)
    return { project, world: preview.world, isLive: true, truth: undefined, next: undefined, route: preview.route };
  const { call } = useInspectedCall.of(app).getState();
  const judged = call?.positions.includes(world.position) ? call.judged : undefined;
  return { project, world, isLive: mode === "live", truth: run?.truth, judged, ...useGuidance.of(app).getState() };
}

const useSceneStore = appStore<{ scene?: Scene }>(() => ({}));
const refresh = (app: App): void => {
  const scene = useWorkbench.of(app).getState().bench && currentScene(app);
  if (!shallow(scene, useSceneStore.of(app).getState().scene)) useSceneStore.of(app).setState({ scene });
};

/** Rebuilds the scene when the playhead, the screen, the advice or the inspected call changes. */
export function keepSceneCurrent(app: App): void {
  for (const store of [useWorkbench.of(app), useScreen.of(app), useGuidance.of(app), useInspectedCall.of(app)])
    store.subscribe(() => refresh(app));
}

export const onSceneChange = (app: App, listener: () => void): (() => void) =>
  useSceneStore.of(app).subscribe(listener);

export function useScene<T>(select: (scene: Scene) => T): T {
  const app = useApp();
  return useSceneStore(({ scene }) => select(scene ?? currentScene(app)));
}

export const isGoalKey = ({ project, world }: Scene, key: string): boolean =>
  keysOf(goalOf(project, world)).some((wanted) => groupedKey(project, wanted) === key);

/** What a line of a skill's card came to for the inspected call, if that call was judged by it. */
export function verdictIn({ isLive, judged }: Scene, name: string, clause: Clause): Truth | undefined {
  if (!isLive || !judged || !("condition" in clause)) return undefined;
  const wanted = clause.role === "needs" ? "preconditions" : "ensures";
  return judged.find(({ skill, list }) => skill === name && list === wanted)?.conditions[clause.index]?.truth;
}

/** Whether a line of a skill's card holds now. Undefined where only a call can tell, and none is inspected. */
export function truthIn(scene: Scene, name: string, clause: Clause): Truth | undefined {
  const { project, world, isLive } = scene;
  const verdict = verdictIn(scene, name, clause);
  if (verdict) return verdict;
  if (!isLive || clause.role !== "needs" || clause.needsCall) return undefined;
  const skill = project.skills.get(name);
  if (!skill?.lets) return truthOf(project, world, clause.condition);
  return judge(new Scope(project, world, stepOf(skill)), clause.condition).truth;
}

export function statusIn({ project, world, isLive, next, route }: Scene, name: string): SkillStatus | undefined {
  const skill = project.skills.get(name);
  return isLive && skill ? skillStatus(project, world, skill, next, route) : undefined;
}
