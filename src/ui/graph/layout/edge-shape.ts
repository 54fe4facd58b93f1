import { isCrossReference } from "../diagram/crowding";
import type { DiagramEdge } from "../diagram/diagram";
import { RING_SIZE } from "../diagram/node-sizes";
import type { BoxIndex } from "./box-index";
import { boxesOnPath, detour } from "./detour";
import { boxBetween, centreOf, distance, grown, type PlacedNode, type Point, portY, roundedLine } from "./geometry";

export interface EdgeShape {
  line: string;
  /** The arrowhead, as a closed path. */
  head: string;
  /** The last stretch of the line at the card that it belongs to. */
  stub?: string;
  /** Points along the line. */
  trace: readonly Point[];
  middle: Point;
  /** False if no way round the cards was found. Such an edge is drawn over them. */
  isClear: boolean;
}

type Line = Pick<EdgeShape, "line" | "trace">;

const ARROW_LENGTH = 7;
/** How far an edge runs straight out of a box before it turns: the longest that there is room for. */
const STUBS = [14, 7, 2];
const CORNER = 14;
const SAMPLES = [0.15, 0.3, 0.5, 0.7, 0.85, 1];
/** Past this length, the eye cannot follow a detour, and the search for one would stall a pan. */
const LONGEST_DETOUR = 2400;

/** `side` is 1 for the right and -1 for the left. A fact is met at its ring, inside its box. */
function portOf({ node, x, y, width }: PlacedNode, edge: DiagramEdge, side: number): Point {
  const reach = node.kind === "skill" ? width / 2 : RING_SIZE / 2 + 1;
  return { x: x + width / 2 + side * reach, y: y + portY(node, edge) };
}

/** Passes level through each point. */
function curveThrough(points: readonly Point[]): Line {
  const trace = points.slice(0, 1);
  const curves = points.slice(1).map((to, index) => {
    const from = points[index] as Point;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    for (const t of dy === 0 ? [1] : SAMPLES) {
      trace.push({ x: from.x + dx * (1.5 * t * (1 - t) + t ** 3), y: from.y + dy * t * t * (3 - 2 * t) });
    }
    return `C${from.x + dx / 2} ${from.y} ${from.x + dx / 2} ${to.y} ${to.x} ${to.y}`;
  });
  return { line: `M${points[0]?.x} ${points[0]?.y}${curves.join("")}`, trace };
}

const roundedThrough = (points: readonly Point[]): Line => ({ line: roundedLine(points, CORNER), trace: points });

