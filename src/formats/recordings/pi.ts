import type { RawSpan } from "../../model";
import type { Fields } from "../session/json";
import { blocksOf, readBlock } from "./anthropic-blocks";
import type { LineFormat, RecordReader } from "./format";
import { type Answer, outcomeOfExit, READ_FROM_WORDING, type Transcript } from "./transcript";
import { fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const BOOKKEEPING = [
  "session",
  "model_change",
  "thinking_level_change",
  "custom",
  "label",
  "session_info",
  "usage",
  "context_edit",
];
const REFUSAL = /^(Tool \S+ not found|Validation failed for tool|Skipped due to queued|Tool execution was blocked)/;

function answerOf(message: Fields): Answer {
  const output = textOf(message.content);
  const { exitCode, status } = fieldsOf(message.details);
  const code = integerOf(exitCode);
  if (message.isError === true || (code ?? 0) !== 0) {
    const written = integerOf(/Command exited with code (\d+)\s*$/.exec(output.slice(-80))?.[1]);
    return { outcome: REFUSAL.test(output) ? "refused" : "failed", output, exit_code: code ?? written };
  }
  if (status === "error" || status === "failed") return { outcome: "failed", output, source: READ_FROM_WORDING };
  if (status === "forbidden" || status === "blocked") return { outcome: "refused", output, source: READ_FROM_WORDING };
  if (status === "approval-pending") return { outcome: "unknown", output };
  return { outcome: status === "running" ? status : "succeeded", output, exit_code: code };
}

class PiReader implements RecordReader {
  readonly #transcript: Transcript;
  /** OpenClaw's slow commands: from the id of the process to the key of the call that began it. */
  readonly #running = new Map<string, string>();

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  read(record: Fields, raw: RawSpan): void {
    const transcript = this.#transcript;
    const message = fieldsOf(record.message);
    const type = wordOf(record.type) ?? "no type";
    transcript.enter({ raw, at: timeOf(record.timestamp ?? message.timestamp) });
    if (type === "message") this.#readMessage(message);
    else if (type === "compaction") transcript.compaction(tokensOf(record.tokensBefore));
    else if (type !== "custom_message" && type !== "branch_summary") {
      transcript.omit(BOOKKEEPING.includes(type) ? "bookkeeping" : "unknown-record", type);
    }
    if (["compaction", "custom_message", "branch_summary"].includes(type)) {
      transcript.message("system", textOf(record.summary ?? record.content));
    }
    if (type === "session_info") transcript.title = wordOf(record.name) ?? transcript.title;
    if (type === "session" && wordOf(record.parentSession)) transcript.omit("forked", wordOf(record.parentSession));
  }

  #readMessage(message: Fields): void {
    const transcript = this.#transcript;
    if (message.role === "assistant") this.#readAssistant(message);
    else if (message.role === "toolResult") this.#readResult(message);
    else if (message.role === "bashExecution") {
      const code = integerOf(message.exitCode);
      const outcome = code === undefined ? "unknown" : outcomeOfExit(code);
      const key = transcript.start("bash", { command: textOf(message.command) }, "user");
      transcript.finish(key, { outcome, output: textOf(message.output), exit_code: code });
    } else transcript.message(message.role === "user" ? "user" : "system", textOf(message.content ?? message.summary));
  }

  #readAssistant(message: Fields): void {
    const transcript = this.#transcript;
    const usage = fieldsOf(message.usage);
    const context = tokensOf(usage.input, usage.cacheRead, usage.cacheWrite);
    // OpenClaw's `cli` row holds the sum of the whole run.
    if (context && message.api !== "cli" && message.model !== "delivery-mirror") {
      transcript.modelCall({
        model: wordOf(message.model),
        context_tokens: context,
        output_tokens: tokensOf(usage.output),
      });
    }
    for (const block of blocksOf(message.content)) {
      if (block.type === "toolCall") transcript.call(wordOf(block.id), wordOf(block.name), block.arguments);
      else readBlock(transcript, "assistant", block);
    }
  }

  /** What a script called. pi keeps how each call ended, but not what it returned. */
  #readNestedCalls({ calls, complete }: Fields): void {
    const transcript = this.#transcript;
    for (const { name, arguments: args, status, error } of listOf(calls).map(fieldsOf)) {
      const isEnded = status === "ok" || status === "error";
      const answer = answerOf({ content: error, isError: status === "error" });
      transcript.finish(
        transcript.start(wordOf(name), args, "nested"),
        isEnded ? answer : { outcome: "unknown", output: "" },
      );
    }
    if (complete === false) transcript.omit("unrecorded-commands");
  }

  #readResult(message: Fields): void {
    const transcript = this.#transcript;
    this.#readNestedCalls(fieldsOf(message.nestedCalls));
    const answer = answerOf(message);
    const details = fieldsOf(message.details);
    const process = wordOf(details.sessionId) ?? "";
    const slow = this.#running.get(process);
    if (slow !== undefined && answer.exit_code !== undefined) {
      this.#running.delete(process);
      transcript.finish(slow, { ...answer, output: wordOf(details.aggregated) ?? answer.output });
    }
    const key = transcript.result(wordOf(message.toolCallId), answer);
    if (answer.outcome === "running" && process && key && slow === undefined) this.#running.set(process, key);
    if (details.childSessionKey !== undefined) transcript.omit("separate-sub-agent", wordOf(details.childSessionKey));
  }
}

export const PI: LineFormat = {
  name: "pi-openclaw",
  label: "pi or OpenClaw",
  recognises: (record) =>
    !record.has("[]") &&
    ((record.get("type") === "session" && (record.has("timestamp") || record.has("cwd")) && record.has("id")) ||
      (record.get("type") === "message" && record.has("message.role"))),
  reader: (transcript) => new PiReader(transcript),
};
