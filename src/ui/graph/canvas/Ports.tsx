import { Handle, Position } from "@xyflow/react";
import type { ReactNode } from "react";
import type { DiagramNode } from "../diagram/diagram";
import { RING_SIZE } from "../diagram/node-sizes";

const HINTS = {
  skill: {
    source: "Drag to a fact that this makes, or a skill that comes after it",
    target: "Drag to what this needs",
  },
  fact: { source: "Drag to a skill that needs this", target: "Drag to a skill that makes this" },
};

/** The dots from which a link is dragged. It may be dropped anywhere on another node, so they take no drops. */
export function Ports({ node: { kind, anchorY } }: { node: DiagramNode }): ReactNode {
  const reach = kind === "skill" ? "50%" : `${RING_SIZE / 2 + 6}px`;
  return (["target", "source"] as const).map((type) => (
    <Handle
      key={type}
      type={type}
      className="port"
      title={HINTS[kind === "skill" ? kind : "fact"][type]}
      position={type === "source" ? Position.Right : Position.Left}
      isConnectableEnd={false}
      style={{ top: anchorY, left: `calc(50% ${type === "source" ? "+" : "-"} ${reach})`, right: "auto" }}
    />
  ));
}
