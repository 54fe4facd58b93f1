import { linkedIds } from "../diagram/diagram";
import type { Board } from "./board";
import { type Box, centreOf, type PlacedNode, type Point } from "./geometry";
import { LINK_GAP } from "./placement";

/** A new node's size is not known until it has a name. */
const USUAL_WIDTH = 140;
const MARGIN = 40;

/** Where the middle of a new node goes. Loose nodes fill the view in reading order; a chain goes on to the right. */
export function nextSpot(board: Board | undefined, last: PlacedNode | undefined, view: Box): Point {
  const rowStart = view.x + MARGIN + USUAL_WIDTH / 2;
  if (!board?.placed.size) return { x: rowStart, y: view.y + view.height / 4 };
  if (!last) return centreOf(view);
  const [left, y] = [last.x + last.width + LINK_GAP, last.y + last.node.anchorY];
  const goesOn = left + USUAL_WIDTH <= view.x + view.width || linkedIds(board.diagram).has(last.node.id);
  return goesOn ? { x: left + USUAL_WIDTH / 2, y } : { x: rowStart, y: y + last.height + LINK_GAP };
}
