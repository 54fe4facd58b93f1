import {
  type Auditor,
  describeChecks,
  emptyFigures,
  type Finding,
  quoteCall,
  type RuleFigures,
  type SkillWorking,
  type UncheckedCause,
  whyUnchecked,
  withOccurrences,
} from "../../analysis";
import { hidesCalls } from "../../formats";
import type { CallPattern, Project, ToolCallEvent } from "../../model";
import { SavedFold } from "../../session";
import * as store from "../../store";
import { callMatcher, hasMatch, loadShellFor } from "../../world";
import type { SessionHost } from "./session-host";

export interface AuditReport {
  /** Worst first, each followed by its occurrences, and no more than a page can list. */
  findings: Finding[];
  /** Without occurrences. */
  findingCount: number;
  /** What was looked at, a clause each. Empty when no skill has a `match` or was loaded. */
  checks: string[];
  /** How each rule fared. */
  rules: RuleFigures[];
  callCount: number;
  matchedCallCount: number;
  /** Set when having no findings would say nothing. */
  unchecked: UncheckedCause | undefined;
}

export interface MatchCount {
  matched: number;
  /** All the session's calls of the pattern's tools. */
  calls: number;
  /** The first few different ones that match. */
  examples: string[];
}

const EVENTS_PER_SLICE = 10_000;
const MOST_FINDINGS = 5000;
const MOST_EXAMPLES = 4;
const MOST_KEPT_CHARACTERS = 8_000_000;

/** Set if the session's recording held calls that could not be read. */
async function whyNotWhole(
  database: store.Database,
  recordingId: string | undefined,
): Promise<UncheckedCause | undefined> {
  const recording = recordingId === undefined ? undefined : await database.recordings.get(recordingId);
  return recording?.diagnostics.some(hidesCalls) ? "partly-read" : undefined;
}

/** For a session of which no skill can speak, so that the auditor's code need not be fetched. */
const withNothingToAudit = (project: Project, callCount: number): AuditReport => ({
  findings: [],
  findingCount: 0,
  checks: [],
  rules: emptyFigures(project),
  callCount,
  matchedCallCount: 0,
  unchecked: callCount === 0 ? "no-calls" : "no-match",
});

/** Audits the open session, and tries patterns on its calls. */
export class AuditHost {
  readonly #database: store.Database;
  readonly #sessions: SessionHost;
  /** Held weakly, so that a closed session's audit can go. */
  readonly #audits = new WeakMap<object, SavedFold<Auditor>>();
  /** Kept while they are small, so that each keystroke in a pattern need not read the log again. */
  #keptCalls: { name: string; calls: ToolCallEvent[] } | undefined;
  #countsAsked = 0;

  constructor(database: store.Database, sessions: SessionHost) {
    this.#database = database;
    this.#sessions = sessions;
  }

  /** Reads each event once, in slices so that seeking goes on. Undefined once the session or project has changed, and while it catches up. */
  async report(): Promise<AuditReport | undefined> {
    if (this.#sessions.isCatchingUp) return undefined;
    const { session, row } = this.#sessions.opened;
    const { project, index } = session;
    if (!hasMatch(project) && (project.skills.size === 0 || index.callCount === 0))
      return withNothingToAudit(project, index.callCount);
    const { Auditor } = await import("../../analysis/audit/auditor");
    const ifChecked = await whyNotWhole(this.#database, row.recordingId);
    if (this.#sessions.opened.session !== session) return undefined;
    const isTimed = !row.isUntimed;
    const fold =
      this.#audits.get(index) ??
      new SavedFold(session, isTimed ? "audit" : "untimed audit", () => new Auditor(project, isTimed));
    this.#audits.set(index, fold);
    while (fold.position < index.length) {
      await fold.readOn(EVENTS_PER_SLICE);
      if (fold.position < index.length) await new Promise((resume) => setTimeout(resume));
      if (this.#sessions.opened.session !== session) return undefined;
    }
    const [auditor, { callCount }] = [await fold.ask((projection) => projection), index];
    const findings = auditor.listedFindings();
    const checks =
      hasMatch(project) || auditor.coverage.matchedCalls > 0 ? describeChecks(project, auditor.matched) : [];
    const { matchedCalls } = auditor.coverage;
    return {
      findings: findings.slice(0, MOST_FINDINGS).flatMap(withOccurrences),
      findingCount: findings.length,
      checks,
      rules: auditor.figures(),
      callCount,
      matchedCallCount: matchedCalls,
      unchecked: whyUnchecked(project, { ...auditor.coverage, calls: callCount }) ?? ifChecked,
    };
  }

  async working(seq: number): Promise<SkillWorking[]> {
    const { session } = this.#sessions.opened;
    return (await import("../../analysis/audit/working")).workingAt(session, seq);
  }

  async *#callsOf(tools: readonly string[]): AsyncGenerator<ToolCallEvent[]> {
    const { id, length } = this.#sessions.opened.row;
    const name = JSON.stringify([id, length, tools]);
    if (this.#keptCalls?.name === name) return yield this.#keptCalls.calls;
    const batches: ToolCallEvent[][] = [];
    let size = 0;
    for await (const calls of store.readCalls(this.#database, id, tools)) {
      if (size < MOST_KEPT_CHARACTERS) size += JSON.stringify(calls).length;
      if (size < MOST_KEPT_CHARACTERS) batches.push(calls);
      yield calls;
    }
    if (size < MOST_KEPT_CHARACTERS) this.#keptCalls = { name, calls: batches.flat() };
  }

  /** Tries a valid pattern on the stored calls, whose texts are whole. Undefined once another has been asked for. */
  async countMatches(pattern: CallPattern): Promise<MatchCount | undefined> {
    const turn = ++this.#countsAsked;
    const matcher = callMatcher(pattern);
    const examples = new Set<string>();
    const count = { matched: 0, calls: 0 };
    for await (const calls of this.#callsOf(pattern.tools)) {
      await loadShellFor(calls);
      if (turn !== this.#countsAsked) return undefined;
      const matching = calls.filter((call) => matcher(call).length > 0);
      for (const call of matching) if (examples.size < MOST_EXAMPLES) examples.add(quoteCall(call));
      count.matched += matching.length;
      count.calls += calls.length;
    }
    return { ...count, examples: [...examples] };
  }
}
