import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runAuditTests } from "../analysis/audit/audit-test";
import { type AuditTestResult, describeExpected, describeResult, isPassed } from "../analysis/audit/test-result";
import { roleOf, testLogPathOf } from "../formats";
import type { Project, ProjectFile } from "../model";
import { InputError, systemCause } from "../node/input-error";
import { builtInRules } from "./built-in-rules";
import type { TestCase } from "./junit";
import { writeReport } from "./report-file";

/** One recording that was kept as a test, as each kind of report tells it. */
interface RecordingTrial {
  isPassed: boolean;
  lines: string[];
  json: object;
  junit: TestCase;
}

/** A project is loaded without its logs, which only a test needs. */
function withLog(folder: string, file: ProjectFile): ProjectFile {
  if (roleOf(file.path) !== "test-log") return file;
  try {
    return { path: file.path, bytes: readFileSync(join(folder, file.path)) };
  } catch (error) {
    throw new InputError(`cannot read ${file.path}: ${systemCause(error)}`);
  }
}

function trialOf(result: AuditTestResult, isUpdated: boolean): RecordingTrial {
  const { name, file, findingCount, appeared, went, problems } = result;
  const details = [
    ...problems,
    ...appeared.map((each) => `${testLogPathOf(file)}:${each.event}: appeared: ${describeExpected(each)}`),
    ...went.map((each) => `${file}:${each.line}: went: ${describeExpected(each)}`),
  ];
  const passed = isUpdated || isPassed(result);
  const kind = findingCount === undefined ? "error" : "failure";
  const asJson = ({ event, code, severity, skill, rule, message }: (typeof went)[number]): object => ({
    event,
    code,
    severity,
    skill: skill ?? null,
    rule: rule ?? null,
    message: message ?? null,
  });
  return {
    isPassed: passed,
    lines: [
      `${isUpdated ? "UPDATED" : passed ? "PASS" : "FAIL"} ${name}: ${describeResult(result)}`,
      ...details.map((line) => `     ${line}`),
    ],
    json: { name, file, passed, updated: isUpdated, appeared: appeared.map(asJson), went: went.map(asJson), problems },
    junit: {
      name,
      file,
      seconds: 0,
      ...(!passed && { problem: { kind, message: describeResult(result), text: details.join("\n") } }),
    },
  };
}

/** With `update`, a test whose findings have changed is rewritten, and passes. */
export async function testRecordings(
  folder: string,
  project: Project,
  files: readonly ProjectFile[],
  { only, update = false }: { only?: string | undefined; update?: boolean },
): Promise<RecordingTrial[]> {
  const rules = { own: () => project, "built-in": builtInRules };
  const results = await runAuditTests(
    files.map((file) => withLog(folder, file)),
    rules,
    only,
  );
  return results.map((result) => {
    const updated = update ? result.updated : undefined;
    if (updated !== undefined) writeReport(join(folder, result.file), updated);
    return trialOf(result, updated !== undefined);
  });
}
