import type { OnConnectEnd, OnNodeDrag } from "@xyflow/react";
import type { MouseEvent } from "react";
import { type App, perApp } from "../../../app/app";
import { reportFailure } from "../../../app/shell/notices";
import { type FlowNode, useDrag } from "../canvas/flow";
import { currentScene } from "../canvas/scene";
import { useGraphView } from "../diagram/graph-view";
import { ROW_HEIGHT } from "../diagram/node-sizes";
import { linkActions, nodeActions } from "../editing/on-demand";
import { showPopup } from "../editing/popups";
import { reviewSuggestions } from "../editing/review-suggestions";
import { showMembers } from "../editing/show-members";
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

const stateOf = perApp(() => ({ cursor: undefined as Point | undefined }));

/** Where the pointer is, if it has moved over the canvas since this was last asked. */
export function takeCursor(app: App): Point | undefined {
  const state = stateOf(app);
  const point = state.cursor;
  state.cursor = undefined;
  return point && encloses(visibleArea(app), point) ? point : undefined;
}

function nodeNear(app: App, point: Point): PlacedNode | undefined {
  const { board } = useArrangement.of(app).getState();
  return board && nodeAt(board, point, SLACK / useCamera.of(app).getState().zoom);
}

function isOverview(app: App): boolean {
  const { board } = useArrangement.of(app).getState();
  return board !== undefined && isPainted(app, board);
}

const attributeAt = ({ target }: MouseEvent, name: string): string | undefined =>
  (target as Element).closest(`[${name}]`)?.getAttribute(name) ?? undefined;

/** Painted nodes are found by where they are, others by their elements. */
function nodeUnder(app: App, event: MouseEvent): PlacedNode | undefined {
  if (isOverview(app)) return nodeNear(app, clientToBoard(app, event));
  const id = (event.target as Element).closest<HTMLElement>(".react-flow__node")?.dataset.id;
  return useArrangement
    .of(app)
    .getState()
    .board?.placed.get(id ?? "");
}

function openEdgeUnder(app: App, event: MouseEvent): boolean {
  const id = attributeAt(event, "data-edge");
  const edge = useArrangement
    .of(app)
    .getState()
    .board?.diagram.edges.find((candidate) => candidate.id === id);
  const at = clientToBoard(app, event);
  if (edge?.suggestions) showPopup(app, { type: "suggestions", ids: edge.suggestions, at });
  else if (edge)
    reportFailure(
      app,
      linkActions().then(({ openEdge }) => openEdge(app, edge, at)),
    );
  return id !== undefined;
}

export function onClick(app: App, event: MouseEvent): void {
  if (openEdgeUnder(app, event)) return;
  const { id, isSuggested } = nodeUnder(app, event)?.node ?? {};
  if (isSuggested) reviewSuggestions(app, id);
  else if (!(event.shiftKey || event.metaKey || event.ctrlKey)) pick(app, id === undefined ? [] : [id]);
  else if (id !== undefined) togglePicked(app, id);
  if (attributeAt(event, "data-members") !== undefined) showMembers(app, nodeUnder(app, event));
}

export function onDoubleClick(app: App, event: MouseEvent): void {
  if (attributeAt(event, "data-edge") !== undefined || event.shiftKey) return;
  if (attributeAt(event, "data-members") !== undefined) return;
  const [box, at] = [nodeUnder(app, event), clientToBoard(app, event)];
  const clause = box?.node.clauses[Math.floor((at.y - box.y - box.node.headHeight - 3) / ROW_HEIGHT)];
  const subject = box && subjectOf(box.node);
  if (isOverview(app)) reveal(app, box ?? { ...at, width: 0, height: 0 });
  else if (!box) showPopup(app, { type: "new", kind: "skill", at });
  else if (clause) {
    const link = { skill: box.node.name, role: clause.role, index: clause.index };
    reportFailure(
      app,
      linkActions().then(({ openLink }) => openLink(app, link, at)),
    );
  } else if (subject)
    reportFailure(
      app,
      nodeActions().then(({ askToRename }) => askToRename(app, subject)),
    );
}

export function onContextMenu(app: App, event: MouseEvent): void {
  event.preventDefault();
  if (openEdgeUnder(app, event)) return;
  const { id, isSuggested } = nodeUnder(app, event)?.node ?? {};
  if (id === undefined || !usePicked.of(app).getState().ids.has(id)) pick(app, id === undefined ? [] : [id]);
  if (isSuggested) reviewSuggestions(app, id);
  else showPopup(app, { type: "menu", at: clientToBoard(app, event) });
}

export function onMouseMove(app: App, event: MouseEvent<HTMLElement>): void {
  const state = stateOf(app);
  if (event.buttons !== 0) return;
  state.cursor = clientToBoard(app, event);
  const node = isOverview(app) ? nodeNear(app, state.cursor)?.node : undefined;
  event.currentTarget.title = node ? [node.label, lookIn(currentScene(app), node).word].filter(Boolean).join(": ") : "";
}

export function onMouseLeave(app: App): void {
  stateOf(app).cursor = undefined;
}

/** Dragging a selected node takes the whole selection along. */
export const onNodeDragOf = perApp(
  (app): OnNodeDrag<FlowNode> =>
    (_, { id, position }) => {
      const { board } = useArrangement.of(app).getState();
      const from = board?.placed.get(id);
      if (!board || !from) return;
      const picked = usePicked.of(app).getState().ids;
      const ids = picked.has(id) ? picked : new Set([id]);
      const others =
        useDrag.of(app).getState().drag?.others ??
        new BoxIndex([...board.placed.values()].filter(({ node }) => !ids.has(node.id)));
      useDrag.of(app).setState({ drag: { ids, others, by: { x: position.x - from.x, y: position.y - from.y } } });
    },
);

export function onNodeDragStop(app: App): void {
  const { drag } = useDrag.of(app).getState();
  useDrag.of(app).setState({ drag: undefined });
  if (drag) reportFailure(app, moveNodes(app, drag.ids, drag.by));
}

/** A link dropped on a node joins the two. One dropped on the canvas asks for the node at its other end. */
export const onConnectEndOf = perApp(
  (app): OnConnectEnd =>
    (event, { fromNode, fromHandle }) => {
      const from = useArrangement
        .of(app)
        .getState()
        .board?.placed.get(fromNode?.id ?? "");
      const subject = from && subjectOf(from.node);
      const at = clientToBoard(app, "changedTouches" in event ? (event.changedTouches[0] as Touch) : event);
      if (!subject || !encloses(visibleArea(app), at)) return;
      const isSource = fromHandle?.type === "source";
      const to = nodeNear(app, at);
      const other = to && to !== from ? subjectOf(to.node) : undefined;
      const kind = subject.kind === "skill" && useGraphView.of(app).getState().showsFacts ? "fact" : "skill";
      if (other)
        reportFailure(
          app,
          linkActions().then(({ connect }) => (isSource ? connect(app, subject, other) : connect(app, other, subject))),
        );
      else if (!to) showPopup(app, { type: "new", kind, at, linkedTo: { subject, isSource } });
    },
);
