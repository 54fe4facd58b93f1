import type { DiagramNode } from "../diagram/diagram";
import type { BoxIndex } from "./box-index";
import { type Box, boundsOf, encloses, grown, type Point, type Positions, type Size } from "./geometry";

const CLEARANCE = 18;
const STEP = 40;
const MOST_RINGS = 30;
/** Leaves a card room to gain a line or two. */
const LOOSE_GAP = 44;
const LEAST_ROW_WIDTH = 560;
/** Between a node and the one that it leads to. */
export const LINK_GAP = 70;
/** Width over height of the graph's panel, roughly. */
export const ASPECT = 1.7;

/** The nearest place to `wanted` where a box of this size touches no other. Above and below are tried first. */
export function freeSpot(wanted: Point, { width, height }: Size, boxes: BoxIndex<Box>): Point {
  const at = (across: number, down: number): Point => ({
    x: Math.round(wanted.x + across * STEP * 2),
    y: Math.round(wanted.y + down * STEP),
  });
  for (let ring = 0; ring <= MOST_RINGS; ring++) {
    for (let across = 0; across <= ring; across++) {
      const down = ring - across;
      const spot = [at(across, down), at(across, -down), at(-across, down), at(-across, -down)].find(
        (point) => boxes.within(grown({ ...point, width, height }, CLEARANCE)).length === 0,
      );
      if (spot) return spot;
    }
  }
  const inColumn = boxes.within({ ...at(0, 0), width, height: Number.MAX_SAFE_INTEGER });
  return {
    ...at(0, 0),
    y: inColumn.reduce((bottom, box) => Math.max(bottom, box.y + box.height), wanted.y) + LOOSE_GAP,
  };
}

function rowsOf(nodes: readonly DiagramNode[], corner: Point, rowWidth: number): Map<string, Box> {
  const boxes = new Map<string, Box>();
  let [x, y, rowHeight] = [0, 0, 0];
  for (const { id, width, height } of nodes) {
    if (x > 0 && x + width > rowWidth) [x, y, rowHeight] = [0, y + rowHeight + LOOSE_GAP, 0];
    boxes.set(id, { x: corner.x + x, y: corner.y + y, width, height });
    x += width + LOOSE_GAP;
    rowHeight = Math.max(rowHeight, height);
  }
  return boxes;
}

/** Rows of unconnected nodes: beside a tall graph if they fit in the room that it leaves, else under it. */
export function shelve(nodes: readonly DiagramNode[], graph: Box): Positions {
  const spare = {
    ...graph,
    x: graph.x + graph.width + LOOSE_GAP,
    width: graph.height * ASPECT - graph.width - LOOSE_GAP,
  };
  const beside = rowsOf(nodes, spare, spare.width);
  if (encloses(spare, boundsOf(beside.values()))) return beside;
  const area = nodes.reduce((sum, { width, height }) => sum + (width + LOOSE_GAP) * (height + LOOSE_GAP), 0);
  const y = graph.height > 0 ? graph.y + graph.height + LOOSE_GAP : 0;
  // A row ends early when the next node does not fit.
  const rowWidth = Math.sqrt(area * ASPECT) + nodes.reduce((widest, { width }) => Math.max(widest, width), 0);
  return rowsOf(nodes, { x: graph.x, y }, Math.max(graph.width, rowWidth, LEAST_ROW_WIDTH));
}
