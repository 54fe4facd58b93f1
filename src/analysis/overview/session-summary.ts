import type { Project } from "../../model";
import type { Auditor } from "../audit/auditor";
import { type UncheckedCause, whyUnchecked } from "../audit/checks";
import { type Finding, withOccurrences } from "../audit/finding";

/** How one rule fared in one session, in calls or messages. */
export interface RuleTally {
  checked: number;
  broken: number;
  unknown: number;
  /** The first finding that broke it, or else the first that could not be judged. */
  first: Pick<Finding, "seq" | "severity" | "message"> | undefined;
}

/** What an overview keeps of one session's audit. */
export interface SessionSummary {
  calls: number;
  /** Without occurrences. */
  findings: number;
  worst: Pick<Finding, "seq" | "severity"> | undefined;
  /** Set when having no findings would say nothing. */
  unchecked: UncheckedCause | undefined;
  /** By `ruleKeyOf`. A rule that was never checked is left out. */
  rules: Map<string, RuleTally>;
}

/** A skill's condition, or one of the checks that are about no condition, such as `hidden-failure`. */
export interface RuleId {
  check?: Finding["code"];
  skill?: string | undefined;
  rule?: string | undefined;
}

export const ruleKeyOf = ({ check, skill, rule }: RuleId): string => check ?? JSON.stringify([skill, rule]);

const isAboutCondition = ({ code }: Finding): boolean => /^(pre|post)condition-/.test(code);
const isUnknown = ({ code }: Finding): boolean => code.endsWith("-unknown");

const ruleKeyOfFinding = (finding: Finding): string =>
  ruleKeyOf(isAboutCondition(finding) ? finding : { check: finding.code });

/** `ifChecked` says what is missing from the session's file, if anything. */
export function summaryOf(project: Project, auditor: Auditor, ifChecked?: UncheckedCause): SessionSummary {
  const findings = auditor.listedFindings();
  const rules = new Map<string, RuleTally>();
  for (const { checked, broken, unknown, ...id } of auditor.figures()) {
    if (checked + broken + unknown > 0) rules.set(ruleKeyOf(id), { checked, broken, unknown, first: undefined });
  }
  const brokenFirst = findings
    .flatMap(withOccurrences)
    .sort((a, b) => Number(isUnknown(a)) - Number(isUnknown(b)) || a.seq - b.seq);
  for (const finding of brokenFirst) {
    const { seq, severity, message } = finding;
    const key = ruleKeyOfFinding(finding);
    const tally = rules.get(key) ?? { checked: 0, broken: 0, unknown: 0, first: undefined };
    tally.first ??= { seq, severity, message };
    if (!isAboutCondition(finding)) tally.broken++;
    rules.set(key, tally);
  }
  const [worst] = findings;
  return {
    calls: auditor.coverage.calls,
    findings: findings.length,
    worst: worst && { seq: worst.seq, severity: worst.severity },
    unchecked: whyUnchecked(project, auditor.coverage) ?? ifChecked,
    rules,
  };
}
