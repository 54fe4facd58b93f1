import type { Suggestion } from "../../../analysis";
import { type App, perApp } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { useAnalysis } from "../../../app/project/analysis";
import { bytesOf } from "../../../app/project/editing";
import { type Bench, currentBench, useWorkbench } from "../../../app/session/workbench";
import { reportFailure } from "../../../app/shell/notices";
import { type LayoutFile, type LayoutView, readLayout } from "../../../formats";
import { type Diagnostic, formatCondition, LAYOUT_PATH } from "../../../model";
import { goalOf } from "../../../world";
import { onSuggestionsChange, openSuggestions } from "../../suggestions/decisions";
import type { Diagram } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { shownDiagram } from "../diagram/shown-diagram";
import { MOST_SKILLS_WITH_SUGGESTIONS } from "../diagram/suggested";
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

export const useArrangement = appStore<Arrangement>(() => ({ isBehind: true }));

/** One for each view, and one for the latest focus or the built-in rules. */
const sheetsOf = perApp(() => new Map<string, { key: string; sheet: Sheet }>());

const stateOf = perApp(() => ({
  shownSheet: undefined as Sheet | undefined,
  diagram: { nodes: new Map(), edges: [] } as Diagram,
  lastRead: undefined as { bytes: Uint8Array | null; file: LayoutFile } | undefined,
  canvasEdits: 0,
  /** Stands for the suggestions in the diagram. */
  suggested: "",
  /** Set while the first layout waits for the suggestions. */
  patience: undefined as ReturnType<typeof setTimeout> | undefined,
}));

export function layoutFile(app: App): LayoutFile {
  const state = stateOf(app);
  const bytes = bytesOf(app, LAYOUT_PATH);
  if (state.lastRead?.bytes !== bytes) state.lastRead = { bytes, file: readLayout(bytes) };
  return state.lastRead.file;
}

export const currentView = (app: App): LayoutView =>
  useGraphView.of(app).getState().showsFacts ? "skillsAndFacts" : "skillsOnly";

/** A focus and the built-in rules have a passing layout, and a layout file that cannot be read is left alone. */
export const isStorable = (app: App): boolean =>
  !currentBench(app).own && !useGraphView.of(app).getState().focus && !layoutFile(app).problem;

const goalText = ({ project, world }: Bench): string => goalOf(project, world).map(formatCondition).join();

export function currentSheet(app: App): Sheet {
  const { focus } = useGraphView.of(app).getState();
  const isBuiltIn = currentBench(app).own !== undefined;
  const slot = focus || isBuiltIn ? "passing" : currentView(app);
  const key = JSON.stringify([currentView(app), isBuiltIn, focus, focus?.on === "goal" && goalText(currentBench(app))]);
  const kept = sheetsOf(app).get(slot);
  const sheet = kept?.key === key ? kept.sheet : new Sheet();
  sheetsOf(app).set(slot, { key, sheet });
  return sheet;
}

const storedPositions = (app: App): LayoutFile["layout"][LayoutView] =>
  isStorable(app) ? layoutFile(app).layout[currentView(app)] : new Map();

export function showBoard(app: App, cause: Arrangement["cause"] = "changed"): void {
  const state = stateOf(app);
  const sheet = currentSheet(app);
  const isOtherGraph = sheet !== state.shownSheet;
  state.shownSheet = sheet;
  const board = sheet.arrange(state.diagram, storedPositions(app));
  useArrangement.of(app).setState({ board, cause: isOtherGraph ? "opened" : cause, isBehind: false });
}

/** Layout runs by itself only while the user has placed nothing, and never under the user's hands. */
async function arrange(app: App): Promise<void> {
  const state = stateOf(app);
  const sheet = currentSheet(app);
  const isPlaced = sheet.held.size > 0 || [...storedPositions(app).keys()].some((id) => state.diagram.nodes.has(id));
  const isInHand = state.canvasEdits > 0 && sheet === state.shownSheet;
  useArrangement.of(app).setState({ problem: layoutFile(app).problem });
  if (isPlaced || isInHand || !sheet.isOutgrownBy(state.diagram)) {
    dropLayoutJob(app);
    return showBoard(app);
  }
  useArrangement.of(app).setState({ isBehind: true });
  const laidOut = state.diagram;
  const layout = await runLayout(app, laidOut, false);
  if (!layout || laidOut !== state.diagram) return;
  sheet.adopt(layout, false);
  showBoard(app, "laid-out");
}

