import { type Diagnostic, figure } from "../../model";
import { excerpt } from "../syntax/text";

const MAX_NAMES = 8;

/** Each kind is reported once a file, with a count, at the line where it was first met. */
const KINDS = {
  "bad-line": ["warning", "lines skipped because they are not JSON records"],
  "unfinished-line": ["warning", "last line skipped because it is cut short"],
  encoding: ["warning", "files with bytes that are not valid text"],
  "unknown-record": ["warning", "records skipped because their type is not known"],
  "unknown-source": ["warning", "steps skipped because their source is not system, user or agent"],
  "missing-sub-agent": ["warning", "sub-agents whose own calls are not in the files given"],
  "unrecorded-commands": ["warning", "scripts whose commands the recording does not list"],
  "unrecorded-arguments": ["warning", "calls whose arguments the recording leaves out"],
  "unread-call": ["warning", "records skipped that seem to be calls, of a type that is not known"],
  "unproven-call": ["warning", "calls skipped because the trace shows only that the model asked for them"],
  continued: ["warning", "further files in which the run continues"],
  "separate-sub-agent": ["warning", "sub-agents whose calls are recorded in sessions of their own"],
  "other-spans": ["info", "spans skipped because they are no model call or tool call, or repeat one"],
  forked: ["info", "parent sessions whose history may be repeated at the start"],
  "copied-history": ["info", "records skipped because they repeat an earlier run"],
  bookkeeping: ["info", "records skipped because they are bookkeeping or repeat others"],
  reasoning: ["info", "blocks of the model's reasoning skipped"],
  "unlinked-result": ["info", "results that belong to no known call"],
  "unanswered-call": ["info", "calls that never got a result"],
} as const;

export type Omission = keyof typeof KINDS;

/** The kinds that can hide a call from the rules. */
const HIDE_CALLS: readonly string[] = [
  "bad-line",
  "missing-sub-agent",
  "continued",
  "unrecorded-commands",
  "unrecorded-arguments",
  "unread-call",
  "unproven-call",
] satisfies Omission[];
/** What an event log's reader calls a line that it skips. */
const BAD_LOG_LINE = "bad-event";
const CALL_TYPE = /(call|tool_?use|tool_?result)s?$/i;

/** Whether a recording with this diagnostic was only partly read, so that having no findings proves little. */
export const hidesCalls = ({ code }: Diagnostic): boolean => HIDE_CALLS.includes(code) || code === BAD_LOG_LINE;

const FIXES: Partial<Record<Omission, string>> = {
  "unrecorded-arguments":
    "Record them too. In Claude Code's traces, OTEL_LOG_TOOL_DETAILS=1 does so, and in the AI SDK's, recordOutputs.",
  "missing-sub-agent":
    "Open the sub-agents' files too. Claude Code keeps them in SESSION/subagents/, and Gemini CLI in chats/SESSION/. In opencode, export each by its id.",
};

/** What a file holds that its events do not show. */
export class Omissions {
  readonly #file: string;
  readonly #seen = new Map<Omission, { line: number; count: number; names: Set<string> }>();

  constructor(file: string) {
    this.#file = file;
  }

  add(met: Omission, line: number, name?: string): void {
    const kind = met === "unknown-record" && CALL_TYPE.test(name ?? "") ? "unread-call" : met;
    const seen = this.#seen.get(kind) ?? { line, count: 0, names: new Set<string>() };
    this.#seen.set(kind, seen);
    seen.count++;
    if (name !== undefined && seen.names.size <= MAX_NAMES) {
      seen.names.add(seen.names.size < MAX_NAMES || seen.names.has(excerpt(name)) ? excerpt(name) : "…");
    }
  }

  diagnostics(): Diagnostic[] {
    return [...this.#seen].map(([code, { line, count, names }]) => {
      const [severity, what] = KINDS[code];
      const fix = FIXES[code];
      const message = `${what}: ${figure(count)}${names.size > 0 ? ` (${[...names].join(", ")})` : ""}`;
      return { severity, code, file: this.#file, line, message, ...(fix && { fix }) };
    });
  }
}
