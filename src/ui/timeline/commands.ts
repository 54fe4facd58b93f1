import { type App, perApp } from "../../app/app";
import { appStore } from "../../app/app-store";
import { goToStaleStretch } from "../../app/session/expiry";
import { goToChange, goToFinding, goToMistake } from "../../app/session/timeline";
import type { Command } from "../../app/shell/commands";
import { showPanel } from "../../app/shell/workspaces";
import { toggleSessionPanel, unfoldSessionPanel } from "../workspaces/session-panel";
import { fit, PAN_STEP, pan, ZOOM_STEP, zoom } from "./viewport";

/** Set until the search box has taken the focus, as it may not be on screen yet. */
export const useSearchWanted = appStore<boolean>(() => false);

/** The search box is then above the conversation. */
export const useIsConversationShown = appStore<boolean>(() => false);

function showTimeline(app: App): void {
  showPanel(app, "timeline");
  unfoldSessionPanel(app);
}

export function startSearch(app: App): void {
  if (useIsConversationShown.of(app).getState()) showPanel(app, "conversation");
  else showTimeline(app);
  useSearchWanted.of(app).setState(true, true);
}

const onTimeline = (app: App, title: string, shortcut: string, run: () => unknown): Command & { shortcut: string } => ({
  group: "Timeline",
  title,
  shortcut,
  run: () => {
    showTimeline(app);
    return run();
  },
});

/** Alone, these letters belong to the graph and the agent, unless the timeline has the focus. */
export const movesOf = perApp((app) => ({
  w: onTimeline(app, "Zoom the timeline in", "Shift+w", () => zoom(app, ZOOM_STEP)),
  s: onTimeline(app, "Zoom the timeline out", "Shift+s", () => zoom(app, 1 / ZOOM_STEP)),
  a: onTimeline(app, "Pan the timeline left", "Shift+a", () => pan(app, -PAN_STEP)),
  d: onTimeline(app, "Pan the timeline right", "Shift+d", () => pan(app, PAN_STEP)),
}));

export const viewsOf = perApp((app) => ({
  fit: onTimeline(app, "Show the whole session", "z", () => fit(app)),
  size: onTimeline(app, "Enlarge or shrink the timeline", "Shift+e", () => toggleSessionPanel(app, "enlarged")),
  search: { group: "Timeline", title: "Search the events", shortcut: "Shift+f", run: () => startSearch(app) },
}));

export const timelineCommandsOf = perApp((app): readonly Command[] => [
  { group: "Time", title: "Previous finding", shortcut: "[", run: () => goToFinding(app, -1) },
  { group: "Time", title: "Next finding", shortcut: "]", run: () => goToFinding(app, 1) },
  { group: "Time", title: "Previous change of the selected fact", shortcut: "<", run: () => goToChange(app, -1) },
  { group: "Time", title: "Next change of the selected fact", shortcut: ">", run: () => goToChange(app, 1) },
  { group: "Time", title: "Previous stale stretch of the selected fact", run: () => goToStaleStretch(app, -1) },
  { group: "Time", title: "Next stale stretch of the selected fact", run: () => goToStaleStretch(app, 1) },
  { group: "Time", title: "Previous wrong belief of a run", shortcut: "{", run: () => goToMistake(app, -1) },
  { group: "Time", title: "Next wrong belief of a run", shortcut: "}", run: () => goToMistake(app, 1) },
  ...Object.values(movesOf(app)),
  ...Object.values(viewsOf(app)),
]);
