import { memo, type ReactNode } from "react";
import { truthOf } from "../../../world";
import { type DiagramEdge, nodeId } from "../diagram/diagram";
import type { EdgeShape } from "../layout/edge-shape";
import { usePicked } from "../navigation/selection";
import { type Scene, useScene } from "./scene";

/** A condition that holds is lit; so is what the plan is about to make. */
function stateOf(
  { project, world, isLive, route }: Scene,
  { owner, source }: DiagramEdge,
): "holds" | "planned" | undefined {
  if (!owner) return undefined;
  const { clause } = owner;
  if (clause.role === "needs" && isLive)
    return truthOf(project, world, clause.condition) === "true" ? "holds" : undefined;
  const skill = clause.role === "needs" ? owner.node : source;
  return route.some((name) => nodeId("skill", name) === skill) ? "planned" : undefined;
}

interface LinkEdgeProps {
  edge: DiagramEdge;
  shape: EdgeShape;
  /** Whether its editor is open. */
  isOpen: boolean;
}

export const LinkEdge = memo(function LinkEdge({ edge, shape, isOpen }: LinkEdgeProps): ReactNode {
  const state = useScene((scene) => stateOf(scene, edge));
  const isNear = usePicked(({ ids }) => ids.has(edge.source) || ids.has(edge.target));
  const { line, head, middle, isClear } = shape;
  return (
    <g
      className="link-edge"
      data-edge={edge.id}
      data-state={state}
      data-near={isNear}
      data-open={isOpen}
      data-negative={edge.isNegative}
      data-role={edge.owner?.clause.role ?? edge.relation}
    >
      {isClear && <path className="link-target" d={line} />}
      <path className="link-line" d={line} />
      <path className="link-head" d={head} />
      {edge.relation && (
        <text x={middle.x} y={middle.y - 5}>
          {edge.relation}
        </text>
      )}
    </g>
  );
});
