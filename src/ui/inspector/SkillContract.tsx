import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useBench, useProject, useWorld } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import {
  type Action,
  argsOf,
  type Condition,
  type Effect,
  familyOf,
  familyUsageOf,
  formatAction,
  formatCondition,
  formatEffect,
  isRule,
  keyOfAction,
  readsOfConditions,
  type Skill,
  suppliersOf,
  usageOf,
} from "../../model";
import { beliefOf, describeBelief, judge, Scope } from "../../world";
import { LiveWorking } from "../audit/LiveWorking";
import { ItemCard, type ItemKind, summaryOf } from "../rules/ItemCard";
import { type ListPlace, startRuleTask } from "../rules/rule-work";
import { Button } from "../widgets/Button";
import { Link, Links } from "../widgets/links";
import { Section } from "../widgets/Section";
import { TruthMark } from "../widgets/TruthMark";
import { letItemsOf } from "./form-values";

const MOST_NAMES = 8;

/** One of a skill's lists, by its field's name in a file. */
interface SkillList {
  skill: Skill;
  field: string;
}

/** Undefined while the project is shown as recorded, and so cannot be edited. */
function usePlace({ skill, field }: SkillList): ListPlace | undefined {
  const canEdit = useBench(({ recordedUnder, own }) => recordedUnder !== "shown" && !own);
  return canEdit ? { subject: { kind: "skill", name: skill.name }, field } : undefined;
}

function Names({ lead, kind, names }: { lead: string; kind: "skill" | "fact"; names: readonly string[] }): ReactNode {
  if (names.length === 0) return null;
  return (
    <span className="contract-names">
      {lead} <Links kind={kind} ids={[...new Set(names)]} most={MOST_NAMES} />{" "}
    </span>
  );
}

function Card({ kind, item, ...list }: SkillList & { kind: ItemKind; item: string }): ReactNode {
  const [place, summary] = [usePlace(list), summaryOf(kind, item)];
  return summary && <ItemCard kind={kind} place={place && { ...place, item }} summary={summary} />;
}

function AddRule(list: SkillList): ReactNode {
  const [app, place] = [useApp(), usePlace(list)];
  if (!place) return null;
  return (
    <Button
      icon={Plus}
      aria-label={`Rule for ${list.field}`}
      onClick={() => startRuleTask(app, { kind: "rule", ...place })}
    >
      Rule
    </Button>
  );
}

/** For the working under a rule's card, which already has its name and its words. */
const atPlayhead = (condition: Condition): Condition =>
  isRule(condition) ? { ...condition, name: "At the playhead", say: undefined, level: undefined } : condition;

/** It is judged for `action`, which has the chosen arguments if the skill has parameters. */
function Need({ condition, action, ...list }: SkillList & { condition: Condition; action: Action }): ReactNode {
  const [project, world] = [useProject(), useWorld()];
  const { skill, field } = list;
  const { keys, variables, args } = readsOfConditions([condition], skill.lets);
  // What depends on a call has a verdict only at that call.
  const isGiven = (name: string): boolean =>
    name === "now" || (name === "args" && [...args].every((read) => read in (action.args ?? {})));
  const needsCall = field === "ensures" || ![...variables].every(isGiven);
  const isJudged = useScreen(({ mode }) => mode === "live") && !needsCall;
  const text = formatCondition(condition);
  const key = isRule(condition) ? undefined : keyOfAction(condition.key, action);
  const isOneFact = key !== undefined && !key.includes("{");
  return (
    <li className="contract-item">
      {isRule(condition) ? (
        <Card {...list} kind="rule" item={text} />
      ) : (
        <div className="row">
          {isJudged && isOneFact && <TruthMark truth={judge(new Scope(project, world, action), condition).truth} />}
          <span className="grow">
            <Link kind="fact" id={isOneFact ? key : familyOf(condition.key)}>
              {text}
            </Link>
          </span>
          {isJudged && isOneFact && (
            <span className="muted">
              {key === condition.key ? "fact" : key} is {describeBelief(beliefOf(project, world, key))}
            </span>
          )}
        </div>
      )}
      {isJudged && !isOneFact && <LiveWorking condition={atPlayhead(condition)} action={action} />}
      <p className="muted">
        {isRule(condition) && <Names lead="reads" kind="fact" names={keys} />}
        <Names
          lead="made by"
          kind="skill"
          names={suppliersOf(project, [condition], skill.lets).map(({ name }) => name)}
        />
      </p>
    </li>
  );
}

