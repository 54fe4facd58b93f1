import type { Node } from "@xyflow/react";
import { appStore } from "../../../app/app-store";
import type { DiagramNode } from "../diagram/diagram";
import type { BoxIndex } from "../layout/box-index";
import type { PlacedNode, Point } from "../layout/geometry";

export type FlowNode = Node<{ node: DiagramNode }, DiagramNode["kind"]>;

/** Nodes that are being dragged, and how far they have come. */
export interface Drag {
  ids: ReadonlySet<string>;
  by: Point;
  /** The nodes that stay, which edges go round. */
  others: BoxIndex<PlacedNode>;
}

export const useDrag = appStore<{ drag?: Drag }>(() => ({}));

export const dragged = (box: PlacedNode, drag: Drag | undefined): PlacedNode =>
  drag?.ids.has(box.node.id) ? { ...box, x: box.x + drag.by.x, y: box.y + drag.by.y } : box;

const made = new WeakMap<PlacedNode, FlowNode>();

/** The same object for the same box, so that React Flow leaves it alone. The size is given, so it shows unmeasured. */
export function flowNode(box: PlacedNode): FlowNode {
  const { node, x, y, width, height } = box;
  const flow = made.get(box) ?? {
    id: node.id,
    type: node.kind,
    position: { x, y },
    width,
    height,
    measured: { width, height },
    data: { node },
  };
  made.set(box, flow);
  return flow;
}
