import type { Fields } from "../session/json";
import { type Answer, outcomeOfExit } from "./transcript";
import { fieldsOf, integerOf, textOf } from "./values";

export const GEMINI_SHELL = "run_shell_command";

const WRAPPED = /^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s;
/** Older versions begin by repeating the command. */
const HEADER = /^(?:Command: .*?\nDirectory: [^\n]*\n)?(?:Output|Stdout): /s;
const TRAILER_LINE = /^(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;
const INTERRUPTED =
  /^[^\n]*(cancelled by user before it could complete|User cancelled (tool execution|sandbox expansion))/;
const REFUSAL =
  /^(Tool execution (denied|blocked|for )|Tool "[^"]*" not found|params\b|Error: Invalid parameters provided|Command (rejected|injection detected|substitution|was cancelled by user before it could start)|Command.{0,200} is (blocked|not allowed))/;

/** What the tool wrote below the program's output. Each name comes once, so the same words further up are the program's. */
function trailerOf(output: string): Map<string, string> {
  const trailer = new Map<string, string>();
  for (const line of output.slice(-2000).trimEnd().split("\n").reverse()) {
    const [, name, value = ""] = TRAILER_LINE.exec(line) ?? [];
    if (name === undefined || trailer.has(name)) break;
    trailer.set(name, value);
  }
  return new Map([...trailer].filter(([, value]) => value !== "(none)"));
}

/** A command that failed still has the status `success`, and newer versions write no exit code of 0. */
function answerOfShell(text: string): Answer {
  const output = text.replace(HEADER, "");
  if (/^Command (moved to|is running in) background/.test(text)) return { outcome: "running", output };
  if (text.startsWith("Command was automatically cancelled")) return { outcome: "failed", output };
  if (REFUSAL.test(text)) return { outcome: "refused", output };
  const trailer = trailerOf(output);
  const code = integerOf(trailer.get("Exit Code"));
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  if (trailer.has("Signal")) return { outcome: "failed", output };
  return { outcome: "succeeded", output, exit_code: output === text ? undefined : 0 };
}

function responseOf({ id, result, resultDisplay }: Fields): { text: string; isError: boolean } {
  // The result may hold the responses to every call of its turn.
  const responses = [result].flat().flatMap((part) => fieldsOf(part).functionResponse ?? []);
  const own = responses.find((response) => fieldsOf(response).id === id) ?? responses[0];
  if (own === undefined) return { text: textOf(result ?? resultDisplay), isError: false };
  const response = fieldsOf(fieldsOf(own).response);
  const text = textOf(response.output ?? response.error ?? response);
  return { text: WRAPPED.exec(text)?.[1] ?? text, isError: response.error !== undefined };
}

/** Undefined while the call has not ended. */
export function answerOfGeminiCall(call: Fields): Answer | undefined {
  const status = call.status ?? (call.result ? "success" : undefined);
  if (status !== "success" && status !== "error" && status !== "cancelled") return undefined;
  const { text: output, isError } = responseOf(call);
  if (INTERRUPTED.test(output)) return { outcome: "unknown", output };
  if (status === "cancelled") return { outcome: "refused", output };
  const answer: Answer = call.name === GEMINI_SHELL ? answerOfShell(output) : { outcome: "succeeded", output };
  if (answer.outcome === "failed" || (status === "success" && !isError)) return answer;
  return { outcome: REFUSAL.test(output) ? "refused" : "failed", output };
}
