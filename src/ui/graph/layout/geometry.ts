import type { DiagramEdge, DiagramNode } from "../diagram/diagram";
import { ROW_HEIGHT } from "../diagram/node-sizes";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are the top left corner. */
export type Box = Point & Size;

export interface PlacedNode extends Box {
  node: DiagramNode;
}

export type Positions = ReadonlyMap<string, Point>;

export const centreOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const isSamePoint = (a: Point | undefined, b: Point): boolean => a?.x === b.x && a.y === b.y;

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

export const boxBetween = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export const encloses = (outer: Box, { x, y, width = 0, height = 0 }: Point & Partial<Size>): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

export function boundsOf(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of boxes) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return left > right ? { x: 0, y: 0, width: 0, height: 0 } : boxBetween({ x: left, y: top }, { x: right, y: bottom });
}

/** Whether the straight line from `a` to `b` passes through a box. */
export function crosses(a: Point, b: Point, box: Box): boolean {
  if (!overlaps(boxBetween(a, b), box)) return false;
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const { x, y } = centreOf(box);
  return Math.abs(dx * (y - a.y) - dy * (x - a.x)) <= (Math.abs(dx) * box.height + Math.abs(dy) * box.width) / 2;
}

/** How far down a node an edge meets it: at its clause's line, else at the node's own anchor. */
export function portY(node: DiagramNode, { owner }: DiagramEdge): number {
  const row = owner?.node === node.id ? Math.min(owner.row, (node.shownRows ?? Infinity) - 1) : -1;
  return row < 0 ? node.anchorY : node.headHeight + 3 + (row + 0.5) * ROW_HEIGHT;
}

/** An SVG path through the points, whose corners are cut by up to `corner`. */
export function roundedLine(points: readonly Point[], corner: number): string {
  const toward = (from: Point, to: Point): string => {
    const share = Math.min(0.5, corner / (distance(from, to) || 1));
    return `${from.x + (to.x - from.x) * share} ${from.y + (to.y - from.y) * share}`;
  };
  const parts = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    return `L${toward(point, before)}Q${point.x} ${point.y} ${toward(point, after)}`;
  });
  return parts.join("");
}
