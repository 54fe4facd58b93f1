import type { Seek } from "../../workers/session/frame";
import { type App, perApp } from "../app";
import { useLessons } from "../lessons/progress";
import { isInPast, useWorkbench } from "../session/workbench";
import {
  isAboutRecordings,
  RECORDINGS_SHEETS,
  SELECTABLE,
  type Selection,
  type Sheet,
  useScreen,
  WORKSPACES,
  type Workspace,
} from "./screen";

interface Address {
  lesson: string | undefined;
  projectId: string | undefined;
  sessionId: string | undefined;
  workspace: Workspace | undefined;
  sheet: Sheet | undefined;
  seek: Seek;
  selection: Selection | undefined;
}

export function readAddress(app: App): Address {
  const fields = new URLSearchParams(app.location.hash.slice(1));
  const number = (name: string): number | undefined => {
    const value = Number(fields.get(name) ?? Number.NaN);
    return Number.isSafeInteger(value) ? value : undefined;
  };
  const kind = SELECTABLE.find((name) => fields.has(name));
  const sheet = RECORDINGS_SHEETS.find((name) => name === fields.get("sheet"));
  return {
    lesson: fields.get("lesson") ?? undefined,
    projectId: fields.get("project") ?? undefined,
    sessionId: fields.get("session") ?? undefined,
    workspace: WORKSPACES.find((name) => name === fields.get("workspace")),
    sheet: sheet && { kind: sheet },
    seek: { position: number("position"), time: number("time") },
    selection: kind && { kind, id: fields.get(kind) ?? "" },
  };
}

/** Browsers refuse to change the address many times a second. */
const WRITE_EVERY_MS = 250;

const stateOf = perApp(() => ({ written: { at: 0, timer: undefined as ReturnType<typeof setTimeout> | undefined } }));

function writeAddress(app: App): void {
  const state = stateOf(app);
  const { bench } = useWorkbench.of(app).getState();
  const { selection, workspace, sheet } = useScreen.of(app).getState();
  if (!bench) return;
  const { id, projectId } = bench.session;
  // In another browser, which lacks the session, the same address starts the lesson.
  const lesson = useLessons.of(app).getState().sittings[projectId]?.slug;
  const fields = new URLSearchParams({ ...(lesson && { lesson }), project: projectId, session: id, workspace });
  if (sheet && isAboutRecordings(sheet)) fields.set("sheet", sheet.kind);
  if (isInPast(bench)) fields.set("position", String(bench.world.position));
  if (bench.world.clock > bench.loggedAt) fields.set("time", String(Math.round(bench.world.clock)));
  if (selection) fields.set(selection.kind, selection.id);
  if (app.location.hash === `#${fields}`) return;
  clearTimeout(state.written.timer);
  // A change of time alone may wait; anything else must be there for an immediate reload.
  const withoutTime = (hash: string): string => hash.replace(/&time=-?\d+/, "");
  if (
    withoutTime(app.location.hash) === withoutTime(`#${fields}`) &&
    app.clock.elapsedMs() - state.written.at < WRITE_EVERY_MS
  ) {
    state.written.timer = setTimeout(() => writeAddress(app), WRITE_EVERY_MS);
    return;
  }
  app.history.replaceState(null, "", `#${fields}`);
  state.written = { at: app.clock.elapsedMs(), timer: undefined };
}

/** Keeps project, session, workspace, position and selection in the URL. */
export function followInAddress(app: App): void {
  useWorkbench.of(app).subscribe(() => writeAddress(app));
  useScreen.of(app).subscribe(() => writeAddress(app));
  writeAddress(app);
}
