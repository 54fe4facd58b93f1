import { type Answer, outcomeOfExit, READ_FROM_WORDING } from "./transcript";
import { embeddedFields, fieldsOf, integerOf, textOf } from "./values";

const EXIT = /^(?:Exit code:|Process exited with code) (-?\d+)\s*$/m;
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\S+)/m;
const FAILURE = /^(\w+ failed|failed |execution error|aborted)/;
const REFUSAL = /^[^\n]*\b(rejected by user|Rejected\(|reject command)/;
const BLOCKED = /^((Command|Tool call) blocked by \w+ hook|unsupported (custom tool )?call: )/;

/** The lines that Codex itself wrote. The program's output, and the echo of its command, can hold the same phrases. */
function headerOf(output: string): string {
  const start = output.startsWith("Command:") ? Math.max(0, output.search(/^(Chunk ID|Wall time):/m)) : 0;
  const rest = output.slice(start);
  const end = rest.search(/^Output:/m);
  if (end >= 0) return rest.slice(0, end);
  return /^(Chunk ID|Wall time):/.test(rest) ? rest : (rest.split("\n", 1)[0] ?? "");
}

/** `session` names the process, when the reply says that it still runs. */
export function readCodexOutput(recorded: unknown): { answer: Answer; session?: string } {
  const wrapped = embeddedFields(recorded);
  const wrappedCode = integerOf(fieldsOf(wrapped.metadata).exit_code);
  const output = textOf(wrappedCode === undefined ? recorded : wrapped.output);
  if (wrappedCode === undefined && BLOCKED.test(output)) return { answer: { outcome: "refused", output } };
  if (wrapped.isError === true) return { answer: { outcome: "failed", output } };
  const header = headerOf(output);
  const code = wrappedCode ?? integerOf(EXIT.exec(header)?.[1]);
  if (code !== undefined) return { answer: { outcome: outcomeOfExit(code), output, exit_code: code } };
  const session = STILL_RUNNING.exec(header)?.[1];
  if (session !== undefined) return { answer: { outcome: "running", output }, session };
  if (FAILURE.test(output)) return { answer: { outcome: REFUSAL.test(output) ? "refused" : "failed", output } };
  const isRefused = /^(exec command|patch) rejected|^approval policy is/.test(output);
  return {
    answer: isRefused ? { outcome: "refused", output, source: READ_FROM_WORDING } : { outcome: "succeeded", output },
  };
}

/** The outcome in an event that Codex writes when an MCP tool has answered, or could not be reached. */
export function readMcpEnding({ result, error, status }: Record<string, unknown>): Answer {
  const { Ok = result, Err = error } = fieldsOf(result);
  const { content, isError, is_error } = fieldsOf(Ok);
  const output = textOf(Err ? (fieldsOf(Err).message ?? Err) : content);
  if (Err && /^user (rejected|cancelled)/.test(output)) return { outcome: "refused", output };
  return {
    outcome: Err || isError === true || is_error === true || status === "failed" ? "failed" : "succeeded",
    output,
  };
}

/** The outcome in an event that Codex writes when a command or a patch has ended. */
export function readCodexEnding(ending: Record<string, unknown>): Answer {
  const output =
    textOf(ending.aggregated_output) || [ending.stdout, ending.stderr].map(textOf).filter(Boolean).join("\n");
  const code = integerOf(ending.exit_code);
  if (ending.status === "declined") return { outcome: "refused", output };
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  if (ending.status === "failed" || ending.success === false) return { outcome: "failed", output };
  return { outcome: ending.status === "completed" || ending.success === true ? "succeeded" : "unknown", output };
}
