import { bestLanguage } from "../../analysis";
import type { Language } from "../../model";
import type { App } from "../app";
import { useBench } from "../session/workbench";
import { useLessons } from "./progress";

export const useLanguage = (): Language => useLessons(({ language }) => language ?? bestLanguage(navigator.languages));

export function useIsInLesson(): boolean {
  const projectId = useBench(({ session }) => session.projectId);
  return useLessons(({ sittings }) => sittings[projectId]?.isOn === true);
}

/** Opens a built-in lesson, such as `facts-expire`, at the step where it was left. */
export const openLesson = async (app: App, slug: string): Promise<void> =>
  (await import("./library")).openBuiltIn(app, slug);