const distinct = <T,>(items: readonly T[], format: (item: T) => string): [string, T][] => [
  ...new Map(items.map((item) => [format(item), item])),
];

function Needs({ conditions, ...list }: SkillList & { conditions: readonly Condition[]; action: Action }): ReactNode {
  return (
    <ul className="stack">
      {distinct(conditions, formatCondition).map(([text, condition]) => (
        <Need key={text} {...list} condition={condition} />
      ))}
    </ul>
  );
}

function Effects({ effects, ...list }: SkillList & { effects: readonly Effect[] }): ReactNode {
  const project = useProject();
  return (
    <ul className="stack">
      {distinct(effects, formatEffect).map(([text, { op, key }]) => {
        const fact = familyOf(key);
        const readers = (usageOf(project).get(fact) ?? familyUsageOf(project).get(fact))?.neededBy ?? [];
        return (
          <li key={text} className="contract-item">
            {op === "compute" ? (
              <Card {...list} kind="effect" item={text} />
            ) : (
              <div>
                <Link kind="fact" id={fact}>
                  {text}
                </Link>
              </div>
            )}
            <p className="muted">
              {op === "compute" && <Names lead="writes" kind="fact" names={[fact]} />}
              <Names lead="read by" kind="skill" names={readers.filter((name) => name !== list.skill.name)} />
            </p>
          </li>
        );
      })}
    </ul>
  );
}

/** What a skill needs, ensures and makes. A rule, a name or a computed effect opens in its dialog. */
export function SkillContract({ action }: { action: Action }): ReactNode {
  const { skill } = action;
  const { match, preconditions, ensures, seriousIf, postconditions, onFailure } = skill;
  const lets = letItemsOf(skill);
  const isLive = useScreen(({ mode }) => mode === "live");
  return (
    <>
      <Section title="Needs" aside={match && <AddRule skill={skill} field="preconditions" />}>
        {argsOf(action) && isLive && preconditions.length > 0 && (
          <p className="muted small">Marked for {formatAction(action)}.</p>
        )}
        {preconditions.length === 0 && <p className="muted">Nothing: it can start from any state.</p>}
        <Needs skill={skill} field="preconditions" conditions={preconditions} action={action} />
      </Section>
      {ensures.length > 0 && (
        <Section title="Ensures" aside={<AddRule skill={skill} field="ensures" />}>
          <Needs skill={skill} field="ensures" conditions={ensures} action={action} />
        </Section>
      )}
      {seriousIf.length > 0 && (
        <Section title="Serious if" aside={<AddRule skill={skill} field="serious_if" />}>
          <p className="muted small">Otherwise, an audit reports a broken rule only as an info.</p>
          <Needs skill={skill} field="serious_if" conditions={seriousIf} action={action} />
        </Section>
      )}
      <Section title="Makes">
        {postconditions.length === 0 && <p className="muted">No change to the world.</p>}
        <Effects skill={skill} field="postconditions" effects={postconditions} />
      </Section>
      {onFailure.length > 0 && (
        <Section title="On failure">
          <Effects skill={skill} field="on_failure" effects={onFailure} />
        </Section>
      )}
      {lets.length > 0 && (
        <Section title="Named expressions">
          {lets.map((item) => (
            <Card key={item} skill={skill} field="let" kind="let" item={item} />
          ))}
        </Section>
      )}
    </>
  );
}
