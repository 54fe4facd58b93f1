import { type AuditCheck, figure, formatCondition, type Project, type Skill } from "../../model";

const CHECKS: Record<AuditCheck, (project: Project) => string> = {
  "hidden-failure": () => "no call reports success while its output shows a failure",
  "repeated-failure": () => "no call fails three times in the same way with nothing changed between",
  "goal-unmet": ({ goal }) => `the session ends with its goal met: ${goal.map(formatCondition).join(", ")}`,
};

function describeSkill({ name, preconditions, idempotent }: Skill, calls: number): string {
  const rules = [
    ...(preconditions.length > 0 ? [`needs ${preconditions.map(formatCondition).join(", ")}`] : []),
    ...(idempotent ? [] : ["runs only once"]),
  ];
  const count = calls === 1 ? "1 call" : `${figure(calls)} calls`;
  return rules.length > 0 ? `${name} ${rules.join(" and ")} (${count})` : `${name} matched ${count}`;
}

/** What an audit looked at, a clause each. `matched` has the number of calls for each skill. */
export function describeChecks(project: Project, matched: ReadonlyMap<string, number>): string[] {
  const skills = [...project.skills.values()].filter(
    ({ name, match, preconditions, idempotent }) =>
      match && (preconditions.length > 0 || !idempotent || match.failsIf !== undefined || matched.get(name)),
  );
  return [
    ...skills.map((skill) => describeSkill(skill, matched.get(skill.name) ?? 0)),
    ...project.audit.map((check) => CHECKS[check](project)),
  ];
}

/** How much of a session the rules spoke of. */
export interface Coverage {
  /** Commands nested in a call count too. */
  calls: number;
  matchedCalls: number;
  /** Exported without their text under other rules, so that these rules cannot be tried on them. */
  textlessCalls: number;
  /** Results whose output was emptied by an export that recorded no digest, as version 0.1 did. */
  emptiedResults: number;
}

export type UncheckedCause = "no-calls" | "no-text" | "no-outputs" | "no-match" | "no-rules";

/** Why an audit without findings would say nothing about the session. Undefined if it would say something. */
export function whyUnchecked(
  project: Project,
  { calls, matchedCalls, textlessCalls, emptiedResults }: Coverage,
): UncheckedCause | undefined {
  if (calls === 0) return "no-calls";
  if (textlessCalls > 0) return "no-text";
  if (matchedCalls === 0) return "no-match";
  if (emptiedResults > 0) return "no-outputs";
  const canBeBroken = ({ match, preconditions, idempotent }: Skill): boolean =>
    match !== undefined && (preconditions.length > 0 || !idempotent);
  return project.audit.length > 0 || [...project.skills.values()].some(canBeBroken) ? undefined : "no-rules";
}

/** Completes "Nothing was checked: …". */
export const UNCHECKED_CAUSES: Record<UncheckedCause, string> = {
  "no-calls": "there are no tool calls",
  "no-text": "the calls were exported without their text, under other rules",
  "no-outputs": "the outputs were removed on export, so a failure that showed only there cannot be found",
  "no-match": "no tool call matches a skill",
  "no-rules": "no skill with a match has a precondition, or runs only once",
};
