import type { BoxIndex } from "./box-index";
import { type Box, boxBetween, crosses, distance, encloses, grown, type Point } from "./geometry";

/** The search is cubic in the boxes that it goes round. */
const MOST_OBSTACLES = 28;

const cornersOf = ({ x, y, width, height }: Box): Point[] => [
  { x, y },
  { x: x + width, y },
  { x, y: y + height },
  { x: x + width, y: y + height },
];

/** A* from corner to corner. */
function shortestPath(from: Point, to: Point, corners: readonly Point[], walls: readonly Box[]): Point[] | undefined {
  const start = { point: from, cost: 0, rest: distance(from, to), path: [from] };
  const open = new Set([
    start,
    ...[to, ...corners].map((point) => ({ point, cost: Infinity, rest: distance(point, to), path: [point] })),
  ]);
  for (;;) {
    let best: typeof start | undefined;
    for (const stop of open) if (stop.cost + stop.rest < (best ? best.cost + best.rest : Infinity)) best = stop;
    if (!best || best.point === to) return best?.path;
    open.delete(best);
    const { point, path } = best;
    for (const next of open) {
      const cost = best.cost + distance(point, next.point);
      if (cost < next.cost && !walls.some((wall) => crosses(point, next.point, wall))) {
        next.cost = cost;
        next.path = [...path, next.point];
      }
    }
  }
}

/** The boxes that a line through `points` passes through. */
export function boxesOnPath<T extends Box>(points: readonly Point[], boxes: BoxIndex<T>): T[] {
  return points.slice(1).flatMap((to, index) => {
    const from = points[index] as Point;
    return boxes.within(boxBetween(from, to)).filter((box) => crosses(from, to, box));
  });
}

/** The shortest line that turns `margin` clear of every box, if one is found. Only boxes that get in its way are considered. */
export function detour(from: Point, to: Point, boxes: BoxIndex<Box>, margin: number): Point[] | undefined {
  const obstacles = new Set<Box>();
  const holdsAnEnd = (box: Box): boolean => encloses(box, from) || encloses(box, to);
  let path: Point[] | undefined = [from, to];
  while (path) {
    const met = boxesOnPath(path, boxes).filter((box) => !obstacles.has(box));
    if (met.length === 0) return path;
    for (const box of met) obstacles.add(box);
    if (obstacles.size > MOST_OBSTACLES) return undefined;
    const corners = [...obstacles].flatMap((box) => cornersOf(grown(box, margin)));
    const walls = [...obstacles].map((box) => (holdsAnEnd(grown(box, margin / 2)) ? box : grown(box, margin / 2)));
    path = shortestPath(from, to, corners, walls);
  }
  return undefined;
}
