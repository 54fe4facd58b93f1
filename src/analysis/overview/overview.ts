import { labelOf, type Project, ruleNameOf } from "../../model";
import { describeCheck } from "../audit/checks";
import { emptyFigures } from "../audit/figures";
import { type RuleId, ruleKeyOf, type SessionSummary } from "./session-summary";

/** The mean reward of the sessions that have one. */
export interface Rewards {
  mean: number;
  sessions: number;
}

/** How one rule fared in all the sessions. */
export interface RuleRow extends RuleId {
  key: string;
  /** Its name, or what it asks for if it has none. */
  label: string;
  /** A longer account, where there is one. */
  meaning: string | undefined;
  /** Undefined for a check that is about no condition, since that looks at a session as a whole. */
  checked: number | undefined;
  broken: number;
  unknown: number;
  /** How many sessions broke it. */
  sessions: number;
  /** Of the sessions that broke it, and of those in which it was checked and always held. */
  rewardIfBroken: Rewards | undefined;
  rewardIfKept: Rewards | undefined;
}

export type RatedSummary = SessionSummary & { reward: number | undefined };

export function rewardsOf(sessions: readonly { reward?: number | undefined }[]): Rewards | undefined {
  const rewards = sessions.flatMap(({ reward }) => reward ?? []);
  if (rewards.length === 0) return undefined;
  return { mean: rewards.reduce((sum, reward) => sum + reward, 0) / rewards.length, sessions: rewards.length };
}

function wordsFor(project: Project, { check, skill = "", rule }: RuleId): Pick<RuleRow, "label" | "meaning"> {
  if (check) return { label: check, meaning: describeCheck(project, check) };
  const { preconditions = [], ensures = [] } = project.skills.get(skill) ?? {};
  const conditions = [...preconditions, ...ensures].filter((condition) => ruleNameOf(condition) === rule);
  const says = conditions.flatMap((condition) => ("say" in condition && condition.say) || []);
  return { label: rule ?? conditions.map(labelOf).join(", "), meaning: says[0] };
}

function ruleRowOf(project: Project, id: RuleId, sessions: readonly RatedSummary[]): RuleRow {
  const key = ruleKeyOf(id);
  const sums = { checked: 0, broken: 0, unknown: 0 };
  const [breaking, keeping]: [RatedSummary[], RatedSummary[]] = [[], []];
  for (const session of sessions) {
    const { checked = 0, broken = 0, unknown = 0 } = session.rules.get(key) ?? {};
    sums.checked += checked;
    sums.broken += broken;
    sums.unknown += unknown;
    if (broken > 0) breaking.push(session);
    else if (id.check ? !session.unchecked : checked > 0 && unknown === 0) keeping.push(session);
  }
  return {
    ...id,
    key,
    ...wordsFor(project, id),
    ...sums,
    checked: id.check ? undefined : sums.checked,
    sessions: breaking.length,
    rewardIfBroken: rewardsOf(breaking),
    rewardIfKept: rewardsOf(keeping),
  };
}

/** A row for each rule, in the project's order. Those of a skill with no `match` that was never loaded are left out. */
export function ruleRowsOf(project: Project, sessions: readonly RatedSummary[]): RuleRow[] {
  const met = new Set(sessions.flatMap(({ rules }) => [...rules.keys()]));
  const conditions = emptyFigures(project)
    .map(({ skill, rule }) => ({ skill, rule }))
    .filter((id) => met.has(ruleKeyOf(id)) || project.skills.get(id.skill)?.match);
  const checks = [...(met.has("repeated") ? (["repeated"] as const) : []), ...project.audit];
  return [...conditions, ...checks.map((check) => ({ check }))].map((id) => ruleRowOf(project, id, sessions));
}
