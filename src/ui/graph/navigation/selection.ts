import { create } from "zustand";
import { currentBench } from "../../../app/session/workbench";
import { select, useScreen } from "../../../app/shell/screen";
import type { Subject } from "../../../model";
import { type DiagramNode, nodeId, nodeIdOfKey } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { useArrangement } from "../layout/arrangement";
import { centreOf, distance, type PlacedNode, type Point } from "../layout/geometry";
import { focusCanvas, reveal, visibleArea } from "./camera";

/** The selected nodes. The page's one selection is the last of them. */
export const usePicked = create<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));

let isPicking = false;
/** A node that was selected before it was on the board. */
let awaited: string | undefined;

export const pickedNodes = (): PlacedNode[] =>
  [...usePicked.getState().ids].flatMap((id) => useArrangement.getState().board?.placed.get(id) ?? []);

/** Entities belong to CtxFST's files, and are not edited here. */
export const subjectOf = ({ kind, name }: DiagramNode): Subject | undefined =>
  kind === "entity" ? undefined : { kind, name };

/** Selects nodes without moving the view. */
export function pick(ids: Iterable<string>): void {
  usePicked.setState({ ids: new Set(ids) });
  const last = pickedNodes().at(-1)?.node;
  isPicking = true;
  select(last && { kind: last.kind, id: last.name });
  isPicking = false;
}

export function togglePicked(id: string): void {
  const ids = new Set(usePicked.getState().ids);
  if (!ids.delete(id)) ids.add(id);
  pick(ids);
}

export function pickAndReveal(ids: Iterable<string>): void {
  pick(ids);
  const last = pickedNodes().at(-1);
  if (last) reveal(last);
}

/** Selects the nearest node that way, preferring one that is linked. With nothing selected, the most central one. */
export function pickToward(direction: Point): void {
  const { board } = useArrangement.getState();
  const from = pickedNodes().at(-1);
  if (!board) return;
  const origin = centreOf(from ?? visibleArea());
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
  if (nearest.id !== undefined) pickAndReveal([nearest.id]);
  focusCanvas();
}

function revealAwaited(): void {
  const { board, isBehind } = useArrangement.getState();
  if (awaited === undefined || !board || isBehind) return;
  const box = board.placed.get(awaited);
  const isOutOfFocus =
    !box && useGraphView.getState().focus && (awaited.startsWith("skill:") || useGraphView.getState().showsFacts);
  if (isOutOfFocus) useGraphView.setState({ focus: undefined });
  else awaited = undefined;
  if (box) reveal(box);
}

function followScreen(): void {
  const { selection } = useScreen.getState();
  if (isPicking) return;
  if (selection?.kind === "fact") awaited = nodeIdOfKey(currentBench().project, selection.id);
  else if (selection?.kind === "skill" || selection?.kind === "entity") awaited = nodeId(selection.kind, selection.id);
  else awaited = undefined;
  usePicked.setState({ ids: new Set(awaited === undefined ? [] : [awaited]) });
  revealAwaited();
}

/** What is selected elsewhere is selected here too, and brought into view. Returns what stops this. */
export function keepSelectionInStep(): () => void {
  const stopScreen = useScreen.subscribe(({ selection }, before) => selection !== before.selection && followScreen());
  const stopBoard = useArrangement.subscribe(revealAwaited);
  followScreen();
  return () => {
    stopScreen();
    stopBoard();
  };
}
