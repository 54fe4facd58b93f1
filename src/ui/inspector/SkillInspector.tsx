import type { ReactNode } from "react";
import { useGuidance } from "../../app/advice/guidance";
import { skillStatus } from "../../app/advice/skill-status";
import { useTokenWeight } from "../../app/project/analysis";
import { useProject, useWorld } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { type CallPattern, costOf, formatDuration, isAuditOnly, type Skill } from "../../model";
import { nearestAction } from "../../planner";
import { SkillActions } from "../navigator/SkillActions";
import { Links, PlaceLink } from "../widgets/links";
import { Properties, Section } from "../widgets/Section";
import { SkillBadge } from "../widgets/skill-looks";
import { formatPercent, plural } from "../widgets/wording";
import { SkillContract } from "./SkillContract";

function describeMatch({ message, text, tools, args, runs }: CallPattern): string {
  if (message) return `the ${message}'s messages${text === undefined ? "" : ` that match ${text}`}`;
  const limits = [
    ...Object.entries(args).map(([name, pattern]) => `${name} matches ${pattern}`),
    ...(runs === undefined ? [] : [`a command matches ${runs}`]),
  ];
  return `calls of ${tools.join(", ")}${limits.length > 0 ? ` where ${limits.join(" and ")}` : ""}`;
}

export function SkillInspector({ skill }: { skill: Skill }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const { next, route } = useGuidance();
  const tokens = useTokenWeight(skill.name);
  const isLive = useScreen(({ mode }) => mode === "live");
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
        {isAuditOnly(skill) ? (
          <p className="muted">It is only checked, and never planned or run.</p>
        ) : (
          <SkillActions action={nearestAction(project, world, skill)} />
        )}
      </header>
      <SkillContract skill={skill} />
      <Section title="Details">
        <Properties
          rows={{
            Name: skill.label === skill.name ? undefined : skill.name,
            Senses: skill.observes.length > 0 ? <Links kind="fact" ids={skill.observes} /> : undefined,
            Cost: typeof skill.cost === "number" ? skill.cost : `${skill.cost} (${costOf(skill)})`,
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
