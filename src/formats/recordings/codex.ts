import type { RawSpan } from "../../model";
import type { Fields } from "../session/json";
import { CodexCalls } from "./codex-calls";
import type { LineFormat, RecordReader } from "./format";
import type { Transcript } from "./transcript";
import { fieldsOf, integerOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const ENVELOPES = ["session_meta", "turn_context", "response_item", "event_msg", "compacted"];
const BOOKKEEPING = ["world_state", "ghost_snapshot", "compaction", "inter_agent_communication_metadata"];
const INJECTED = /^\s*(<[a-z]+([_ ][a-z]+)+[ >]|<skill>|# AGENTS\.md)/;

class CodexReader implements RecordReader {
  readonly #transcript: Transcript;
  readonly #calls: CodexCalls;
  #model: string | undefined;
  #totals: string | undefined;
  readonly #responseIds = new Set<string>();
  /** The latest usage, until the other kind of record has repeated it. */
  #unrepeated: { kind: string; counts: string } | undefined;
  #hasHeader = false;
  /** Records before this ordinal are a copy of the parent's. */
  #ownStart = 0;

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
    this.#calls = new CodexCalls(transcript);
  }

  read(record: Fields, raw: RawSpan): void {
    const transcript = this.#transcript;
    const type = wordOf(record.type);
    const payload = fieldsOf(record.payload);
    // In the legacy layout only the header has a time, which would put every event at one instant.
    transcript.enter({ raw, at: record.payload === undefined ? undefined : timeOf(record.timestamp) });
    if ((integerOf(record.ordinal) ?? this.#ownStart) < this.#ownStart) {
      if (payload.type === "token_count") this.#hasMoved(fieldsOf(payload.info));
      transcript.omit("copied-history");
    } else if (type === undefined) transcript.omit("bookkeeping", wordOf(record.record_type) ?? "header");
    else if (type === "session_meta") this.#readHeader(payload);
    else if (type === "turn_context") this.#model = wordOf(payload.model) ?? this.#model;
    else if (type === "compacted") transcript.compaction();
    else if (type === "token_usage_record") this.#readUsageRecord(payload);
    else if (type === "event_msg") this.#readEvent(payload);
    else this.#readItem(type === "response_item" ? payload : record);
  }

  #readHeader(header: Fields): void {
    if (this.#hasHeader) return;
    this.#hasHeader = true;
    this.#calls.listsCommands = header.history_mode === "paginated";
    this.#ownStart = integerOf(header.subagent_history_start_ordinal) ?? 0;
    const spawn = fieldsOf(fieldsOf(fieldsOf(header.source).subagent).thread_spawn);
    const parent = wordOf(header.forked_from_id ?? header.parent_thread_id ?? spawn.parent_thread_id);
    if (parent !== undefined && this.#ownStart === 0) this.#transcript.omit("forked", parent);
  }

  #readItem(item: Fields): void {
    const transcript = this.#transcript;
    const type = wordOf(item.type) ?? "no type";
    const id = wordOf(item.call_id);
    if (type === "message") this.#readMessage(item);
    else if (type === "agent_message") transcript.message("system", textOf(item.content));
    else if (type === "function_call" || type === "custom_tool_call") {
      const tool = wordOf(item.name)?.trim() || "unnamed";
      if (tool === "spawn_agent") transcript.omit("separate-sub-agent");
      this.#calls.call(id, tool, item.arguments ?? item.input);
    } else if (type === "local_shell_call")
      this.#calls.call(id ?? wordOf(item.id), "local_shell", item.action, "nested");
    else if (type === "tool_search_call") this.#calls.call(id, "tool_search", item.arguments, "nested");
    else if (type === "web_search_call") {
      const outcome = item.status === "completed" ? "succeeded" : "unknown";
      transcript.finish(transcript.start("web_search", item.action, "nested"), { outcome, output: "" });
    } else if (type.endsWith("_output")) this.#calls.output(id, item.output ?? item.tools);
    else if (type === "reasoning") transcript.omit("reasoning");
    else transcript.omit(BOOKKEEPING.includes(type) ? "bookkeeping" : "unknown-record", type);
  }

  #readMessage({ role, content }: Fields): void {
    for (const text of [content].flat().map(textOf)) {
      const isPerson = role === "user" && !INJECTED.test(text);
      this.#transcript.message(role === "assistant" ? role : isPerson ? "user" : "system", text);
    }
  }

  #readEvent(event: Fields): void {
    const item = event.type === "item_completed" ? fieldsOf(event.item) : event;
    const id = wordOf(item.call_id ?? item.id);
    if (item.type === "token_count") this.#readUsage(fieldsOf(item.info));
    else if (item.type === "exec_command_end" || item.type === "CommandExecution")
      this.#calls.ended(id, "exec_command", item);
    else if (item.type === "patch_apply_end" || item.type === "FileChange") this.#calls.ended(id, "apply_patch", item);
    else if (item.type === "mcp_tool_call_end" || item.type === "McpToolCall") this.#calls.mcpEnded(id, item);
    else this.#transcript.omit("bookkeeping", "event_msg");
  }

  #hasMoved(info: Fields): boolean {
    if (info.total_token_usage === undefined) return false;
    const before = this.#totals;
    this.#totals = textOf(info.total_token_usage);
    return this.#totals !== before;
  }

  #readUsage(info: Fields): void {
    if (this.#hasMoved(info)) this.#countResponse("event_msg", fieldsOf(info.last_token_usage));
    else this.#transcript.omit("bookkeeping", "event_msg");
  }

  #readUsageRecord({ response_id, usage }: Fields): void {
    const id = wordOf(response_id);
    if (usage === undefined || (id !== undefined && this.#responseIds.has(id))) {
      this.#transcript.omit("bookkeeping", "token_usage_record");
    } else this.#countResponse("token_usage_record", fieldsOf(usage));
    if (id !== undefined) this.#responseIds.add(id);
  }

  /** A file has its usage in events, in records of their own, or in both. */
  #countResponse(kind: string, usage: Fields): void {
    const [input, output] = [tokensOf(usage.input_tokens), tokensOf(usage.output_tokens)];
    const counts = `${input} ${output}`;
    const isRepeat = this.#unrepeated?.counts === counts && this.#unrepeated.kind !== kind;
    this.#unrepeated = isRepeat ? undefined : { kind, counts };
    if (isRepeat) this.#transcript.omit("bookkeeping", kind);
    // Just after a compaction the input may be given as zero.
    else this.#transcript.modelCall({ model: this.#model, context_tokens: input || undefined, output_tokens: output });
  }
}

export const CODEX: LineFormat = {
  name: "codex",
  label: "Codex",
  recognises: (record) =>
    !record.has("[]") &&
    ((ENVELOPES.includes(record.get("type") ?? "") && record.has("payload")) ||
      record.get("record_type") === "state" ||
      (record.has("id") && record.has("timestamp") && record.has("instructions"))),
  reader: (transcript) => new CodexReader(transcript),
};
