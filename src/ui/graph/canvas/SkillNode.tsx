import type { NodeProps } from "@xyflow/react";
import { ArrowRight, CircleDashed, Coins, Dot, Eye, Flag, ShieldCheck } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { readinessAt, type SkillStatus } from "../../../app/advice/skill-status";
import { actionCountOf, doneKey, isAuditOnly, plural, ruleNameOf, spellOut } from "../../../model";
import { describeReadiness } from "../../inspector/action-wording";
import { UseCount } from "../../skill-use/UseCount";
import { Badge } from "../../widgets/Badge";
import { SKILL_LOOKS, SkillBadge } from "../../widgets/skill-looks";
import { TruthMark } from "../../widgets/TruthMark";
import { isOptionalFile, spellClause } from "../diagram/clauses";
import type { Clause, DiagramNode } from "../diagram/diagram";
import { usePicked } from "../navigation/selection";
import type { FlowNode } from "./flow";
import { useLinkedToFocus } from "./linked";
import { NodeLabel } from "./NodeLabel";
import { Ports } from "./Ports";
import { isGoalKey, statusIn, truthIn, useScene } from "./scene";

function titleOf(clause: Clause): string {
  const title = `${clause.role} ${clause.key === undefined || clause.role === "makes" ? spellClause(clause) : clause.text}`;
  if (!("condition" in clause)) return title;
  const rule = ruleNameOf(clause.condition) === undefined ? "" : `: ${spellOut(clause.condition)}`;
  return `${title}${rule}${clause.needsCall ? "\nIt depends on the arguments." : ""}`;
}

function ClauseLine({ skill, clause }: { skill: string; clause: Clause }): ReactNode {
  const truth = useScene((scene) => truthIn(scene, skill, clause));
  const needsCall = "needsCall" in clause && clause.needsCall;
  const Icon = {
    needs: needsCall ? CircleDashed : Dot,
    ensures: ShieldCheck,
    makes: ArrowRight,
    senses: Eye,
    costs: Coins,
  }[clause.role];
  return (
    <span className="clause" data-role={clause.role} title={titleOf(clause)}>
      {truth && !(truth === "false" && "condition" in clause && isOptionalFile(clause.condition)) ? (
        <TruthMark truth={truth} />
      ) : (
        <Icon />
      )}
      <span className="truncate">{clause.text}</span>
    </span>
  );
}

const MOST_STOPS = 3;

/** Apart from its card, because a new plan renumbers every stop. */
function RouteStop({ name }: { name: string }): ReactNode {
  const stops = useScene(useShallow(({ route }) => route.flatMap((step, index) => (step === name ? index + 1 : []))));
  if (stops.length === 0) return null;
  const shown = stops.slice(0, stops.length > MOST_STOPS ? MOST_STOPS - 1 : undefined);
  return (
    <span className="route-stop" title={`${stops.length > 1 ? "Steps" : "Step"} ${stops.join(", ")} of the plan`}>
      {shown.join(", ")}
      {shown.length < stops.length && <small>{` +${stops.length - shown.length}`}</small>}
    </span>
  );
}

/** In Live, a skill's status and how many of its actions are ready. In Map, its cost and how many it has. */
function Standing({ name, status }: { name: string; status: SkillStatus | undefined }): ReactNode {
  const cost = useScene(({ project }) => project.skills.get(name)?.cost);
  const count = useScene(({ project, world, isLive }) => {
    const skill = project.skills.get(name);
    if (!skill?.parameters.length || isAuditOnly(skill)) return undefined;
    return isLive
      ? describeReadiness(readinessAt(project, world, skill), true)
      : plural(actionCountOf(skill), "action");
  });
  if (count && status === "ready")
    return (
      <Badge tone={SKILL_LOOKS.ready.tone} icon={SKILL_LOOKS.ready.icon}>
        {count}
      </Badge>
    );
  const price = typeof cost === "object" ? "computed cost" : `cost ${cost}`;
  const words = status ? count : [count, price].filter(Boolean).join(", ");
  return (
    <>
      {status && <SkillBadge status={status} />}
      {words && (
        <span className={count ? "muted action-count truncate" : "muted"} title={count && words}>
          {words}
        </span>
      )}
    </>
  );
}

/** The head of a compact card: its status as an icon, and its name. */
function CompactHead({ node, status }: { node: DiagramNode; status: SkillStatus | undefined }): ReactNode {
  const { icon: Icon, label } = status ? SKILL_LOOKS[status] : { icon: Dot, label: "" };
  return (
    <>
      <Icon className="skill-status" />
      <NodeLabel label={node.label} />
      <span className="unseen">{label}</span>
    </>
  );
}

export const SkillNode = memo(function SkillNode({ data: { node } }: NodeProps<FlowNode>): ReactNode {
  const { name } = node;
  const status = useScene((scene) => statusIn(scene, name));
  const isPicked = usePicked(({ ids }) => ids.has(node.id));
  const isGoal = useScene((scene) => isGoalKey(scene, doneKey(name)));
  const isLinked = useLinkedToFocus(node.id);
  const goalFlag = isGoal && <Flag className="goal-flag" role="img" aria-label="goal" aria-hidden={false} />;
  const rows = node.clauses.slice(0, node.shownRows);
  return (
    <>
      <button
        type="button"
        className="skill-node"
        data-skill-node={name}
        data-status={status}
        data-compact={node.isCompact}
        data-linked={isLinked}
        data-tone={status ? SKILL_LOOKS[status].tone : "neutral"}
        aria-pressed={isPicked}
        tabIndex={-1}
      >
        <span
          className="skill-head"
          style={{ height: node.headHeight - 1 }}
          title={node.isCompact && status ? `${node.label}: ${SKILL_LOOKS[status].label}` : node.label}
        >
          {node.isCompact ? (
            <>
              <CompactHead node={node} status={status} />
              {goalFlag}
            </>
          ) : (
            <>
              <span>
                <NodeLabel label={node.label} />
                {node.parameterLines?.map((line) => (
                  <span key={line} className="skill-parameters truncate" title={line}>
                    {line}
                  </span>
                ))}
              </span>
              <span className="row">
                <Standing name={name} status={status} />
                {goalFlag}
              </span>
            </>
          )}
        </span>
        {rows.length > 0 && (
          <span className="clauses">
            {rows.map((clause) => (
              <ClauseLine key={`${clause.role}${clause.index}`} skill={name} clause={clause} />
            ))}
          </span>
        )}
        {rows.length < node.clauses.length && (
          <span className="more-rows" title="Tidy up makes room for the other lines">
            +{node.clauses.length - rows.length}
          </span>
        )}
        <UseCount name={name} />
        <RouteStop name={name} />
      </button>
      <Ports node={node} />
    </>
  );
});
