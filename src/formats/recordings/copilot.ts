import type { RawSpan } from "../../model";
import type { Fields } from "../session/json";
import type { LineFormat, RecordReader } from "./format";
import { type Answer, outcomeOfExit, type Transcript } from "./transcript";
import { fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

/** There are well over a hundred types, so those that say nothing of what ran are known by their family. */
const BOOKKEEPING =
  /^(abort$|tool\.execution_p|(session|assistant|subagent|permission|hook|skill|model|command|user_input|elicitation|external_tool|exit_plan_mode|tool_search|mcp|workflow)\.)/;
const TELLING_TYPES = /^(session\.(start|resume)|(user|assistant)\.message|tool\.execution_(start|complete))$/;
const SHELL_TOOL = /^((read|write)_)?(bash|powershell)$|^local_shell$/;
const EXIT = /^<(?:exited|(?:command with )?(?:shellId|id): \S+ (?:completed|exited)) with exit code (-?\d+)>$/;
const STILL_RUNNING = /^<command (?:with \w+: (\S+) is still running|started in [\w ]*background with \w+: ([^\s>]+))/;
const REFUSAL = /^(The user rejected|Permission denied and could not|Denied by|Tool '[^']*' does not exist)/;
const MAX_GATHERED_CHARACTERS = 1 << 23;

/** `success` is true for a command that failed: its exit code is in a field, or on the output's last line. */
function answerOf(data: Fields, isShell: boolean): { answer: Answer; shell?: string } {
  const [result, error] = [fieldsOf(data.result), fieldsOf(data.error)];
  const output = textOf(result.content ?? error.message ?? data.error ?? data.result);
  const lastLine = isShell ? (output.slice(-1000).trimEnd().split("\n").at(-1) ?? "") : "";
  const exit = listOf(result.contents).find((part) => fieldsOf(part).exitCode !== undefined);
  const code = integerOf(fieldsOf(data.shellExecution ?? exit).exitCode ?? EXIT.exec(lastLine)?.[1]);
  if (code !== undefined) return { answer: { outcome: outcomeOfExit(code), output, exit_code: code } };
  if (data.success === false) {
    const isRefused = error.code === "rejected" || error.code === "denied" || REFUSAL.test(output);
    return { answer: { outcome: isRefused ? "refused" : "failed", output } };
  }
  const running = STILL_RUNNING.exec(lastLine);
  if (running) return { answer: { outcome: "running", output }, shell: running[1] ?? running[2] };
  return { answer: { outcome: isShell ? "unknown" : "succeeded", output } };
}

class CopilotReader implements RecordReader {
  readonly #transcript: Transcript;
  readonly #agentNames = new Map<string | undefined, string>();
  /** By the call's id. `polled` is the shell that the call asks after. */
  readonly #unanswered = new Map<string | undefined, { tool: string; polled: string | undefined }>();
  /** Slow commands, by their shell, with what they have printed so far. */
  readonly #running = new Map<string | undefined, { key: string; gathered: string }>();
  #model: string | undefined;
  /** Only an SDK's log has this. It comes just before its message. */
  #usage: Fields = {};

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  read(record: Fields, raw: RawSpan): void {
    const transcript = this.#transcript;
    const type = wordOf(record.type) ?? "no type";
    const data = fieldsOf(record.data);
    const id = wordOf(data.parentToolCallId ?? record.agentId);
    const agent = this.#agentNames.get(id) ?? id;
    transcript.enter({ raw, at: timeOf(record.timestamp), agent });
    if (type === "assistant.message") this.#readReply(data);
    else if (type === "tool.execution_start") this.#call(data.toolCallId, data.toolName, data.arguments);
    else if (type === "tool.user_requested") this.#call(data.toolCallId, data.toolName, data.arguments, "user");
    else if (type === "tool.execution_complete") this.#readResult(data);
    else if (type === "user.message") {
      const isInjected =
        agent !== undefined || data.isAutopilotContinuation || /^(skill|system)/.test(textOf(data.source));
      transcript.message(isInjected ? "system" : "user", textOf(data.content));
    } else if (type === "system.message" || type === "system.notification") this.#readNotice(data);
    else if (type === "session.compaction_complete" && data.success !== false) {
      transcript.compaction(tokensOf(data.preCompactionTokens));
      transcript.message("system", textOf(data.summaryContent));
    } else this.#note(type, data, wordOf(record.agentId));
  }

  #note(type: string, data: Fields, agentId: string | undefined): void {
    const transcript = this.#transcript;
    if (type === "subagent.started") {
      const call = wordOf(data.toolCallId);
      const name = [wordOf(data.agentName), agentId ?? call].filter(Boolean).join(" ");
      for (const id of [call, agentId]) if (id !== undefined) this.#agentNames.set(id, name);
    } else if (type === "session.title_changed") transcript.title = wordOf(data.title);
    else if (type === "assistant.usage") this.#usage = data;
    this.#model = wordOf(data.newModel ?? data.selectedModel) ?? this.#model;
    if (type === "assistant.reasoning") transcript.omit("reasoning");
    else transcript.omit(BOOKKEEPING.test(type) ? "bookkeeping" : "unknown-record", type);
  }

  #readReply(data: Fields): void {
    const transcript = this.#transcript;
    if (!data.chunkIndex) {
      transcript.modelCall({
        model: wordOf(data.model) ?? this.#model,
        context_tokens: tokensOf(this.#usage.inputTokens),
        output_tokens: tokensOf(data.outputTokens ?? this.#usage.outputTokens),
      });
      this.#usage = {};
    }
    if (data.reasoningText) transcript.omit("reasoning");
    transcript.message("assistant", textOf(data.content));
    for (const call of listOf(data.toolRequests).map(fieldsOf)) this.#call(call.toolCallId, call.name, call.arguments);
  }

  /** A call is written when it is asked for, and again when it starts. */
  #call(recordedId: unknown, name: unknown, args: unknown, via?: "user"): void {
    const [id, tool = "unnamed"] = [wordOf(recordedId), wordOf(name)];
    if (id !== undefined && this.#unanswered.has(id)) return;
    const { shellId, sessionId } = fieldsOf(args);
    this.#unanswered.set(id, { tool, polled: /^(read|write)_/.test(tool) ? wordOf(shellId ?? sessionId) : undefined });
    this.#transcript.call(id, tool, args, via);
  }

  #readResult(data: Fields): void {
    const id = wordOf(data.toolCallId);
    const call = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    const { answer, shell } = answerOf(data, SHELL_TOOL.test(call?.tool ?? ""));
    this.#credit(call?.polled, answer.output, answer.exit_code);
    const key = this.#transcript.result(id, answer);
    if (shell !== undefined && key !== undefined && call?.polled === undefined)
      this.#running.set(shell, { key, gathered: answer.output });
  }

  #readNotice(data: Fields): void {
    const { shellId, exitCode } = fieldsOf(data.kind);
    this.#transcript.message("system", textOf(data.content));
    this.#credit(wordOf(shellId), "", integerOf(exitCode));
  }

  /** Gives a slow command its further output, and its end once that is known. */
  #credit(shell: string | undefined, output: string, code: number | undefined): void {
    const slow = this.#running.get(shell);
    if (slow === undefined) return;
    slow.gathered = `${slow.gathered}\n${output}`.slice(-MAX_GATHERED_CHARACTERS);
    if (code === undefined) return;
    this.#running.delete(shell);
    this.#transcript.finish(slow.key, { outcome: outcomeOfExit(code), output: slow.gathered, exit_code: code });
  }
}

export const COPILOT: LineFormat = {
  name: "copilot-cli",
  label: "Copilot CLI",
  recognises: (record) => !record.has("[]") && TELLING_TYPES.test(record.get("type") ?? "") && record.has("data"),
  reader: (transcript) => new CopilotReader(transcript),
};
