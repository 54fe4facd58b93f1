import type { ReactNode } from "react";
import { useGuidance } from "../../app/advice/guidance";
import { skillStatus } from "../../app/advice/skill-status";
import { useTokenWeight } from "../../app/project/analysis";
import { useProject, useWorld } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import {
  type Condition,
  costOf,
  formatCondition,
  formatDuration,
  formatEffect,
  isRule,
  producersOf,
  type Skill,
  usageOf,
} from "../../model";
import { beliefOf, describeBelief, truthOf } from "../../world";
import { SkillActions } from "../navigator/SkillActions";
import { Link, Links, PlaceLink } from "../widgets/links";
import { Properties, Section } from "../widgets/Section";
import { SkillBadge } from "../widgets/skill-looks";
import { TruthMark } from "../widgets/TruthMark";
import { formatPercent, plural } from "../widgets/wording";

const MOST_NAMES = 8;

function SkillNames({ lead, names }: { lead: string; names: readonly string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <p className="muted">
      {lead} <Links kind="skill" ids={names} most={MOST_NAMES} />
    </p>
  );
}

function Need({ condition, isLive }: { condition: Condition; isLive: boolean }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  if (isRule(condition)) return <li>{formatCondition(condition)}</li>;
  return (
    <li>
      <div className="row">
        {isLive && <TruthMark truth={truthOf(project, world, condition)} />}
        <span className="grow">
          <Link kind="fact" id={condition.key}>
            {formatCondition(condition)}
          </Link>
        </span>
        {isLive && <span className="muted">fact is {describeBelief(beliefOf(project, world, condition.key))}</span>}
      </div>
      <SkillNames lead="made by" names={producersOf(project, condition).map(({ name }) => name)} />
    </li>
  );
}

const distinct = <T,>(items: readonly T[], format: (item: T) => string): [string, T][] => [
  ...new Map(items.map((item) => [format(item), item])),
];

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
          {isLive && <SkillBadge status={skillStatus(project, world, skill, next, route)} />}
        </div>
        {skill.description && <p className="muted">{skill.description}</p>}
        <SkillActions skill={skill} />
      </header>
      <Section title="Needs">
        {skill.preconditions.length === 0 && <p className="muted">Nothing: it can start from any state.</p>}
        <ul className="stack">
          {distinct(skill.preconditions, formatCondition).map(([text, condition]) => (
            <Need key={text} condition={condition} isLive={isLive} />
          ))}
        </ul>
      </Section>
      <Section title="Makes">
        {skill.postconditions.length === 0 && <p className="muted">No change to the world.</p>}
        <ul className="stack">
          {distinct(skill.postconditions, formatEffect).map(([text, { key }]) => (
            <li key={text}>
              <Link kind="fact" id={key}>
                {text}
              </Link>
              <SkillNames
                lead="read by"
                names={
                  usageOf(project)
                    .get(key)
                    ?.neededBy.filter((name) => name !== skill.name) ?? []
                }
              />
            </li>
          ))}
        </ul>
      </Section>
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
