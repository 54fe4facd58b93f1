import { createRef } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import { type App, perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { useScreen } from "../../app/shell/screen";

/** The panel under the graph, with the timeline and its neighbours. */
export const sessionPanelOf = perApp(() => createRef<PanelImperativeHandle>());

/** Its tabs. */
export const FOLDED_HEIGHT = 36;
const ENLARGED_PERCENT = 70;

const stateOf = perApp(() => ({ usualPercent: 30 }));

type Size = "folded" | "usual" | "enlarged";

function currentSize(app: App): Size {
  const size = sessionPanelOf(app).current?.getSize();
  if (!size) return "usual";
  if (size.inPixels < FOLDED_HEIGHT + 20) return "folded";
  return size.asPercentage > ENLARGED_PERCENT - 10 ? "enlarged" : "usual";
}

function resize(app: App, size: Size): void {
  const state = stateOf(app);
  if (currentSize(app) === "usual")
    state.usualPercent = sessionPanelOf(app).current?.getSize().asPercentage ?? state.usualPercent;
  sessionPanelOf(app).current?.resize(
    { folded: FOLDED_HEIGHT, usual: `${state.usualPercent}%`, enlarged: `${ENLARGED_PERCENT}%` }[size],
  );
}

export const toggleSessionPanel = (app: App, size: Size): void =>
  resize(app, currentSize(app) === size ? "usual" : size);

export function unfoldSessionPanel(app: App): void {
  if (currentSize(app) === "folded") resize(app, "usual");
}

export const foldCommandOf = perApp(
  (app): Command => ({
    group: "View",
    title: "Fold or unfold the bottom panel",
    shortcut: "Shift+b",
    run: () => toggleSessionPanel(app, "folded"),
  }),
);

/** Unfolds the panel when one of its tabs is chosen. */
export function fitSessionPanel(app: App): void {
  useScreen.of(app).subscribe(({ bottomTab }, before) => bottomTab !== before.bottomTab && unfoldSessionPanel(app));
}
