import type { Place } from "../../model";
import type { World } from "../../world";
import type { App } from "../app";
import { appStore } from "../app-store";
import { useShownPanels } from "../lessons/shown-panels";

export const SELECTABLE = ["skill", "fact", "event", "entity", "trigger", "view"] as const;

/** `id` is a skill's name, a key, an event's sequence number, an entity's id, or a trigger's or view's name. */
export interface Selection {
  kind: (typeof SELECTABLE)[number];
  id: string;
}

export const WORKSPACES = ["design", "simulate", "debug", "learn"] as const;
export type Workspace = (typeof WORKSPACES)[number];

/** The workspaces in which each kind of sheet can be open. Elsewhere, opening it switches to the first. */
const SHEET_WORKSPACES = {
  scenario: ["simulate"],
  scenarios: ["simulate"],
  context: ["simulate", "debug"],
  overview: ["debug"],
  "learned-rules": ["debug"],
  objects: ["design", "simulate", "debug"],
} satisfies Record<string, [Workspace, ...Workspace[]]>;

/** A pane that takes the place of the graph or the conversation. `id` is what it shows, such as a scenario's file. */
export interface Sheet {
  kind: keyof typeof SHEET_WORKSPACES;
  id?: string;
}

/** Whether a sheet has nothing to do with the open session, whose panels then make way for it. */
export const hidesSession = (sheet: Sheet | undefined): boolean =>
  sheet !== undefined && sheet.kind !== "context" && sheet.kind !== "objects";

interface ScreenState {
  workspace: Workspace;
  /** Map ignores the state; Live uses it. */
  mode: "map" | "live";
  selection: Selection | undefined;
  /** A lesson's inspector shows the selection's form, as Design's always does. */
  hasLessonForm: boolean;
  /** The file shown beside the graph. */
  openFile: Place | undefined;
  sheet: Sheet | undefined;
  scenarioTab: string;
  sideSection: string;
  rightTab: string;
  /** In Debug, beside the conversation. */
  evidenceTab: string;
  /** Design's drawer is open while this is one of its tabs. */
  bottomTab: string;
  /** The id of the one open dialog. */
  dialog: string | undefined;
  /** A world that the graph shows in place of the playhead's, with the skills that lead to it. */
  preview: { label: string; world: World; route: readonly string[] } | undefined;
}

export const useScreen = appStore<ScreenState>(() => ({
  workspace: "simulate",
  mode: "live",
  selection: undefined,
  hasLessonForm: false,
  openFile: undefined,
  sheet: undefined,
  scenarioTab: "runs",
  sideSection: "skills",
  rightTab: "navigator",
  evidenceTab: "world",
  bottomTab: "timeline",
  dialog: undefined,
  preview: undefined,
}));

/** Switches workspace. The sheet, the file and the bottom panel that were open belong to the one that is left. */
export function showWorkspace(app: App, workspace: Workspace): void {
  if (useScreen.of(app).getState().workspace === workspace) return;
  useScreen.of(app).setState(({ openFile }) => ({
    workspace,
    sheet: undefined,
    hasLessonForm: false,
    preview: undefined,
    bottomTab: "timeline",
    openFile: workspace === "design" ? openFile : undefined,
  }));
}

/** Stays in the open workspace if it is one of these, else switches to the first. */
function showOneOf(app: App, workspaces: readonly [Workspace, ...Workspace[]]): void {
  if (!workspaces.includes(useScreen.of(app).getState().workspace)) showWorkspace(app, workspaces[0]);
}

/** Selecting opens the inspector; selecting nothing goes back to the Navigator. */
export function select(app: App, selection: Selection | undefined): void {
  if (selection) showOneOf(app, ["simulate", "design", "debug"]);
  if (selection && hidesSession(useScreen.of(app).getState().sheet)) showSheet(app, undefined);
  useScreen.of(app).setState({ selection, hasLessonForm: false, rightTab: selection ? "inspector" : "navigator" });
}

/** Opens an item's form, in Design; with no item, the project's. */
export function showForm(app: App, selection: Selection | undefined): void {
  // A lesson's step keeps its panels, in which the learner sees what the edit does.
  const { workspace, panels = [] } = useShownPanels.of(app).getState();
  const hasLessonForm = workspace === useScreen.of(app).getState().workspace && panels.includes("inspector");
  if (!hasLessonForm) showWorkspace(app, "design");
  useScreen.of(app).setState({ selection, hasLessonForm, rightTab: "inspector" });
}

/** The sheets that are about all of the project's recordings, and not the open session. */
export const RECORDINGS_SHEETS = ["overview", "learned-rules"] as const;

export const isAboutRecordings = (sheet: Sheet | undefined): boolean =>
  RECORDINGS_SHEETS.some((kind) => kind === sheet?.kind);

export const useIsInOverview = (): boolean => useScreen(({ sheet }) => isAboutRecordings(sheet));

export const useIsSelected = (kind: Selection["kind"], id: string): boolean =>
  useScreen(({ selection }) => selection?.kind === kind && selection.id === id);

export function showFile(app: App, openFile: Place | undefined): void {
  if (openFile) showOneOf(app, ["design", "simulate"]);
  useScreen.of(app).setState({ openFile });
}

export function showSheet(app: App, sheet: Sheet | undefined): void {
  if (sheet) showOneOf(app, SHEET_WORKSPACES[sheet.kind]);
  useScreen.of(app).setState({ sheet });
}

/** With no tab, the one that was shown last. */
export function showScenario(app: App, file: string, tab?: "setup" | "runs"): void {
  if (tab) useScreen.of(app).setState({ scenarioTab: tab });
  showSheet(app, { kind: "scenario", id: file });
}

export const showDialog = (app: App, dialog: string | undefined): void => useScreen.of(app).setState({ dialog });
