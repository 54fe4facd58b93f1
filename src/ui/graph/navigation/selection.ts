import { type App, perApp } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { currentBench } from "../../../app/session/workbench";
import { select, useScreen } from "../../../app/shell/screen";
import type { Subject } from "../../../model";
import { type DiagramNode, nodeId, nodeIdOfKey } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { useArrangement } from "../layout/arrangement";
import { centreOf, distance, type PlacedNode, type Point } from "../layout/geometry";
import { focusCanvas, reveal, visibleArea } from "./camera";

/** The selected nodes. The page's one selection is the last of them. */
export const usePicked = appStore<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));

const stateOf = perApp(() => ({
  isPicking: false,
  /** A node that was selected before it was on the board. */
  awaited: undefined as string | undefined,
}));

export const pickedNodes = (app: App): PlacedNode[] =>
  [...usePicked.of(app).getState().ids].flatMap((id) => useArrangement.of(app).getState().board?.placed.get(id) ?? []);

/** Entities belong to CtxFST's files, and are not edited here. A suggested file is in no file yet. */
export const subjectOf = ({ kind, name, isSuggested }: DiagramNode): Subject | undefined =>
  kind === "entity" || isSuggested ? undefined : { kind, name };

/** Selects nodes without moving the view. */
export function pick(app: App, ids: Iterable<string>): void {
  const state = stateOf(app);
  usePicked.of(app).setState({ ids: new Set(ids) });
  const last = pickedNodes(app).at(-1)?.node;
  state.isPicking = true;
  select(app, last && { kind: last.kind, id: last.name });
  state.isPicking = false;
}

export function togglePicked(app: App, id: string): void {
  const ids = new Set(usePicked.of(app).getState().ids);
  if (!ids.delete(id)) ids.add(id);
  pick(app, ids);
}

export function pickAndReveal(app: App, ids: Iterable<string>): void {
  pick(app, ids);
  const last = pickedNodes(app).at(-1);
  if (last) reveal(app, last);
}

/** Selects the nearest node that way, preferring one that is linked. With nothing selected, the most central one. */
export function pickToward(app: App, direction: Point): void {
  const { board } = useArrangement.of(app).getState();
  const from = pickedNodes(app).at(-1);
  if (!board) return;
  const origin = centreOf(from ?? visibleArea(app));
  const linked = new Set(board.edgesAt.get(from?.node.id ?? "")?.flatMap(({ source, target }) => [source, target]));
  const effort = (to: PlacedNode): number => {
    const { x, y } = centreOf(to);
    if (!from) return distance(origin, { x, y });
    const ahead = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const aside = Math.abs((x - origin.x) * direction.y + (y - origin.y) * direction.x);
    return ahead > 0 ? (ahead + 2.5 * aside) * (linked.has(to.node.id) && direction.x !== 0 ? 0.5 : 1) : Infinity;
  };
  let nearest: { id?: string; effort: number } = { effort: Infinity };
  for (const [id, to] of board.placed) if (effort(to) < nearest.effort) nearest = { id, effort: effort(to) };
  if (nearest.id !== undefined) pickAndReveal(app, [nearest.id]);
  focusCanvas(app);
}

function revealAwaited(app: App): void {
  const state = stateOf(app);
  const { board, isBehind } = useArrangement.of(app).getState();
  if (state.awaited === undefined || !board || isBehind) return;
  const box = board.placed.get(state.awaited);
  const isOutOfFocus =
    !box &&
    useGraphView.of(app).getState().focus &&
    (state.awaited.startsWith("skill:") || useGraphView.of(app).getState().showsFacts);
  if (isOutOfFocus) useGraphView.of(app).setState({ focus: undefined });
  else state.awaited = undefined;
  if (box) reveal(app, box);
}

function followScreen(app: App): void {
  const state = stateOf(app);
  const { selection } = useScreen.of(app).getState();
  if (state.isPicking) return;
  if (selection?.kind === "fact") state.awaited = nodeIdOfKey(currentBench(app).project, selection.id);
  else if (selection?.kind === "skill" || selection?.kind === "entity")
    state.awaited = nodeId(selection.kind, selection.id);
  else state.awaited = undefined;
  usePicked.of(app).setState({ ids: new Set(state.awaited === undefined ? [] : [state.awaited]) });
  revealAwaited(app);
}

/** What is selected elsewhere is selected here too, and brought into view. Returns what stops this. */
export function keepSelectionInStep(app: App): () => void {
  const stopScreen = useScreen
    .of(app)
    .subscribe(({ selection }, before) => selection !== before.selection && followScreen(app));
  const stopBoard = useArrangement.of(app).subscribe(() => revealAwaited(app));
  followScreen(app);
  return () => {
    stopScreen();
    stopBoard();
  };
}
