import type { NodeProps } from "@xyflow/react";
import { ChevronDown, FileText, Flag, Hexagon, Layers } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { useScreen } from "../../../app/shell/screen";
import { matchesPattern, plural, summarizeValue } from "../../../model";
import { beliefOf } from "../../../world";
import { Really } from "../../scenarios/truth/Really";
import { type Reality, realityOf } from "../../scenarios/truth/reality";
import { FACT_TONES, type FactLook, FreshnessRing, lifeLeft, lookOf } from "../../widgets/FreshnessRing";
import { termOf } from "../../widgets/terms";
import { formatPercent } from "../../widgets/wording";
import { type FamilySummary, summariseFamily } from "../../world/family-summary";
import { type DiagramNode, isFamilyNode } from "../diagram/diagram";
import { RING_SIZE } from "../diagram/node-sizes";
import { useArrangement } from "../layout/arrangement";
import { usePicked } from "../navigation/selection";
import type { FlowNode } from "./flow";
import { NodeLabel } from "./NodeLabel";
import { Ports } from "./Ports";
import { isGoalKey, type Scene, useScene } from "./scene";

interface Face extends Partial<Reality>, Partial<FamilySummary> {
  look?: FactLook;
  life?: number;
  caption?: string;
  isGoal?: boolean;
}

function faceOf(scene: Scene, { kind, name, isSuggested }: DiagramNode): Face {
  if (isSuggested) return {};
  const { project, world, isLive, truth } = scene;
  if (kind === "entity") return { caption: project.entities.get(name)?.type };
  const isGoal = isGoalKey(scene, name);
  if (!isLive) return { isGoal };
  if (isFamilyNode({ kind, name })) return { isGoal, ...summariseFamily(project, world, name) };
  const belief = beliefOf(project, world, name);
  const { status, value, confidence } = belief;
  const life = lifeLeft(world, name, belief);
  const reality = realityOf(project, truth, name, belief);
  const held =
    value === undefined || status === "stale"
      ? status
      : `${summarizeValue(value)}${confidence < 1 ? ` ${formatPercent(confidence)}` : ""}`;
  const caption = reality?.standing === "wrong" ? `believed ${summarizeValue(value ?? "")}` : held;
  // Rounded, so that a slowly draining ring is not repainted on every frame.
  return { look: lookOf(belief), life: life && Math.ceil(life * 200) / 200, caption, isGoal, ...reality };
}

/** A fact, drawn as a ring; a family, as a stack; or a CtxFST entity, drawn as a hexagon. */
export const PlaceNode = memo(function PlaceNode({ data: { node } }: NodeProps<FlowNode>): ReactNode {
  const { kind, name } = node;
  const {
    look,
    life,
    caption,
    isGoal,
    members,
    tone,
    standing,
    really = "",
  } = useScene(useShallow((scene) => faceOf(scene, node)));
  const isFamily = isFamilyNode(node);
  const readers = useArrangement(({ board }) =>
    node.isSuggested ? board?.edgesAt.get(node.id)?.filter(({ source }) => source === node.id).length : undefined,
  );
  const isPicked = usePicked(({ ids }) => ids.has(node.id));
  const hasSelected = useScreen(
    ({ selection }) => isFamily && selection?.kind === "fact" && matchesPattern(name, selection.id),
  );
  return (
    <>
      <button
        type="button"
        className="place-node"
        title={name}
        data-fact-node={kind === "fact" ? name : undefined}
        data-has-selected={hasSelected && !isPicked}
        data-look={look}
        data-standing={standing}
        data-tone={look ? FACT_TONES[look] : (tone ?? "neutral")}
        aria-pressed={isPicked}
        tabIndex={-1}
      >
        <span className="place-mark">
          {kind === "entity" ? (
            <Hexagon />
          ) : node.isSuggested ? (
            <FileText className="suggested-file" />
          ) : isFamily ? (
            <span className="family-mark">
              <Layers />
            </span>
          ) : (
            <FreshnessRing look={look ?? "false"} life={life} size={RING_SIZE} />
          )}
          {isGoal && <Flag className="goal-flag" role="img" aria-label="goal" aria-hidden={false} />}
        </span>
        <NodeLabel label={node.label} />
        <span className="place-caption" data-term={termOf(look)}>
          {node.isSuggested ? plural(readers ?? 0, "reader") : caption}
          {members && (
            <span className="family-count" data-members={name} title="Show the members">
              {members}
              <ChevronDown />
            </span>
          )}
          {standing === "right" && <Really standing={standing} really={really} />}
        </span>
        {standing && standing !== "right" && <Really standing={standing} really={really} />}
      </button>
      {kind === "fact" && !node.isSuggested && <Ports node={node} />}
    </>
  );
});
