import { memo, type ReactNode } from "react";
import { isCrossReference } from "../diagram/crowding";
import { type DiagramEdge, nodeId } from "../diagram/diagram";
import type { EdgeShape } from "../layout/edge-shape";
import type { Resting } from "../layout/resting-edges";
import { usePicked } from "../navigation/selection";
import { type Scene, truthIn, useScene, verdictIn } from "./scene";

const VERDICT_STATES = { true: "holds", false: "broken", unknown: "unknown" } as const;

/** A condition that holds is lit; so are the inspected call's verdicts, and what the plan is about to make. */
function stateOf(scene: Scene, { owner }: DiagramEdge): "holds" | "broken" | "unknown" | "planned" | undefined {
  if (!owner) return undefined;
  const skill = owner.node.slice(nodeId("skill", "").length);
  const verdict = verdictIn(scene, skill, owner.clause);
  if (verdict) return VERDICT_STATES[verdict];
  if (owner.clause.role === "needs" && scene.isLive)
    return truthIn(scene, skill, owner.clause) === "true" ? "holds" : undefined;
  return scene.route.includes(skill) ? "planned" : undefined;
}

interface LinkEdgeProps {
  edge: DiagramEdge;
  shape: EdgeShape;
  resting: Resting;
  /** Whether its editor is open. */
  isOpen: boolean;
}

export const LinkEdge = memo(function LinkEdge({ edge, shape, resting, isOpen }: LinkEdgeProps): ReactNode {
  const state = useScene((scene) => stateOf(scene, edge));
  const isNear = usePicked(({ ids }) => ids.has(edge.source) || ids.has(edge.target));
  const shown = isNear || isOpen || state === "broken" || state === "unknown" ? "drawn" : resting;
  if (shown === "hidden") return null;
  const { middle, isClear } = shape;
  const line = shown === "stub" ? shape.stub : shape.line;
  const head = shown === "stub" && edge.owner?.node !== edge.target ? "" : shape.head;
  return (
    <g
      className="link-edge"
      data-edge={edge.id}
      data-state={state}
      data-near={isNear}
      data-open={isOpen}
      data-suggested={edge.suggestions && true}
      data-stub={shown === "stub" || undefined}
      data-negative={edge.isNegative}
      data-role={edge.owner?.clause.role ?? edge.relation}
    >
      {(isClear || resting !== "drawn") && <path className="link-target" d={line} />}
      <path className="link-line" d={line} />
      <path className="link-head" d={head} />
      {edge.relation && !isCrossReference(edge) && (
        <text x={middle.x} y={middle.y - 5}>
          {edge.relation}
        </text>
      )}
    </g>
  );
});
