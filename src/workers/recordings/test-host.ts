import { UNCHECKED_CAUSES } from "../../analysis";
import { findingsIn, missingFrom, runAuditTests } from "../../analysis/audit/audit-test";
import type { AuditTestResult } from "../../analysis/audit/test-result";
import { isRuleError, readProject, readSession, writeEventLog } from "../../formats";
import { type LeftOut, writeAuditTest } from "../../formats/audit-test/test-file";
import { formatBytes, LIMITS, type ProjectFile, type WorldEvent } from "../../model";
import { maskerOf } from "../../world/redaction/secrets";
import { testLogOf } from "../../world/redaction/test-log";
import type { LogReader } from "./log-reader";

/** A test's two files, and what the user should know before they are written. */
export interface DraftTest {
  /** From the session's name, fit for a file. */
  name: string;
  test: string;
  log: Uint8Array;
  eventCount: number;
  findingCount: number;
  /** Findings that the session has and the test's log does not give, or the reverse. */
  differingCount: number;
  leftOut: LeftOut;
  secretCount: number;
}

const LONGEST_NAME = 48;

const slugOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\.(jsonl?|ndjson|traj)\b/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, LONGEST_NAME)
    .replace(/^-|-$/g, "") || "recording";

/** Makes tests of recordings, and runs the project's. */
export class TestHost {
  readonly #reader: LogReader;

  constructor(reader: LogReader) {
    this.#reader = reader;
  }

  /** With `builtInRules`, the test is of those. Rejects, with the cause, if it could never fail or be stored. */
  async draft(sessionId: string, keepsAllText: boolean, builtInRules: ProjectFile[] | undefined): Promise<DraftTest> {
    const logs = await this.#reader.open();
    const session = logs.sessions.find(({ id }) => id === sessionId);
    if (!session) throw new Error("The session has no events, or has been deleted.");
    const project = builtInRules ? readProject(builtInRules) : logs.project;
    const error = project.diagnostics.find(isRuleError);
    if (error)
      throw new Error(`A rule may be missing until the error in ${error.file}, line ${error.line}, is mended.`);
    const chunks: (readonly WorldEvent[])[] = [];
    for await (const events of logs.read(session)) chunks.push(events);
    const whole = chunks.flat();
    if (whole.some((event) => event.type === "tool_call" && event.call_digest?.textless))
      throw new Error("It was shared without its text, so a changed rule could not be tried on it.");
    const original = await findingsIn(project, whole);
    if (original.unchecked)
      throw new Error(`Nothing was checked: ${UNCHECKED_CAUSES[original.unchecked]}. Write a rule for it first.`);
    const { events, leftOut, secrets } = testLogOf(project, whole, keepsAllText);
    const log = new TextEncoder().encode(writeEventLog(events));
    if (log.length > LIMITS.projectFileBytes)
      throw new Error(`Its log would be over the limit of ${formatBytes(LIMITS.projectFileBytes)} for a project file.`);
    // From the very bytes that the test will read.
    const read = readSession({ path: "", bytes: log });
    if (!read.ok) throw new Error(`Its log could not be read back: ${read.problem}.`);
    const { findings, unchecked } = await findingsIn(project, read.value.events);
    if (unchecked)
      throw new Error(`With its secrets masked, nothing would be checked: ${UNCHECKED_CAUSES[unchecked]}.`);
    return {
      name: slugOf(maskerOf(project, [session.name])(session.name)),
      test: writeAuditTest({ rules: builtInRules ? "built-in" : "own", leftOut, findings }),
      log,
      eventCount: events.length,
      findingCount: findings.length,
      differingCount: missingFrom(findings, original.findings).length + missingFrom(original.findings, findings).length,
      leftOut,
      secretCount: secrets.length,
    };
  }

  /** `files` are the tests and their logs. */
  async run(files: ProjectFile[], builtInRules: ProjectFile[]): Promise<AuditTestResult[]> {
    const { project } = await this.#reader.open();
    return runAuditTests(files, { own: () => project, "built-in": () => readProject(builtInRules) });
  }
}
