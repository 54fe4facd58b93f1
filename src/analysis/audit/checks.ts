import { type AuditCheck, labelOf, type Project, plural, type Skill } from "../../model";

const CHECKS: Record<AuditCheck, (project: Project) => string> = {
  "hidden-failure": () => "no call reports success while its output shows a failure that is never mended",
  "repeated-failure": () => "no call fails three times in the same way with nothing changed between",
  "repeated-refusal": () => "no call is refused three times with nothing changed between",
  "goal-unmet": ({ goal }) => `the session ends with its goal met: ${goal.map(labelOf).join(", ")}`,
};

/** What a check that is about no condition looks for. */
export const describeCheck = (project: Project, code: string): string =>
  code in CHECKS ? CHECKS[code as AuditCheck](project) : "a skill that runs only once is not called again";

/** Whether a call or a message that it stands for can give a finding. */
export const canBeBroken = ({ preconditions, ensures, idempotent, statesIdempotent }: Skill): boolean =>
  preconditions.length + ensures.length > 0 || (!idempotent && statesIdempotent);

function describeSkill(skill: Skill, calls: number): string {
  const { name, preconditions, ensures, idempotent, statesIdempotent, match } = skill;
  const rules = [
    ...(preconditions.length > 0 ? [`needs ${preconditions.map(labelOf).join(", ")}`] : []),
    ...(ensures.length > 0 ? [`ensures ${ensures.map(labelOf).join(", ")}`] : []),
    ...(!idempotent && statesIdempotent ? ["runs only once"] : []),
  ];
  const count = plural(calls, match?.message ? "message" : "call");
  return rules.length > 0 ? `${name} ${rules.join(" and ")} (${count})` : `${name} matched ${count}`;
}

/** What an audit looked at, a clause each. `matched` has the number of calls for each skill. */
export function describeChecks(project: Project, matched: ReadonlyMap<string, number>): string[] {
  const skills = [...project.skills.values()].filter(
    (skill) => matched.get(skill.name) || (skill.match && (canBeBroken(skill) || skill.match.failsIf !== undefined)),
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
  matchedMessages: number;
  /** How often a call or a message was held against a rule. */
  checks: number;
  /** Calls and messages exported without their text under other rules, so that these rules cannot be tried on them. */
  textlessCalls: number;
  /** Results and messages whose text was emptied by an export that recorded no digest, as version 0.1 did. */
  emptiedResults: number;
}

export type UncheckedCause = "no-calls" | "no-text" | "no-outputs" | "no-match" | "no-rules" | "partly-read";

/** Why an audit without findings would say nothing about the session. Undefined if it would say something. */
export function whyUnchecked(
  project: Project,
  { calls, matchedCalls, matchedMessages, checks, textlessCalls, emptiedResults }: Coverage,
): UncheckedCause | undefined {
  // Rules for another kind of agent may still hear the user, which checks nothing.
  const hasMatched = matchedCalls + checks > 0 || (matchedMessages > 0 && project.audit.includes("goal-unmet"));
  if (textlessCalls > 0 || (emptiedResults > 0 && !hasMatched)) return "no-text";
  if (!hasMatched) return calls === 0 ? "no-calls" : "no-match";
  if (emptiedResults > 0) return "no-outputs";
  return checks > 0 || project.audit.length > 0 ? undefined : "no-rules";
}

/** Whether what could be checked still was. */
export const isPartlyChecked = (cause: UncheckedCause): boolean => cause === "no-outputs" || cause === "partly-read";

/** Completes "Nothing was checked: …". */
export const UNCHECKED_CAUSES: Record<UncheckedCause, string> = {
  "no-calls": "there are no tool calls",
  "no-text": "the calls were exported without their text, under other rules",
  "no-outputs": "the outputs were removed on export, so a failure that showed only there cannot be found",
  "partly-read": "the recording was only partly read, so calls or their arguments may be missing",
  "no-match": "no tool call matches a skill",
  "no-rules": "no skill that matched has a precondition, ensures anything, or runs only once",
};
