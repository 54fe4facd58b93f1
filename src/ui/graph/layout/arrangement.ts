import { create } from "zustand";
import { bytesOf } from "../../../app/project/editing";
import { type Bench, currentBench, useWorkbench } from "../../../app/session/workbench";
import { reportFailure } from "../../../app/shell/notices";
import { type LayoutFile, type LayoutView, readLayout } from "../../../formats";
import { type Diagnostic, formatCondition, LAYOUT_PATH } from "../../../model";
import { goalOf } from "../../../world";
import type { Diagram } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { shownDiagram } from "../diagram/shown-diagram";
import type { Board } from "./board";
import { dropLayoutJob, runLayout } from "./layout-job";
import { Sheet } from "./sheet";

interface Arrangement {
  /** The last board stays on screen while the next is being laid out. */
  board?: Board;
  /** Why it was shown: it is another graph, the same graph laid out afresh, or a change that moves nothing else. */
  cause?: "opened" | "laid-out" | "changed";
  isBehind: boolean;
  /** Why the layout file cannot be used. */
  problem?: Diagnostic;
}

export const useArrangement = create<Arrangement>(() => ({ isBehind: true }));

/** One for each view, and one for the latest focus. */
const sheets = new Map<string, { key: string; sheet: Sheet }>();
let shownSheet: Sheet | undefined;
let diagram: Diagram = { nodes: new Map(), edges: [] };
let lastRead: { bytes: Uint8Array | null; file: LayoutFile } | undefined;
let canvasEdits = 0;

export function layoutFile(): LayoutFile {
  const bytes = bytesOf(LAYOUT_PATH);
  if (lastRead?.bytes !== bytes) lastRead = { bytes, file: readLayout(bytes) };
  return lastRead.file;
}

export const currentView = (): LayoutView => (useGraphView.getState().showsFacts ? "skillsAndFacts" : "skillsOnly");

/** A focus has a passing layout of its own, and a layout file that cannot be read is left alone. */
export const isStorable = (): boolean => !useGraphView.getState().focus && !layoutFile().problem;

const goalText = ({ project, world }: Bench): string => goalOf(project, world).map(formatCondition).join();

export function currentSheet(): Sheet {
  const { focus } = useGraphView.getState();
  const slot = focus ? "focus" : currentView();
  const key = JSON.stringify([currentView(), focus, focus?.on === "goal" && goalText(currentBench())]);
  const kept = sheets.get(slot);
  const sheet = kept?.key === key ? kept.sheet : new Sheet();
  sheets.set(slot, { key, sheet });
  return sheet;
}

const storedPositions = (): LayoutFile["layout"][LayoutView] =>
  isStorable() ? layoutFile().layout[currentView()] : new Map();

export function showBoard(cause: Arrangement["cause"] = "changed"): void {
  const sheet = currentSheet();
  const isOtherGraph = sheet !== shownSheet;
  shownSheet = sheet;
  const board = sheet.arrange(diagram, storedPositions());
  useArrangement.setState({ board, cause: isOtherGraph ? "opened" : cause, isBehind: false });
}

/** Layout runs by itself only while the user has placed nothing, and never under the user's hands. */
async function arrange(): Promise<void> {
  const sheet = currentSheet();
  const isPlaced = sheet.held.size > 0 || [...storedPositions().keys()].some((id) => diagram.nodes.has(id));
  const isInHand = canvasEdits > 0 && sheet === shownSheet;
  useArrangement.setState({ problem: layoutFile().problem });
  if (isPlaced || isInHand || !sheet.isOutgrownBy(diagram)) {
    dropLayoutJob();
    return showBoard();
  }
  useArrangement.setState({ isBehind: true });
  const laidOut = diagram;
  const layout = await runLayout(laidOut, false);
  if (!layout || laidOut !== diagram) return;
  sheet.adopt(layout, false);
  showBoard("laid-out");
}

function redraw(): void {
  const { project, world } = currentBench();
  diagram = shownDiagram(project, goalOf(project, world), useGraphView.getState(), currentSheet().held.keys());
  const { focus } = useGraphView.getState();
  if (focus?.on === "node" && !diagram.nodes.has(focus.id)) useGraphView.setState({ focus: undefined });
  else reportFailure(arrange());
}

/** Makes an edit without letting it start a layout. */
export async function holdingStill(work: () => Promise<void>): Promise<void> {
  canvasEdits++;
  try {
    await work();
  } finally {
    canvasEdits--;
  }
}

// Also while a lesson hides the graph, or it would come back showing the project before.
useWorkbench.subscribe(({ bench }, { bench: before }) => {
  if (!bench || !before || bench.session.projectId === before.session.projectId) return;
  sheets.clear();
  useArrangement.setState({ board: undefined });
  useGraphView.setState({ focus: undefined });
});

function follow(bench: Bench, before: Bench): void {
  if (bench.session.projectId !== before.session.projectId) return;
  if (bench.project !== before.project || goalText(bench) !== goalText(before)) redraw();
  else if (bench.files !== before.files) reportFailure(arrange());
}

/** Keeps the board in step with the project, the layout file and the view. Returns what stops it. */
export function keepArranged(): () => void {
  const stops = [
    useGraphView.subscribe(redraw),
    useWorkbench.subscribe(({ bench }, { bench: before }) => bench && before && follow(bench, before)),
    dropLayoutJob,
  ];
  redraw();
  return () => {
    for (const stop of stops) stop();
  };
}
