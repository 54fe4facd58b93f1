import type { Diagram, DiagramEdge, DiagramNode } from "../diagram/diagram";
import type { Point } from "./geometry";
import { ASPECT, LINK_GAP } from "./placement";

const ROW_GAP = 30;

/** Each node's layer is one past that of the last node that leads to it. */
function layersOf({ nodes, edges }: Diagram, backward: ReadonlySet<DiagramEdge>): DiagramNode[][] {
  const onward = new Map([...nodes.keys()].map((id): [string, string[]] => [id, []]));
  const waiting = new Map<string, number>();
  for (const edge of edges) {
    const [left, right] = backward.has(edge) ? [edge.target, edge.source] : [edge.source, edge.target];
    onward.get(left)?.push(right);
    waiting.set(right, (waiting.get(right) ?? 0) + 1);
  }
  const layers: DiagramNode[][] = [];
  let layer = [...nodes.values()].filter(({ id }) => !waiting.has(id));
  while (layer.length > 0) {
    layers.push(layer);
    // In the order of the nodes that lead to them, which keeps most edges short.
    layer = layer
      .flatMap(({ id }) => onward.get(id) ?? [])
      .flatMap((id) => {
        waiting.set(id, (waiting.get(id) ?? 0) - 1);
        return waiting.get(id) === 0 ? (nodes.get(id) ?? []) : [];
      });
  }
  return layers;
}

/**
 * Layers from left to right in linear time, with no care for crossings. A tall layer takes several columns and a
 * long graph several bands, so that the whole has about the shape of the panel.
 */
export function quickLayout(diagram: Diagram, backward: ReadonlySet<DiagramEdge>): Map<string, Point> {
  const layers = layersOf(diagram, backward);
  const area = layers.flat().reduce((sum, { width, height }) => sum + (width + LINK_GAP) * (height + ROW_GAP), 0);
  const mostHeight = Math.max(800, Math.sqrt(area / ASPECT));
  const mostWidth = mostHeight * ASPECT * 1.5;
  const positions = new Map<string, Point>();
  let [x, top, bottom] = [0, 0, 0];
  for (const layer of layers) {
    if (x > mostWidth) [x, top] = [0, bottom + 2 * LINK_GAP];
    let [y, columnWidth] = [top, 0];
    for (const { id, width, height } of layer) {
      if (y - top > mostHeight) [x, y, columnWidth] = [x + columnWidth + LINK_GAP, top, 0];
      positions.set(id, { x, y });
      y += height + ROW_GAP;
      bottom = Math.max(bottom, y);
      columnWidth = Math.max(columnWidth, width);
    }
    x += columnWidth + LINK_GAP;
  }
  return positions;
}
