import type { DiagramNode } from "../diagram/diagram";
import type { BoxIndex } from "./box-index";
import { type Box, boundsOf, encloses, grown, type Point, type Positions, type Size } from "./geometry";

const CLEARANCE = 18;
const STEP = 40;
const MOST_RINGS = 30;
/** Leaves a card room to gain a line or two. */
const LOOSE_GAP = 44;
const COMPACT_GAP = 28;
const LEAST_ROW_WIDTH = 560;
/** Between a node and the one that it leads to. */
export const LINK_GAP = 70;
/** Width over height of the graph's panel, roughly. */
export const ASPECT = 1.5;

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

/** Rows whose nodes line up in columns. */
function rowsOf(nodes: readonly DiagramNode[], corner: Point, rowWidth: number): Map<string, Box> {
  const boxes = new Map<string, Box>();
  const gap = gapOf(nodes);
  const pitch = pitchOf(nodes);
  const count = Math.max(1, Math.floor((rowWidth + gap) / pitch));
  let [y, rowHeight] = [0, 0];
  nodes.forEach(({ id, width, height }, index) => {
    if (index > 0 && index % count === 0) [y, rowHeight] = [y + rowHeight + gap, 0];
    boxes.set(id, { x: corner.x + (index % count) * pitch, y: corner.y + y, width, height });
    rowHeight = Math.max(rowHeight, height);
  });
  return boxes;
}

const gapOf = (nodes: readonly DiagramNode[]): number => (nodes[0]?.isCompact ? COMPACT_GAP : LOOSE_GAP);
const pitchOf = (nodes: readonly DiagramNode[]): number =>
  nodes.reduce((widest, { width }) => Math.max(widest, width), 0) + gapOf(nodes);

/** Rows of unconnected nodes: beside a tall graph if they fit in the room that it leaves, else under it. */
export function shelve(nodes: readonly DiagramNode[], graph: Box): Positions {
  const spare = {
    ...graph,
    x: graph.x + graph.width + LOOSE_GAP,
    width: graph.height * ASPECT - graph.width - LOOSE_GAP,
  };
  const beside = rowsOf(nodes, spare, spare.width);
  if (encloses(spare, boundsOf(beside.values()))) return beside;
  const [gap, pitch] = [gapOf(nodes), pitchOf(nodes)];
  const area = nodes.reduce((sum, { height }) => sum + height + gap, 0) * pitch;
  const y = graph.height > 0 ? graph.y + graph.height + LOOSE_GAP : 0;
  const rowWidth = Math.sqrt((area + graph.width * graph.height) * ASPECT) + pitch / 4;
  return rowsOf(nodes, { x: graph.x, y }, Math.max(graph.width, rowWidth, LEAST_ROW_WIDTH));
}
