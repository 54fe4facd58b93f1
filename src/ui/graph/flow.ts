import { type Edge, type Node, Position } from "@xyflow/react";
import type { DiagramEdge, DiagramNode } from "./diagram";
import type { Point } from "./geometry";

export type FlowNode = Node<{ node: DiagramNode }, DiagramNode["kind"]>;
export type FlowEdge = Edge<{ edge: DiagramEdge; bends: readonly Point[] | undefined }, "link">;

/** Sizes and handles are given, so React Flow need not measure a node before it draws the edges. */
export function flowNode(node: DiagramNode, position: Point): FlowNode {
  const { id, kind, width, height, anchorY } = node;
  const handles = [
    { type: "target" as const, position: Position.Left, x: 0, y: anchorY },
    { type: "source" as const, position: Position.Right, x: width, y: anchorY },
  ];
  return { id, type: kind, position, width, height, measured: { width, height }, handles, data: { node } };
}

export function flowEdge(edge: DiagramEdge, bends: readonly Point[] | undefined): FlowEdge {
  return { id: edge.id, source: edge.source, target: edge.target, type: "link", data: { edge, bends } };
}
