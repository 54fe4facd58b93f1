import { useNavigatorSettings } from "../advice/navigator-settings";
import { type App, perApp } from "../app";
import { useWorkbench } from "../session/workbench";
import { reportFailure } from "../shell/notices";
import { keepOwnWork } from "./own-work";
import { useLessons } from "./progress";

const stateOf = perApp(() => ({
  /** Not stored, so that a new visit contacts nobody unasked. */
  restoreProposer: undefined as (() => void) | undefined,
}));

/** Remembers the learner's settings before a lesson puts its own in their place. Only the first lesson in a row does. */
export function setAsideOwnSettings(app: App, restoreProposer: () => void): void {
  useLessons
    .of(app)
    .setState(({ ownPolicy }) => ({ ownPolicy: ownPolicy ?? useNavigatorSettings.of(app).getState().policy }));
  stateOf(app).restoreProposer ??= restoreProposer;
}

export function restoreOwnSettings(app: App): void {
  const state = stateOf(app);
  state.restoreProposer?.();
  state.restoreProposer = undefined;
  const { ownPolicy } = useLessons.of(app).getState();
  if (!ownPolicy) return;
  useNavigatorSettings.of(app).setState({ policy: ownPolicy });
  useLessons.of(app).setState({ ownPolicy: undefined });
}

/** However a built-in lesson is left, the learner's own work is kept and their settings come back. */
export function watchLessonLeaving(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, before) => {
    const { sittings } = useLessons.of(app).getState();
    const [id, leftId] = [bench?.session.projectId, before.bench?.session.projectId];
    if (id === undefined || leftId === undefined || id === leftId) return;
    if (sittings[leftId]?.slug !== undefined) reportFailure(app, keepOwnWork(app));
    if (sittings[id]?.slug === undefined) restoreOwnSettings(app);
  });
  useLessons.of(app).subscribe(({ sittings }, before) => {
    const id = useWorkbench.of(app).getState().bench?.session.projectId ?? "";
    if (before.sittings[id]?.slug !== undefined && sittings[id]?.slug === undefined) restoreOwnSettings(app);
  });
}