function halfwayAlong(trace: readonly Point[]): Point {
  const lengths = trace.map((point, index) => distance(trace[index - 1] ?? point, point));
  let left = lengths.reduce((sum, length) => sum + length) / 2;
  let index = 1;
  while (index < trace.length - 1 && left > (lengths[index] ?? 0)) left -= lengths[index++] ?? 0;
  const [from, to] = [trace[index - 1] as Point, trace[index] as Point];
  const share = left / (lengths[index] || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Edges that go round the same card mostly get different lanes. */
const laneOf = ({ id }: DiagramEdge): number => [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 3;

/** Where the line from a node's middle to `point` leaves it: a card's border, or a fact's ring if that is not its label. */
function rimToward(box: PlacedNode, point: Point): Point {
  const middle = middleOf(box);
  const [dx, dy] = [point.x - middle.x, point.y - middle.y];
  const isCard = box.node.kind === "skill";
  const byBox = Math.min(
    (box.width / 2 + 2) / Math.abs(dx),
    (dy > 0 ? box.y + box.height + 2 - middle.y : middle.y - box.y + 2) / Math.abs(dy),
  );
  const share = isCard || dy > Math.abs(dx) / 2 ? byBox : (RING_SIZE / 2 + 2) / Math.hypot(dx, dy);
  return Number.isFinite(share) ? { x: middle.x + dx * share, y: middle.y + dy * share } : middle;
}

const middleOf = (box: PlacedNode): Point =>
  box.node.kind === "skill" ? centreOf(box) : { x: centreOf(box).x, y: box.y + box.node.anchorY };

/** For an edge that belongs to no line of a card: a straight line, between the nearest sides that leave it clear. */
function straightShape(
  edge: DiagramEdge,
  source: PlacedNode,
  target: PlacedNode,
  boxes: BoxIndex<PlacedNode>,
): EdgeShape {
  const side = Math.sign(centreOf(target).x - centreOf(source).x);
  const direct = [rimToward(source, middleOf(target)), rimToward(target, middleOf(source))] as const;
  const sideways = [portOf(source, edge, side), portOf(target, edge, -side)] as const;
  const isFree = (ends: readonly Point[]): boolean =>
    boxesOnPath(ends, boxes).every(({ node }) => node.id === edge.source || node.id === edge.target);
  const isBeside = (sideways[1].x - sideways[0].x) * side > ARROW_LENGTH;
  const clear = (isBeside ? [sideways, direct] : [direct]).find(isFree);
  const [start, tip] = clear ?? (isBeside ? sideways : direct);
  const length = distance(start, tip) || 1;
  const [dx, dy] = [((start.x - tip.x) / length) * ARROW_LENGTH, ((start.y - tip.y) / length) * ARROW_LENGTH];
  const head = `M${tip.x} ${tip.y}l${dx - dy / 2} ${dy + dx / 2}l${dy} ${-dx}Z`;
  const trace = [start, tip];
  const line = `M${start.x} ${start.y}L${tip.x} ${tip.y}`;
  return {
    line,
    head: isCrossReference(edge) ? "" : head,
    trace,
    middle: halfwayAlong(trace),
    isClear: clear !== undefined,
  };
}

/**
 * An edge joins the sides of its nodes that face each other: through the layout's `bends` if that way is still
 * free, else directly, else round whatever is in the way.
 */
export function edgeShape(
  edge: DiagramEdge,
  source: PlacedNode,
  target: PlacedNode,
  boxes: BoxIndex<PlacedNode>,
  bends?: readonly Point[],
): EdgeShape {
  const isLoose =
    !edge.owner &&
    (isCrossReference(edge) || (edge.suggestions !== undefined && (source.node.isCompact || target.node.isCompact)));
  const straight = isLoose && !bends?.length && straightShape(edge, source, target, boxes);
  if (straight && (straight.isClear || isCrossReference(edge))) return straight;
  const exit = centreOf(target).x >= centreOf(source).x ? 1 : -1;
  const start = portOf(source, edge, exit);
  const isAhead = (portOf(target, edge, -exit).x - start.x) * exit > ARROW_LENGTH;
  // One card above the other: the edge leaves and arrives on the same side.
  const entry = isAhead ? -exit : exit;
  const tip = portOf(target, edge, entry);
  const end = { x: tip.x + entry * ARROW_LENGTH, y: tip.y };
  const head = `M${tip.x} ${tip.y}L${end.x} ${end.y - 3.5}V${end.y + 3.5}Z`;
  const shape = (line: Line, isClear: boolean): EdgeShape => ({
    ...line,
    head: isCrossReference(edge) ? "" : head,
    stub:
      edge.owner?.node === edge.target
        ? `M${end.x} ${end.y}h${entry * 6}`
        : `M${start.x} ${start.y}h${exit * 9}a2 2 0 1 ${exit > 0 ? 1 : 0} 0 0.1`,
    middle: halfwayAlong(line.trace),
    isClear,
  });

  const direct = curveThrough([start, end]);
  const curves = bends?.length ? [curveThrough([start, ...bends, end]), direct] : [direct];
  const isOwnEnd = ({ node }: PlacedNode): boolean => node.id === edge.source || node.id === edge.target;
  const isFree = ({ trace }: Line): boolean => boxesOnPath(trace, boxes).every(isOwnEnd);
  const free = isAhead && curves.find(isFree);
  if (free) return shape(free, true);

  const beside = (box: PlacedNode, side: number, { y }: Point): Point | undefined =>
    STUBS.map((stub) => ({ x: centreOf(box).x + side * (box.width / 2 + stub), y })).find((point) =>
      boxes.within(grown(boxBetween(point, point), 3)).every(({ node }) => node === box.node),
    );
  const [from, to] = [beside(source, exit, start), beside(target, entry, tip)];
  const way = from && to && distance(from, to) < LONGEST_DETOUR && detour(from, to, boxes, 7 + 3 * laneOf(edge));
  const round = way && roundedThrough([start, ...way, end]);
  return round && isFree(round) ? shape(round, true) : shape(direct, false);
}
