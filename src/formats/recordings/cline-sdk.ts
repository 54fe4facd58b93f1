import { type Fields, parseJson, valueIfOk } from "../session/json";
import { blocksOf, readBlock } from "./anthropic-blocks";
import type { Dialect } from "./format";
import type { JsonNode } from "./json-node";
import { withCommand } from "./shell";
import type { Answer, Transcript } from "./transcript";
import { embeddedFields, fieldsOf, integerOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const SHELL = "run_commands";
const SUB_AGENT_TOOLS = ["spawn_agent", "team_run_task"];
const REFUSAL =
  /^(User (denied|rejected)|The user denied|Unknown tool: |Tool approval |Tool execution (was cancelled because|is disabled)|Tool (call )?\S+ (was (denied|not approved|blocked|rejected)|is disabled|requires approval))/;
const EXIT = /^Command exited with code (-?\d+)/;
const STILL_RUNNING = /^[^\n]*(command is (starting or )?still running|command may still be running)/i;
const USER_INPUT = /^<user_input\b[^>]*>(.*)<\/user_input>$/s;

/** A call, and those of its commands if it has several. */
interface OpenCall {
  key: string;
  tool: string;
  commandKeys: string[];
  line: number;
}

/** A command is a script, or a program with its `args`. */
function scriptsOf(input: unknown): string[] {
  const { commands = fieldsOf(input).cmd ?? input } = fieldsOf(input);
  return [commands].flat().map((entry) => {
    const { command = entry, args } = fieldsOf(entry);
    return textOf(Array.isArray(args) ? withCommand("shell", { command: [command, ...args] }).command : command);
  });
}

/** A built-in tool reports on each thing that it was asked for, and sets no `is_error` when one fails. */
function reportsOf(content: unknown): Fields[] {
  const value = typeof content === "string" ? valueIfOk(parseJson(content)) : content;
  const reports = [value].flat().map(fieldsOf);
  return reports.every(({ success }) => typeof success === "boolean") ? reports : [];
}

function answerOfReport({ result, error, success }: Fields, tool: string): Answer {
  const output = textOf(result) || textOf(error);
  if (tool === SHELL && STILL_RUNNING.test(output.slice(0, 500))) return { outcome: "running", output };
  if (success) return { outcome: "succeeded", output, exit_code: tool === SHELL ? 0 : undefined };
  return { outcome: "failed", output, exit_code: integerOf(EXIT.exec(textOf(error))?.[1]) };
}

function answerOfCall({ content, is_error }: Fields, answers: readonly Answer[]): Answer {
  if (is_error === true) {
    const output = textOf(embeddedFields(content).error ?? content);
    return { outcome: REFUSAL.test(output) ? "refused" : "failed", output };
  }
  const deciding = answers.find(({ outcome }) => outcome !== "succeeded") ?? answers[0];
  if (deciding === undefined) return { outcome: "succeeded", output: textOf(content) };
  return { ...deciding, output: answers.map(({ output }) => output).join("\n") };
}

class ClineSdkReader {
  readonly #transcript: Transcript;
  readonly #open = new Map<string | undefined, OpenCall>();

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  read({ fields: message, raw }: JsonNode): void {
    const transcript = this.#transcript;
    const role = message.role === "assistant" ? "assistant" : "user";
    transcript.enter({ raw, at: timeOf(message.ts) });
    if (role === "assistant") {
      const { inputTokens, outputTokens } = fieldsOf(message.metrics);
      transcript.modelCall({
        model: wordOf(fieldsOf(message.modelInfo).id),
        context_tokens: tokensOf(inputTokens) || undefined,
        output_tokens: tokensOf(outputTokens),
      });
    }
    for (const block of blocksOf(message.content)) {
      if (block.type === "tool_use") this.#call(block);
      else if (block.type === "tool_result") this.#answer(block);
      else if (block.type === "file") transcript.message(role, `[file ${textOf(block.path)}]`);
      else if (block.type === "text") transcript.message(role, textOf(block.text).replace(USER_INPUT, "$1"));
      else readBlock(transcript, role, block);
    }
  }

  settle(): void {
    for (const { line } of this.#open.values()) this.#transcript.omit("unanswered-call", undefined, line);
  }

  /** The commands of one call run side by side, so they cannot be read as one script. */
  #call({ id, name, input }: Fields): void {
    const transcript = this.#transcript;
    const tool = wordOf(name) ?? "unnamed";
    const scripts = tool === SHELL ? scriptsOf(input) : [];
    const args = scripts.length === 0 ? input : scripts.length === 1 ? { command: scripts[0] } : { commands: scripts };
    const key = transcript.start(tool, args);
    const commandKeys =
      scripts.length > 1 ? scripts.map((command) => transcript.start(tool, { command }, "nested")) : [];
    this.#open.set(wordOf(id), { key, tool, commandKeys, line: transcript.origin.raw.line });
    if (SUB_AGENT_TOOLS.includes(tool)) transcript.omit("separate-sub-agent");
  }

  #answer(block: Fields): void {
    const id = wordOf(block.tool_use_id);
    const { key, tool = "", commandKeys = [] } = this.#open.get(id) ?? {};
    this.#open.delete(id);
    const answers = reportsOf(block.content).map((report) => answerOfReport(report, tool));
    const whole = answerOfCall(block, answers);
    // Cline joins commands that are the pieces of one here-document, and the reports then no longer line up.
    const unpaired: Answer = whole.outcome === "refused" ? whole : { outcome: "unknown", output: "" };
    for (const [index, commandKey] of commandKeys.entries())
      this.#transcript.finish(commandKey, (answers.length === commandKeys.length && answers[index]) || unpaired);
    this.#transcript.finish(key, whole);
  }
}

/** What Cline's SDK saves, for its CLI and its newer extension. */
export const CLINE_SDK: Dialect = {
  name: "cline",
  label: "Cline",
  recognises: (record) => ["updated_at", "agent", "sessionId", "messages"].every((field) => record.has(field)),
  marks: ({ modelInfo, updated_at, agent, sessionId }) =>
    [updated_at, agent, sessionId].every(wordOf) ||
    [fieldsOf(modelInfo).id, fieldsOf(modelInfo).provider].every(wordOf),
  read(transcript, messages) {
    const reader = new ClineSdkReader(transcript);
    // The first event decides whether there is a clock, and a prompt may have no time of its own.
    const [first] = messages;
    if (first) transcript.enter({ raw: first.raw, at: timeOf(messages.find(({ fields }) => fields.ts)?.fields.ts) });
    for (const message of messages) reader.read(message);
    reader.settle();
  },
};
