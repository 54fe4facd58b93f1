import { create } from "zustand";
import { goToStaleStretch } from "../../app/session/expiry";
import { goToChange, goToFinding, goToMistake } from "../../app/session/timeline";
import type { Command } from "../../app/shell/commands";
import { useScreen } from "../../app/shell/screen";
import { toggleSessionPanel, unfoldSessionPanel } from "../workspaces/session-panel";
import { fit, PAN_STEP, pan, ZOOM_STEP, zoom } from "./viewport";

/** Set until the search box has taken the focus, as it may not be on screen yet. */
export const useSearchWanted = create<boolean>(() => false);

const onTimeline = (title: string, shortcut: string, run: () => unknown): Command & { shortcut: string } => ({
  group: "Timeline",
  title,
  shortcut,
  run: () => {
    useScreen.setState({ bottomTab: "timeline" });
    unfoldSessionPanel();
    return run();
  },
});

/** Alone, these letters belong to the graph and the agent, unless the timeline has the focus. */
export const MOVES = {
  w: onTimeline("Zoom the timeline in", "Shift+w", () => zoom(ZOOM_STEP)),
  s: onTimeline("Zoom the timeline out", "Shift+s", () => zoom(1 / ZOOM_STEP)),
  a: onTimeline("Pan the timeline left", "Shift+a", () => pan(-PAN_STEP)),
  d: onTimeline("Pan the timeline right", "Shift+d", () => pan(PAN_STEP)),
};

export const VIEWS = {
  fit: onTimeline("Show the whole session", "z", fit),
  size: onTimeline("Enlarge or shrink the timeline", "Shift+e", () => toggleSessionPanel("enlarged")),
  search: onTimeline("Search the events", "Shift+f", () => useSearchWanted.setState(true, true)),
};

export const TIMELINE_COMMANDS: readonly Command[] = [
  { group: "Time", title: "Previous finding", shortcut: "[", run: () => goToFinding(-1) },
  { group: "Time", title: "Next finding", shortcut: "]", run: () => goToFinding(1) },
  { group: "Time", title: "Previous change of the selected fact", shortcut: "<", run: () => goToChange(-1) },
  { group: "Time", title: "Next change of the selected fact", shortcut: ">", run: () => goToChange(1) },
  { group: "Time", title: "Previous stale stretch of the selected fact", run: () => goToStaleStretch(-1) },
  { group: "Time", title: "Next stale stretch of the selected fact", run: () => goToStaleStretch(1) },
  { group: "Time", title: "Previous wrong belief of a run", shortcut: "{", run: () => goToMistake(-1) },
  { group: "Time", title: "Next wrong belief of a run", shortcut: "}", run: () => goToMistake(1) },
  ...Object.values(MOVES),
  ...Object.values(VIEWS),
];