const SUGGESTIONS_WAIT_MS = 15_000;

function drawnSuggestions(app: App): Suggestion[] {
  const isWanted = useGraphView.of(app).getState().showsSuggestions && !currentBench(app).own;
  return isWanted && currentBench(app).project.skills.size <= MOST_SKILLS_WITH_SUGGESTIONS ? openSuggestions(app) : [];
}

const keyOf = (suggestions: readonly Suggestion[]): string =>
  suggestions.map(({ id, kind, from }) => id + kind + from).join();

/** Skills that make nothing have only their text to link them, so their first layout waits for what it suggests. */
function awaitsSuggestions(app: App): boolean {
  const { skills } = currentBench(app).project;
  if (currentSheet(app).isLaidOut || useAnalysis.of(app).getState().isCurrent) return false;
  if (useArrangement.of(app).getState().board || skills.size < 2 || skills.size > MOST_SKILLS_WITH_SUGGESTIONS)
    return false;
  return [...skills.values()].some(({ body, postconditions }) => body.trim() !== "" && postconditions.length === 0);
}

function redraw(app: App, mayWait = true): void {
  const state = stateOf(app);
  clearTimeout(state.patience);
  state.patience =
    mayWait && awaitsSuggestions(app) ? setTimeout(() => redraw(app, false), SUGGESTIONS_WAIT_MS) : undefined;
  if (state.patience) {
    dropLayoutJob(app);
    useArrangement.of(app).setState({ isBehind: true });
    return;
  }
  const { project, world } = currentBench(app);
  const suggestions = drawnSuggestions(app);
  state.suggested = keyOf(suggestions);
  state.diagram = shownDiagram(
    project,
    goalOf(project, world),
    useGraphView.of(app).getState(),
    currentSheet(app).held.keys(),
    suggestions,
  );
  const { focus } = useGraphView.of(app).getState();
  if (focus?.on === "node" && !state.diagram.nodes.has(focus.id)) useGraphView.of(app).setState({ focus: undefined });
  else reportFailure(app, arrange(app));
}

export function requireOwnRules(app: App): void {
  if (currentBench(app).own)
    throw new Error("The built-in rules cannot be edited here. The example Coding agent holds a copy that can.");
}

/** Makes an edit without letting it start a layout. */
export async function holdingStill(app: App, work: () => Promise<void>): Promise<void> {
  requireOwnRules(app);
  const state = stateOf(app);
  state.canvasEdits++;
  try {
    await work();
  } finally {
    state.canvasEdits--;
  }
}

/** Drops the board when another project opens, also while a lesson hides the graph. */
export function keepArrangementPerProject(app: App): void {
  useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => {
    if (!bench || !before || bench.session.projectId === before.session.projectId) return;
    sheetsOf(app).clear();
    useArrangement.of(app).setState({ board: undefined });
    // A change of view draws the graph at once, which is wasted if the project opens in another workspace.
    if (useGraphView.of(app).getState().focus) useGraphView.of(app).setState({ focus: undefined });
  });
}

function follow(app: App, bench: Bench, before: Bench): void {
  if (bench.session.projectId !== before.session.projectId) return;
  if (bench.project !== before.project || goalText(bench) !== goalText(before)) redraw(app);
  else if (bench.files !== before.files && !stateOf(app).patience) reportFailure(app, arrange(app));
}

function followSuggestions(app: App): void {
  const { patience, suggested } = stateOf(app);
  const isCurrent = useAnalysis.of(app).getState().isCurrent;
  if (
    patience
      ? isCurrent
      : (isCurrent || useArrangement.of(app).getState().board) && suggested !== keyOf(drawnSuggestions(app))
  )
    redraw(app);
}

/** Keeps the board in step with the open project, the layout file and the view. Returns what stops it. */
export function keepArranged(app: App): () => void {
  const stops = [
    useGraphView.of(app).subscribe(() => redraw(app)),
    useWorkbench.of(app).subscribe(({ bench }, { bench: before }) => bench && before && follow(app, bench, before)),
    onSuggestionsChange(app, () => followSuggestions(app)),
    () => dropLayoutJob(app),
    () => clearTimeout(stateOf(app).patience),
  ];
  redraw(app);
  return () => {
    for (const stop of stops) stop();
  };
}
