import { type DiagramEdge, type DiagramNode, RING_SIZE, ROW_HEIGHT } from "./diagram";

export interface Point {
  x: number;
  y: number;
}

export interface PlacedNode {
  node: DiagramNode;
  position: Point;
}

/** How far down a node an edge meets it: at its clause's line, else at the node's own anchor. */
export function portY(node: DiagramNode, { owner }: DiagramEdge): number {
  return owner?.node === node.id ? node.headHeight + 3 + (owner.row + 0.5) * ROW_HEIGHT : node.anchorY;
}

/** `side` is 1 for the right and -1 for the left. A fact is met at its ring, inside its box. */
function portOf({ node, position }: PlacedNode, edge: DiagramEdge, side: number): Point {
  const reach = node.kind === "skill" ? node.width / 2 : RING_SIZE / 2 + 1;
  return { x: position.x + node.width / 2 + side * reach, y: position.y + portY(node, edge) };
}

const ARROW_LENGTH = 7;

export interface EdgeShape {
  line: string;
  /** The arrowhead, as a closed path. */
  head: string;
  middle: Point;
}

/** An edge joins the sides of its nodes that face each other, through `bends` (from source to target). */
export function edgeShape(
  edge: DiagramEdge,
  source: PlacedNode,
  target: PlacedNode,
  bends: readonly Point[] = [],
): EdgeShape {
  const centre = ({ node, position }: PlacedNode): number => position.x + node.width / 2;
  const side = centre(target) >= centre(source) ? 1 : -1;
  const start = portOf(source, edge, side);
  const tip = portOf(target, edge, -side);
  const end = { x: tip.x - side * ARROW_LENGTH, y: tip.y };
  const points = [start, ...bends, end];
  const curves = points.slice(1).map((to, index) => {
    const from = points[index] as Point;
    const ahead = (to.x - from.x) * side;
    const pull = side * (ahead >= 0 ? ahead / 2 : 40);
    return `C${from.x + pull} ${from.y} ${to.x - pull} ${to.y} ${to.x} ${to.y}`;
  });
  const half = Math.floor((points.length - 1) / 2);
  const [before = start, after = end] = points.slice(half);
  return {
    line: `M${start.x} ${start.y}${curves.join("")}`,
    head: `M${tip.x} ${tip.y}L${end.x} ${end.y - 3.5}V${end.y + 3.5}Z`,
    middle: { x: (before.x + after.x) / 2, y: (before.y + after.y) / 2 },
  };
}
