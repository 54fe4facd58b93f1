import { bestLanguage } from "../../analysis";
import type { Language, Panel } from "../../model";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useBench } from "../session/workbench";
import { useLessons } from "./progress";

/** The panels that the step on screen asks for. Undefined shows them all. */
export const useShownPanels = appStore<{ panels?: readonly Panel[] }>(() => ({}));

export const useLanguage = (): Language => useLessons(({ language }) => language ?? bestLanguage(navigator.languages));

export function useIsInLesson(): boolean {
  const projectId = useBench(({ session }) => session.projectId);
  return useLessons(({ sittings }) => sittings[projectId]?.isOn === true);
}

/** The tab in front, when the one that was last chosen may be hidden. */
export const frontTab = (ids: readonly string[], chosen: string): string =>
  ids.includes(chosen) ? chosen : (ids[0] ?? chosen);

/** Opens a built-in lesson, such as `facts-expire`, at the step where it was left. */
export const openLesson = async (app: App, slug: string): Promise<void> =>
  (await import("./library")).openBuiltIn(app, slug);
