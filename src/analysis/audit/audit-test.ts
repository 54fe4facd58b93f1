import { readSession, roleOf, testLogPathOf, testNameOf } from "../../formats";
import {
  type AuditTest,
  type ExpectedFinding,
  readAuditTest,
  updateAuditTest,
} from "../../formats/audit-test/test-file";
import { byCodePoint, isStopwatchTime, type Project, type ProjectFile, type WorldEvent } from "../../model";
import { Fold } from "../../session";
import { loadShellFor, loadStatechartsFor, readsTool } from "../../world";
import { readsMessagesOf } from "../../world/redaction/test-log";
import { Auditor } from "./auditor";
import { UNCHECKED_CAUSES, type UncheckedCause, whyUnchecked } from "./checks";
import { withOccurrences } from "./finding";
import type { AuditTestResult } from "./test-result";

/** All of a log's findings in its order, occurrences included, so that grouping them differently fails no test. */
export async function findingsIn(
  project: Project,
  events: readonly WorldEvent[],
): Promise<{ findings: ExpectedFinding[]; unchecked: UncheckedCause | undefined }> {
  await Promise.all([loadStatechartsFor(project), loadShellFor(events)]);
  const auditor = new Fold(project, new Auditor(project, !isStopwatchTime(events[0]?.at ?? 0))).read(events).projection;
  const findings = auditor
    .findings()
    .flatMap(withOccurrences)
    .map(({ seq: event, code, severity, skill, rule, message }) => ({ event, code, severity, skill, rule, message }));
  return { findings: findings.sort((a, b) => a.event - b.event), unchecked: whyUnchecked(project, auditor.coverage) };
}

/** Those of `findings` that have no counterpart of their own among `others`. */
export function missingFrom(
  others: readonly ExpectedFinding[],
  findings: readonly ExpectedFinding[],
): ExpectedFinding[] {
  const keyOf = ({ event, code, severity, skill, rule }: ExpectedFinding): string =>
    JSON.stringify([event, code, severity, skill, rule]);
  const spare = new Map<string, number>();
  for (const key of others.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return findings.filter((finding) => {
    const left = spare.get(keyOf(finding)) ?? 0;
    spare.set(keyOf(finding), left - 1);
    return left <= 0;
  });
}

/** What the rules now read and the log does not hold, so that any verdict on it would be made up. */
const unreadable = (project: Project, { leftOut }: AuditTest): string[] => [
  ...leftOut.tools.filter((tool) => readsTool(project, tool)).map((tool) => `calls of ${tool}`),
  ...leftOut.messages.filter((role) => readsMessagesOf(project, role)).map((role) => `the ${role}'s messages`),
];

async function run(
  file: ProjectFile,
  log: ProjectFile | undefined,
  rules: Record<AuditTest["rules"], () => Project>,
): Promise<AuditTestResult> {
  const { path } = file;
  const result = { name: testNameOf(path), file: path, findingCount: undefined, appeared: [], went: [] };
  const failed = (...problems: string[]): AuditTestResult => ({ ...result, problems, updated: undefined });
  const { test, diagnostics } = readAuditTest(file);
  // A misspelt field would change what is expected, so even a warning fails the test.
  const slips = diagnostics.filter(({ severity, code }) => severity === "error" || code === "unknown-field");
  if (!test || slips.length > 0)
    return failed(...slips.map(({ line, message, fix }) => `${path}:${line}: ${message}${fix ? `. ${fix}` : ""}`));
  if (!log) return failed(`${path}:1: its event log, ${testLogPathOf(path)}, is missing`);
  const read = readSession(log);
  if (!read.ok) return failed(`${log.path}:1: ${read.problem}`);
  const damage = read.value.diagnostics.find(({ severity }) => severity !== "info");
  if (damage) return failed(`${log.path}:${damage.line}: ${damage.message}`);
  const project = rules[test.rules]();
  const lacking = unreadable(project, test);
  if (lacking.length > 0)
    return failed(
      `${path}:1: the rules now read ${lacking.join(" and ")}, whose text the log leaves out. Keep the recording as a test again`,
    );
  const { findings, unchecked } = await findingsIn(project, read.value.events);
  const [appeared, went] = [missingFrom(test.findings, findings), missingFrom(findings, test.findings)];
  return {
    ...result,
    findingCount: findings.length,
    appeared,
    went,
    problems: unchecked ? [`${path}:1: nothing was checked: ${UNCHECKED_CAUSES[unchecked]}`] : [],
    updated:
      !unchecked && appeared.length + went.length > 0 ? updateAuditTest(file, test, { appeared, went }) : undefined,
  };
}

/** Runs the tests among a project's files, or those whose name holds `only`. */
export async function runAuditTests(
  files: readonly ProjectFile[],
  rules: Record<AuditTest["rules"], () => Project>,
  only = "",
): Promise<AuditTestResult[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const tests = files.filter(({ path }) => roleOf(path) === "test" && testNameOf(path).includes(only));
  const results: AuditTestResult[] = [];
  for (const file of tests.sort((a, b) => byCodePoint(a.path, b.path)))
    results.push(await run(file, byPath.get(testLogPathOf(file.path)), rules));
  return results;
}
