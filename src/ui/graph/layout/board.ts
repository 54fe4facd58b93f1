import { LARGE_FROM_NODES } from "../diagram/crowding";
import { type Diagram, type DiagramEdge, type DiagramNode, edgesByNode } from "../diagram/diagram";
import { COMPACT_WIDTH, cardHeight, ROW_HEIGHT, SKILL_WIDTH } from "../diagram/node-sizes";
import { BoxIndex } from "./box-index";
import { type EdgeShape, edgeShape } from "./edge-shape";
import { type Box, boundsOf, isSamePoint, type PlacedNode, type Point } from "./geometry";
import type { Layout } from "./layout";
import { freeSpot, LINK_GAP, shelve } from "./placement";
import { type Resting, restingEdges } from "./resting-edges";

const LEAST_GAP = 24;

/** A diagram with a place for every node. */
export interface Board {
  diagram: Diagram;
  placed: ReadonlyMap<string, PlacedNode>;
  boxes: BoxIndex<PlacedNode>;
  bounds: Box;
  edgesAt: ReadonlyMap<string, readonly DiagramEdge[]>;
  isLarge: boolean;
  /** The layout's way for an edge, while both its ends are where the layout put them. */
  bendsOf(edge: DiagramEdge): readonly Point[] | undefined;
  /** Worked out when first asked for. */
  shapeOf(edge: DiagramEdge): EdgeShape | undefined;
  /** How an edge is drawn while neither of its nodes is selected. */
  restingOf(edge: DiagramEdge): Resting;
}

const placedAt = (node: DiagramNode, { x, y }: Point): PlacedNode => ({
  node,
  x,
  y,
  width: node.width,
  height: node.height,
});

/** To the right of what leads to a node, else to the left of what it leads to. */
function spotBeside(node: DiagramNode, edges: readonly DiagramEdge[], placed: Board["placed"]): Point | undefined {
  const before = edges.flatMap(({ source }) => placed.get(source) ?? []);
  const after = edges.flatMap(({ target }) => placed.get(target) ?? []);
  if (before.length + after.length === 0) return undefined;
  const { x, y, width, height } = boundsOf(before.length > 0 ? before : after);
  return { x: before.length > 0 ? x + width + LINK_GAP : x - LINK_GAP - node.width, y: y + (height - node.height) / 2 };
}

/** A card that has gained a long line cuts it short rather than cover its neighbour. */
function narrowToFit(card: PlacedNode, boxes: Board["boxes"]): void {
  const { least } = card.node.isCompact ? COMPACT_WIDTH : SKILL_WIDTH;
  for (const { x } of card.width > least ? boxes.within(card) : []) {
    if (x >= card.x + least) card.width = Math.max(least, Math.min(card.width, x - card.x - LEAST_GAP));
  }
}

/** A compact card that has gained lines shows those that there is room for, rather than cover the card below. */
function shortenToFit(card: PlacedNode, boxes: Board["boxes"]): void {
  const { node } = card;
  const tops = boxes.within(card).flatMap(({ y }) => (y >= card.y + node.headHeight ? y : []));
  if (tops.length === 0) return;
  const shownRows = Math.max(0, Math.floor((Math.min(...tops) - card.y - node.headHeight - 8) / ROW_HEIGHT));
  card.height = cardHeight(node.headHeight, shownRows);
  card.node = { ...node, shownRows, height: card.height };
}

/** Nodes for which `positionOf` has no answer go to a free spot near their neighbours, or clear of the graph. */
export function boardOf(diagram: Diagram, positionOf: (id: string) => Point | undefined, layout?: Layout): Board {
  const edgesAt = edgesByNode(diagram);
  const placed = new Map<string, PlacedNode>();
  const boxes = new BoxIndex<PlacedNode>();
  const put = (node: DiagramNode, position: Point): void => {
    const box = placedAt(node, position);
    placed.set(node.id, box);
    boxes.add(box);
  };
  const unplaced = (): DiagramNode[] => [...diagram.nodes.values()].filter(({ id }) => !placed.has(id));
  for (const node of diagram.nodes.values()) {
    const position = positionOf(node.id);
    if (position) put(node, position);
  }
  // A node that is put down is a neighbour for those after it, which join the queue.
  const queue = unplaced();
  for (const node of queue) {
    const edges = edgesAt.get(node.id) ?? [];
    const spot = placed.has(node.id) ? undefined : spotBeside(node, edges, placed);
    if (!spot) continue;
    put(node, freeSpot(spot, node, boxes));
    for (const { source, target } of edges)
      queue.push(diagram.nodes.get(source === node.id ? target : source) as DiagramNode);
  }
  for (const [id, position] of shelve(unplaced(), boundsOf(placed.values())))
    put(diagram.nodes.get(id) as DiagramNode, position);
  for (const card of placed.values()) {
    const hasLines = card.node.kind === "skill" && card.node.clauses.length > 0;
    if (hasLines) narrowToFit(card, boxes);
    if (hasLines && card.node.isCompact) shortenToFit(card, boxes);
  }

  const isUnmoved = (id: string): boolean => isSamePoint(layout?.positions.get(id), placed.get(id) as Point);
  const bendsOf: Board["bendsOf"] = ({ id, source, target }) =>
    isUnmoved(source) && isUnmoved(target) ? layout?.bends.get(id) : undefined;
  const shapes = new WeakMap<DiagramEdge, EdgeShape>();
  const shapeOf: Board["shapeOf"] = (edge) => {
    const [source, target] = [placed.get(edge.source), placed.get(edge.target)];
    if (source && target && !shapes.has(edge)) shapes.set(edge, edgeShape(edge, source, target, boxes, bendsOf(edge)));
    return shapes.get(edge);
  };
  const isLarge = placed.size > LARGE_FROM_NODES;
  let resting: Board["restingOf"] | undefined;
  const restingOf: Board["restingOf"] = (edge) => {
    resting ??= restingEdges({ diagram, placed, isLarge, shapeOf });
    return resting(edge);
  };
  return { diagram, placed, boxes, bounds: boundsOf(placed.values()), edgesAt, isLarge, bendsOf, shapeOf, restingOf };
}

/** `slack` lets a click find a node that is only a few pixels wide. */
export function nodeAt({ boxes }: Board, { x, y }: Point, slack = 0): PlacedNode | undefined {
  const near = (by: number): PlacedNode | undefined =>
    boxes.within({ x: x - by, y: y - by, width: 2 * by, height: 2 * by }).at(-1);
  return near(0) ?? near(slack);
}
