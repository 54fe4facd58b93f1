import { type Control, type LessonStep, type Panel, SHEET_PANELS, type Target } from "../../model";
import type { App } from "../app";
import { showSheet, showWorkspace, useScreen, type Workspace } from "../shell/screen";
import { showPanel } from "../shell/workspaces";
import { useShownPanels } from "./shown-panels";

/** Undefined for the top bar, which is always there. */
const HOMES: Record<Control, Panel | undefined> = {
  step: "navigator",
  run: "navigator",
  phase: "navigator",
  outcome: "navigator",
  mode: undefined,
  goal: undefined,
  inject: "world",
  play: "clock",
  "+1s": "clock",
  "+10s": "clock",
  "+1m": "clock",
  "next-expiry": "clock",
  playhead: "clock",
  start: "clock",
  "previous-event": "clock",
  "next-event": "clock",
  end: "clock",
  fork: "clock",
  "model-step": "registers",
  "model-cycle": "registers",
  "model-run": "registers",
  proposer: "registers",
};

const isAmong = (ids: readonly Panel[], panel: Panel | undefined): boolean =>
  panel !== undefined && ids.includes(panel);

/** The panel in which a target is found. */
export function homeOf(target: Target, show: LessonStep["show"]): Panel | undefined {
  if (target.kind === "control") return HOMES[target.id];
  if (target.kind === "panel") return target.id;
  return target.kind === "skill" || (show?.includes("graph") && !show.includes("world")) ? "graph" : "world";
}

function bringForward(app: App, panel: Panel | undefined): void {
  if (isAmong(SHEET_PANELS, panel)) showSheet(app, { kind: "context", id: panel });
  else if (panel) showPanel(app, panel);
}

/** The workspace that a step's panels call for. In Design, the inspector shows forms. */
function workspaceOf(panels: readonly Panel[] | undefined): Exclude<Workspace, "learn"> {
  const shows = (...ids: Panel[]): boolean => ids.some((id) => panels?.includes(id));
  if (shows("navigator", ...SHEET_PANELS)) return "simulate";
  if (shows("findings", "conversation")) return "debug";
  return shows("project", "problems") && !shows("world", "inspector") ? "design" : "simulate";
}

/** What a step points at is shown whether or not it is listed. */
export function showPanelsOf(app: App, { show, point }: LessonStep, showsAll: boolean): void {
  const home = point && homeOf(point, show);
  const panels = show && home ? [...show, home] : show;
  useShownPanels.of(app).setState({ workspace: workspaceOf(panels), panels: showsAll ? undefined : panels });
}

export function returnToLesson(app: App): void {
  showWorkspace(app, useShownPanels.of(app).getState().workspace ?? "simulate");
}

export function bringTargetForward(app: App, target: Target, show: LessonStep["show"]): void {
  const home = homeOf(target, show);
  if (show) returnToLesson(app);
  // Other workspaces have some of the same panels, without these controls.
  if (target.kind === "control" && !useShownPanels.of(app).getState().panels) showWorkspace(app, "simulate");
  bringForward(app, home);
}

/** Brings the step's tabs forward, unless finding one is the learner's task. */
export function arrangeFor(app: App, { show, point, until }: LessonStep): void {
  if (show) {
    returnToLesson(app);
    const { sheet } = useScreen.of(app).getState();
    const sheets = show.filter((panel) => isAmong(SHEET_PANELS, panel));
    const isListed = sheets.some((panel) => panel === sheet?.id);
    if (sheets.length === 0) showSheet(app, undefined);
    else if (!isListed && (sheet || !show.includes("graph"))) bringForward(app, sheets[0]);
  }
  if (point && homeOf(point, show) !== until?.showing) bringTargetForward(app, point, show);
}
