import type { NodeProps } from "@xyflow/react";
import { ArrowRight, CircleDashed, Dot, Eye, Flag, ShieldCheck } from "lucide-react";
import { memo, type ReactNode } from "react";
import { doneKey, ruleNameOf, spellOut } from "../../../model";
import { SKILL_LOOKS, SkillBadge } from "../../widgets/skill-looks";
import { TruthMark } from "../../widgets/TruthMark";
import { type Clause, spellClause } from "../diagram/diagram";
import { usePicked } from "../navigation/selection";
import type { FlowNode } from "./flow";
import { NodeLabel } from "./NodeLabel";
import { Ports } from "./Ports";
import { isGoalKey, statusIn, truthIn, useScene } from "./scene";

function titleOf(clause: Clause): string {
  const title = `${clause.role} ${clause.key === undefined || clause.role === "makes" ? spellClause(clause) : clause.text}`;
  if (!("condition" in clause)) return title;
  const rule = ruleNameOf(clause.condition) === undefined ? "" : `: ${spellOut(clause.condition)}`;
  return `${title}${rule}${clause.needsCall ? "\nIt is judged at each call." : ""}`;
}

function ClauseLine({ skill, clause }: { skill: string; clause: Clause }): ReactNode {
  const truth = useScene((scene) => truthIn(scene, skill, clause));
  const needsCall = "needsCall" in clause && clause.needsCall;
  const Icon = { needs: needsCall ? CircleDashed : Dot, ensures: ShieldCheck, makes: ArrowRight, senses: Eye }[
    clause.role
  ];
  return (
    <span className="clause" data-role={clause.role} title={titleOf(clause)}>
      {truth ? <TruthMark truth={truth} /> : <Icon />}
      <span className="truncate">{clause.text}</span>
    </span>
  );
}

/** Apart from its card, because a new plan renumbers every stop. */
function RouteStop({ name }: { name: string }): ReactNode {
  const stops = useScene(({ route }) =>
    route
      .flatMap((step, index) => (step === name ? index + 1 : []))
      .slice(0, 3)
      .join(", "),
  );
  return (
    stops && (
      <span className="route-stop" title={`Step ${stops} of the plan`}>
        {stops}
      </span>
    )
  );
}

export const SkillNode = memo(function SkillNode({ data: { node } }: NodeProps<FlowNode>): ReactNode {
  const { name } = node;
  const status = useScene((scene) => statusIn(scene, name));
  const isPicked = usePicked(({ ids }) => ids.has(node.id));
  const cost = useScene(({ project }) => project.skills.get(name)?.cost);
  const isGoal = useScene((scene) => isGoalKey(scene, doneKey(name)));
  return (
    <>
      <button
        type="button"
        className="skill-node"
        data-skill-node={name}
        data-status={status}
        data-tone={status ? SKILL_LOOKS[status].tone : "neutral"}
        aria-pressed={isPicked}
        tabIndex={-1}
      >
        <span className="skill-head" style={{ height: node.headHeight - 1 }} title={node.label}>
          <NodeLabel label={node.label} />
          <span className="row">
            {status ? (
              <SkillBadge status={status} />
            ) : (
              <span className="muted">cost {typeof cost === "object" ? "computed" : cost}</span>
            )}
            {isGoal && <Flag className="goal-flag" role="img" aria-label="goal" aria-hidden={false} />}
          </span>
        </span>
        {node.clauses.length > 0 && (
          <span className="clauses">
            {node.clauses.map((clause) => (
              <ClauseLine key={`${clause.role}${clause.index}`} skill={name} clause={clause} />
            ))}
          </span>
        )}
        <RouteStop name={name} />
      </button>
      <Ports node={node} />
    </>
  );
});
