import type { Place } from "../../model";
import type { World } from "../../world";
import type { App } from "../app";
import { appStore } from "../app-store";

export const SELECTABLE = ["skill", "fact", "event", "entity", "trigger", "view"] as const;

/** `id` is a skill's name, a key, an event's sequence number, an entity's id, or a trigger's or view's name. */
export interface Selection {
  kind: (typeof SELECTABLE)[number];
  id: string;
}

/** A pane that takes the graph's place. `id` is what it shows, such as a scenario's file. */
export interface Sheet {
  kind: "scenario" | "scenarios" | "context" | "objects";
  id?: string;
}

interface ScreenState {
  /** Map ignores the state; Live uses it. */
  mode: "map" | "live";
  selection: Selection | undefined;
  /** The inspector shows forms. */
  isEditing: boolean;
  /** The file shown beside the graph. */
  openFile: Place | undefined;
  sheet: Sheet | undefined;
  scenarioTab: string;
  sideSection: string;
  rightTab: string;
  bottomTab: string;
  /** The id of the one open dialog. */
  dialog: string | undefined;
  /** A world that the graph shows in place of the playhead's, with the skills that lead to it. */
  preview: { label: string; world: World; route: readonly string[] } | undefined;
}

export const useScreen = appStore<ScreenState>(() => ({
  mode: "live",
  selection: undefined,
  isEditing: false,
  openFile: undefined,
  sheet: undefined,
  scenarioTab: "runs",
  sideSection: "skills",
  rightTab: "navigator",
  bottomTab: "timeline",
  dialog: undefined,
  preview: undefined,
}));

/** Selecting opens the inspector; selecting nothing goes back to the Navigator. */
export function select(app: App, selection: Selection | undefined): void {
  useScreen.of(app).setState({ selection, rightTab: selection ? "inspector" : "navigator" });
}

/** Opens an item's form; with no item, the project's. */
export function showForm(app: App, selection: Selection | undefined): void {
  useScreen.of(app).setState({ selection, isEditing: true, rightTab: "inspector" });
}

export const useIsSelected = (kind: Selection["kind"], id: string): boolean =>
  useScreen(({ selection }) => selection?.kind === kind && selection.id === id);

export const showFile = (app: App, openFile: Place | undefined): void => useScreen.of(app).setState({ openFile });
export const showSheet = (app: App, sheet: Sheet | undefined): void => useScreen.of(app).setState({ sheet });

/** With no tab, the one that was shown last. */
export function showScenario(app: App, file: string, tab?: "setup" | "runs"): void {
  useScreen.of(app).setState(({ scenarioTab }) => ({
    sheet: { kind: "scenario", id: file },
    sideSection: "scenarios",
    scenarioTab: tab ?? scenarioTab,
  }));
}

export const showDialog = (app: App, dialog: string | undefined): void => useScreen.of(app).setState({ dialog });
