import { createRef } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import type { Command } from "../../app/shell/commands";
import { type Sheet, useScreen } from "../../app/shell/screen";

/** The panel under the graph, with the timeline and its neighbours. */
export const sessionPanel = createRef<PanelImperativeHandle>();

/** Its tabs and the playhead's bar. */
export const FOLDED_HEIGHT = 72;
const ENLARGED_PERCENT = 70;
let usualPercent = 35;

type Size = "folded" | "usual" | "enlarged";

function currentSize(): Size {
  const size = sessionPanel.current?.getSize();
  if (!size) return "usual";
  if (size.inPixels < FOLDED_HEIGHT + 20) return "folded";
  return size.asPercentage > ENLARGED_PERCENT - 10 ? "enlarged" : "usual";
}

function resize(size: Size): void {
  if (currentSize() === "usual") usualPercent = sessionPanel.current?.getSize().asPercentage ?? usualPercent;
  sessionPanel.current?.resize(
    { folded: FOLDED_HEIGHT, usual: `${usualPercent}%`, enlarged: `${ENLARGED_PERCENT}%` }[size],
  );
}

export const toggleSessionPanel = (size: Size): void => resize(currentSize() === size ? "usual" : size);

export function unfoldSessionPanel(): void {
  if (currentSize() === "folded") resize("usual");
}

export const FOLD: Command = {
  group: "View",
  title: "Fold or unfold the bottom panel",
  shortcut: "Shift+b",
  run: () => toggleSessionPanel("folded"),
};

/** A scenario's forms and charts need the height, and have nothing to do with the session below them. */
const needsRoom = (sheet: Sheet | undefined): boolean => sheet !== undefined && sheet.kind !== "context";

useScreen.subscribe(({ sheet, bottomTab }, before) => {
  if (needsRoom(sheet) && !needsRoom(before.sheet)) resize("folded");
  else if (bottomTab !== before.bottomTab || needsRoom(sheet) !== needsRoom(before.sheet)) unfoldSessionPanel();
});
