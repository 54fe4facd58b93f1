import { type EdgeProps, useNode } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { useScreen } from "../../app/screen";
import { truthOf } from "../../world";
import { type DiagramEdge, nodeId } from "./diagram";
import type { FlowEdge, FlowNode } from "./flow";
import { edgeShape } from "./geometry";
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

export const LinkEdge = memo(function LinkEdge({ source, target, data }: EdgeProps<FlowEdge>): ReactNode {
  const [from, to] = [useNode<FlowNode>(source), useNode<FlowNode>(target)];
  const state = useScene((scene) => data && stateOf(scene, data.edge));
  const isNear = useScreen(
    ({ selection }) => selection !== undefined && [source, target].includes(`${selection.kind}:${selection.id}`),
  );
  if (!from || !to || !data) return null;
  const { edge, bends } = data;
  const { line, head, middle } = edgeShape(
    edge,
    { ...from.data, position: from.position },
    { ...to.data, position: to.position },
    bends,
  );
  return (
    <g
      className="link-edge"
      data-state={state}
      data-near={isNear}
      data-negative={edge.isNegative}
      data-role={edge.owner?.clause.role ?? edge.relation}
    >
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
