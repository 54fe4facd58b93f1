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
