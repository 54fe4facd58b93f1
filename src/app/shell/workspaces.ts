import { isCallOrMessage } from "../../model";
import type { App } from "../app";
import { useShownPanels } from "../lessons/shown-panels";
import { type Bench, useWorkbench } from "../session/workbench";
import { hidesSession, showSheet, showWorkspace, useScreen, WORKSPACES, type Workspace } from "./screen";

/** A part of the window in which one panel is in front. Each is a field of the screen, which names that panel. */
const AREAS = ["rightTab", "evidenceTab", "bottomTab"] as const;
export type Area = (typeof AREAS)[number];

/** `fixed` panels have a place of their own. */
export type Layout = Partial<Record<Area | "fixed", readonly string[]>>;

/** The panels that can be tabs, by id. */
export const PANEL_LABELS = {
  navigator: "Navigator",
  inspector: "Inspector",
  context: "Context",
  world: "World",
  graph: "Graph",
  timeline: "Timeline",
  events: "Events",
  findings: "Findings",
  triggers: "Triggers",
  machines: "Machines",
  search: "Plan search",
  problems: "Problems",
  suggestions: "Suggestions",
};

/** The panels of each workspace, in order. Their components are in `ui/workspaces/panels.ts`. */
const LAYOUTS: Record<Workspace, Layout> = {
  design: {
    fixed: ["project", "graph", "inspector", "navigator"],
    bottomTab: ["problems", "suggestions"],
  },
  simulate: {
    fixed: ["graph", "world", "clock"],
    rightTab: ["navigator", "inspector", "context"],
    bottomTab: ["timeline", "events", "findings", "triggers", "machines", "search"],
  },
  debug: {
    fixed: ["sessions", "conversation", "inspector", "clock"],
    evidenceTab: ["world", "graph", "findings"],
    bottomTab: ["timeline", "events", "triggers", "machines", "problems"],
  },
  learn: {},
};

/** The fixed panels that a sheet covers. */
const MIDDLES = ["graph", "conversation"];

/** A lesson's step may list any of these, whichever workspace it runs in. */
const LESSON_LAYOUT: Layout = {
  ...LAYOUTS.simulate,
  fixed: ["project", "graph", "conversation", "world", "clock"],
  bottomTab: [...(LAYOUTS.simulate.bottomTab ?? []), "problems"],
};

/** A workspace's panels, or only those that a lesson's step lists for it. */
export function layoutOf(workspace: Workspace, step: { workspace?: Workspace; panels?: readonly string[] }): Layout {
  const { panels } = step;
  if (!panels || step.workspace !== workspace) return LAYOUTS[workspace];
  const listed = Object.entries(LESSON_LAYOUT).map(([area, ids]) => [area, ids.filter((id) => panels.includes(id))]);
  return Object.fromEntries(listed);
}

export const layoutIn = (app: App, workspace: Workspace): Layout =>
  layoutOf(workspace, useShownPanels.of(app).getState());

export const hasPanel = (layout: Layout, panel: string): boolean => Object.values(layout).flat().includes(panel);

/** The panel in front, when the one that was last chosen is not among `ids`. */
export const frontPanel = (ids: readonly string[], chosen: string): string =>
  ids.includes(chosen) ? chosen : (ids[0] ?? chosen);

/** The panels that are in view. A tab of the Context sheet counts as one. */
export function panelsInFront(app: App): string[] {
  const screen = useScreen.of(app).getState();
  const layout = layoutIn(app, screen.workspace);
  const inFront = [
    ...(layout.fixed ?? []),
    ...AREAS.flatMap((area) => (layout[area]?.length ? frontPanel(layout[area], screen[area]) : [])),
  ];
  const { sheet } = screen;
  if (!sheet) return inFront;
  const covered = layout.fixed?.find((id) => MIDDLES.includes(id));
  return [...inFront.filter((id) => id !== covered), ...(sheet.kind === "context" ? [sheet.id ?? "registers"] : [])];
}

/** Brings a panel to the front: in the open workspace if it has it, else in the first that does. */
export function showPanel(app: App, panel: string): void {
  const { workspace: open } = useScreen.of(app).getState();
  const workspace = [open, ...WORKSPACES].find((each) => hasPanel(layoutIn(app, each), panel));
  if (!workspace) return;
  showWorkspace(app, workspace);
  const layout = layoutIn(app, workspace);
  const area = AREAS.find((each) => layout[each]?.includes(panel));
  if (area) useScreen.of(app).setState({ [area]: panel });
  const isCovered = hidesSession(useScreen.of(app).getState().sheet)
    ? panel !== "sessions"
    : !area && MIDDLES.includes(panel);
  if (isCovered) showSheet(app, undefined);
}

/** Enough to tell a conversation from a simulation. */
const EVENTS_TO_LOOK_AT = 100;

async function startsWithConversation(app: App, length: number): Promise<boolean> {
  const rows = await app.workers.session.rows(1, Math.min(length, EVENTS_TO_LOOK_AT));
  return rows.some(({ event }) => isCallOrMessage(event));
}

/** The workspace for a session that is being opened: Debug for a recording, Design for one's own files. Undefined stays. */
export async function workspaceFor(
  app: App,
  { session, isRecording, project, run }: Bench,
): Promise<Workspace | undefined> {
  const before = useWorkbench.of(app).getState().bench?.session;
  const ofImport = session.recordingId === undefined ? undefined : run ? "simulate" : "debug";
  if (session.projectId === before?.projectId) {
    const isRelated = [session.id, session.parent?.id].includes(before.id) || session.id === before.parent?.id;
    return isRelated || useShownPanels.of(app).getState().panels ? undefined : ofImport;
  }
  if (project.lesson) return "simulate";
  if (ofImport) return ofImport;
  if (isRecording) return (await startsWithConversation(app, session.length)) ? "debug" : "simulate";
  const { projects } = await app.workers.library.read();
  const isExample = projects.some(({ id, origin }) => id === session.projectId && origin.kind === "example");
  return isExample ? "simulate" : "design";
}
