import { type ReactNode, useMemo, useState } from "react";
import { useGuidance } from "../../app/advice/guidance";
import { readinessAt, skillStatus } from "../../app/advice/skill-status";
import { useTokenWeight } from "../../app/project/analysis";
import { useProject, useWorld } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import {
  type Action,
  type Args,
  actionCountOf,
  argsOf,
  type CallPattern,
  costExpressionOf,
  costOf,
  familyOf,
  formatDuration,
  isAuditOnly,
  plural,
  type Skill,
  stepOf,
} from "../../model";
import { nearestAction } from "../../planner";
import { findAction, isAction } from "../../world";
import { SkillActions } from "../navigator/SkillActions";
import { Links, PlaceLink } from "../widgets/links";
import { Properties, Section } from "../widgets/Section";
import { SkillBadge } from "../widgets/skill-looks";
import { formatPercent } from "../widgets/wording";
import { ActionList, ArgumentFields, usePlannedSteps } from "./ActionList";
import { SkillContract } from "./SkillContract";

function describeMatch({ message, text, tools, args, runs }: CallPattern): string {
  if (message) return `the ${message}'s messages${text === undefined ? "" : ` that match ${text}`}`;
  const limits = [
    ...Object.entries(args).map(([name, pattern]) => `${name} matches ${pattern}`),
    ...(runs === undefined ? [] : [`a command matches ${runs}`]),
  ];
  return `calls of ${tools.join(", ")}${limits.length > 0 ? ` where ${limits.join(" and ")}` : ""}`;
}

/** The action that the inspector is about: the user's choice, else the first planned one, else the nearest to ready. */
function useChosenAction(skill: Skill): [Action, (args: Args | undefined) => void] {
  const [project, world] = [useProject(), useWorld()];
  const [args, choose] = useState<Args>();
  const [planned] = usePlannedSteps(skill);
  const action = useMemo(() => {
    if (skill.parameters.length === 0) return stepOf(skill);
    // An edit may have taken away the object or the parameter that was chosen.
    const named = [args, planned && argsOf(planned.action)].map((args) =>
      findAction(project, { skill: skill.name, args }),
    );
    const usual = (): Action => readinessAt(project, world, skill).ready[0] ?? nearestAction(project, world, skill);
    return stepOf(skill, argsOf(named.find(isAction) ?? usual()));
  }, [project, skill, args, planned, world.facts]);
  return [action, choose];
}

export function SkillInspector({ skill }: { skill: Skill }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const { next, route } = useGuidance();
  const tokens = useTokenWeight(skill.name);
  const isLive = useScreen(({ mode }) => mode === "live");
  const [action, choose] = useChosenAction(skill);
  const hasActions = skill.parameters.length > 0 && actionCountOf(skill) > 0 && !isAuditOnly(skill);
  const computedCost = costExpressionOf(skill);
  const related = skill.relatedSkills.filter((name) => project.skills.has(name));
  return (
    <div className="scroll">
      <header className="section">
        <div className="row">
          <h2 className="inspector-title grow">{skill.label}</h2>
          {isLive && !isAuditOnly(skill) && <SkillBadge status={skillStatus(project, world, skill, next, route)} />}
        </div>
        {skill.description && <p className="muted">{skill.description}</p>}
        {skill.match && <p className="contract-match">Stands for {describeMatch(skill.match)}.</p>}
        {hasActions && <ArgumentFields chosen={action} onChoose={choose} />}
        {isAuditOnly(skill) ? (
          <p className="muted">It is only checked, and never planned or run.</p>
        ) : actionCountOf(skill) === 0 ? (
          <p className="muted">It has no actions, because one of its kinds has no objects.</p>
        ) : (
          <SkillActions action={action} />
        )}
      </header>
      {hasActions && <ActionList chosen={action} onChoose={choose} />}
      <SkillContract action={action} />
      <Section title="Details">
        <Properties
          rows={{
            Name: skill.label === skill.name ? undefined : skill.name,
            Senses: skill.observes.length > 0 ? <Links kind="fact" ids={skill.observes.map(familyOf)} /> : undefined,
            Cost: computedCost ? (
              <code>{computedCost.source}</code>
            ) : typeof skill.cost === "number" ? (
              skill.cost
            ) : (
              `${skill.cost} (${costOf(skill)})`
            ),
            Repeats: skill.idempotent ? "may run again" : "runs only once",
            Takes: formatDuration(skill.durationMs),
            "Times out": skill.timeoutMs === undefined ? undefined : `after ${formatDuration(skill.timeoutMs)}`,
            Effects: skill.confidence < 1 ? `${formatPercent(skill.confidence)} sure` : undefined,
            Related: related.length > 0 ? <Links kind="skill" ids={related} /> : undefined,
            Weight: tokens === undefined ? "counting…" : `${plural(tokens, "token")} when a model loads it`,
            File: <PlaceLink place={skill.place} />,
          }}
        />
      </Section>
      {skill.body.trim() && (
        <Section title="Instructions">
          <p className="plain-text">{skill.body.trim()}</p>
        </Section>
      )}
    </div>
  );
}
