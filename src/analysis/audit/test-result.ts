import type { ExpectedFinding } from "../../formats/audit-test/test-file";
import { plural } from "../../model";

export interface AuditTestResult {
  name: string;
  file: string;
  /** Undefined if the test could not be run. */
  findingCount: number | undefined;
  /** Findings that the test does not list, and listed ones that are no longer given. */
  appeared: ExpectedFinding[];
  went: ExpectedFinding[];
  /** Any other reason to fail, such as a missing log. Each starts with its file and line. */
  problems: string[];
  /** The file with today's findings, if that would make the test pass. */
  updated: string | undefined;
}

export const isPassed = ({ appeared, went, problems }: AuditTestResult): boolean =>
  appeared.length + went.length + problems.length === 0;

/** `event 17, commit, tested (error, precondition-false): …` */
export function describeExpected({ event, skill, rule, code, severity, message }: ExpectedFinding): string {
  const subject = [`event ${event}`, skill, rule].filter(Boolean).join(", ");
  return `${subject} (${severity}, ${code})${message ? `: ${message}` : ""}`;
}

/** `2 findings, as expected`, or `1 finding appeared, 1 finding went`. */
export function describeResult({ findingCount, appeared, went, problems }: AuditTestResult): string {
  if (findingCount === undefined) return "it could not be run";
  const changes = [
    appeared.length > 0 && `${plural(appeared.length, "finding")} appeared`,
    went.length > 0 && `${plural(went.length, "finding")} went`,
    problems.length > 0 && "nothing was checked",
  ].filter(Boolean);
  return changes.join(", ") || `${findingCount === 0 ? "no findings" : plural(findingCount, "finding")}, as expected`;
}
