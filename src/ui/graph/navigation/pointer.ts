import type { OnConnectEnd, OnNodeDrag } from "@xyflow/react";
import type { MouseEvent } from "react";
import { reportFailure } from "../../../app/shell/notices";
import { type FlowNode, useDrag } from "../canvas/flow";
import { currentScene } from "../canvas/scene";
import { ROW_HEIGHT } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { connect, openEdge, openLink } from "../editing/link-actions";
import { askToRename } from "../editing/node-actions";
import { showPopup } from "../editing/popups";
import { useArrangement } from "../layout/arrangement";
import { nodeAt } from "../layout/board";
import { BoxIndex } from "../layout/box-index";
import { encloses, type PlacedNode, type Point } from "../layout/geometry";
import { moveNodes } from "../layout/positions";
import { lookIn } from "../overview/paint";
import { clientToBoard, isPainted, reveal, useCamera, visibleArea } from "./camera";
import { pick, subjectOf, togglePicked, usePicked } from "./selection";

/** In pixels. */
const SLACK = 6;

let cursor: Point | undefined;

/** Where the pointer is, if it has moved over the canvas since this was last asked. */
export function takeCursor(): Point | undefined {
  const point = cursor;
  cursor = undefined;
  return point && encloses(visibleArea(), point) ? point : undefined;
}

function nodeNear(point: Point): PlacedNode | undefined {
  const { board } = useArrangement.getState();
  return board && nodeAt(board, point, SLACK / useCamera.getState().zoom);
}

function isOverview(): boolean {
  const { board } = useArrangement.getState();
  return board !== undefined && isPainted(board);
}

const attributeAt = ({ target }: MouseEvent, name: string): string | undefined =>
  (target as Element).closest(`[${name}]`)?.getAttribute(name) ?? undefined;

/** Painted nodes are found by where they are, others by their elements. */
function nodeUnder(event: MouseEvent): PlacedNode | undefined {
  if (isOverview()) return nodeNear(clientToBoard(event));
  const id = (event.target as Element).closest<HTMLElement>(".react-flow__node")?.dataset.id;
  return useArrangement.getState().board?.placed.get(id ?? "");
}

function openEdgeUnder(event: MouseEvent): boolean {
  const id = attributeAt(event, "data-edge");
  const edge = id && useArrangement.getState().board?.diagram.edges.find((candidate) => candidate.id === id);
  if (edge) openEdge(edge, clientToBoard(event));
  return id !== undefined;
}

export function onClick(event: MouseEvent): void {
  if (openEdgeUnder(event)) return;
  const id = nodeUnder(event)?.node.id;
  if (!(event.shiftKey || event.metaKey || event.ctrlKey)) pick(id === undefined ? [] : [id]);
  else if (id !== undefined) togglePicked(id);
}

export function onDoubleClick(event: MouseEvent): void {
  if (attributeAt(event, "data-edge") !== undefined || event.shiftKey) return;
  const [box, at] = [nodeUnder(event), clientToBoard(event)];
  const clause = box?.node.clauses[Math.floor((at.y - box.y - box.node.headHeight - 3) / ROW_HEIGHT)];
  const subject = box && subjectOf(box.node);
  if (isOverview()) reveal(box ?? { ...at, width: 0, height: 0 });
  else if (!box) showPopup({ type: "new", kind: "skill", at });
  else if (clause) openLink({ skill: box.node.name, role: clause.role, index: clause.index }, at);
  else if (subject) reportFailure(askToRename(subject));
}

export function onContextMenu(event: MouseEvent): void {
  event.preventDefault();
  if (openEdgeUnder(event)) return;
  const id = nodeUnder(event)?.node.id;
  if (id === undefined || !usePicked.getState().ids.has(id)) pick(id === undefined ? [] : [id]);
  showPopup({ type: "menu", at: clientToBoard(event) });
}

export function onMouseMove(event: MouseEvent<HTMLElement>): void {
  if (event.buttons !== 0) return;
  cursor = clientToBoard(event);
  const node = isOverview() ? nodeNear(cursor)?.node : undefined;
  event.currentTarget.title = node ? [node.label, lookIn(currentScene(), node).word].filter(Boolean).join(": ") : "";
}

export function onMouseLeave(): void {
  cursor = undefined;
}

/** Dragging a selected node takes the whole selection along. */
export const onNodeDrag: OnNodeDrag<FlowNode> = (_, { id, position }) => {
  const { board } = useArrangement.getState();
  const from = board?.placed.get(id);
  if (!board || !from) return;
  const picked = usePicked.getState().ids;
  const ids = picked.has(id) ? picked : new Set([id]);
  const others =
    useDrag.getState().drag?.others ?? new BoxIndex([...board.placed.values()].filter(({ node }) => !ids.has(node.id)));
  useDrag.setState({ drag: { ids, others, by: { x: position.x - from.x, y: position.y - from.y } } });
};

export function onNodeDragStop(): void {
  const { drag } = useDrag.getState();
  useDrag.setState({ drag: undefined });
  if (drag) reportFailure(moveNodes(drag.ids, drag.by));
}

/** A link dropped on a node joins the two. One dropped on the canvas asks for the node at its other end. */
export const onConnectEnd: OnConnectEnd = (event, { fromNode, fromHandle }) => {
  const from = useArrangement.getState().board?.placed.get(fromNode?.id ?? "");
  const subject = from && subjectOf(from.node);
  const at = clientToBoard("changedTouches" in event ? (event.changedTouches[0] as Touch) : event);
  if (!subject || !encloses(visibleArea(), at)) return;
  const isSource = fromHandle?.type === "source";
  const to = nodeNear(at);
  const other = to && to !== from ? subjectOf(to.node) : undefined;
  const kind = subject.kind === "skill" && useGraphView.getState().showsFacts ? "fact" : "skill";
  if (other) reportFailure(isSource ? connect(subject, other) : connect(other, subject));
  else if (!to) showPopup({ type: "new", kind, at, linkedTo: { subject, isSource } });
};
