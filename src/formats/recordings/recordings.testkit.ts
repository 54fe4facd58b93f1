import type { Diagnostic, WorldEvent } from "../../model";
import { bytesOf } from "../formats.testkit";
import { type RecordingFile, RecordingTally, readRecording, type SessionBatch } from "../index";

export const jsonLines = (...records: unknown[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join("");

export const timeAt = (second: number): string => new Date(second * 1000).toISOString();

export function recordingFile(content: string | Uint8Array, path = "run.jsonl", chunkBytes = 1 << 16): RecordingFile {
  const bytes = typeof content === "string" ? bytesOf(content) : content;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < bytes.length; start += chunkBytes) yield bytes.subarray(start, start + chunkBytes);
  }
  return { path, size: bytes.length, chunks };
}

/** An event in a few words, or nothing for a model call. */
function tell(event: WorldEvent): string[] {
  const agent = "agent" in event ? `[${event.agent}] ` : "";
  if (event.type === "message") return [`${agent}${event.role}: ${event.text}`];
  if (event.type === "tool_result") return [`${agent}${event.call ?? "?"} ${event.outcome}`];
  if (event.type !== "tool_call") return event.type === "model_call" ? [] : [event.type];
  return [agent + [event.call, event.via, event.tool, event.args.command].filter(Boolean).join(" ")];
}

interface ReadRecording extends SessionBatch {
  batches: SessionBatch[];
  story: string[];
  counts: ReturnType<RecordingTally["result"]>;
  /** The messages of the diagnostics, by code. */
  notes: Record<Diagnostic["code"], string>;
  ofType(type: WorldEvent["type"]): WorldEvent[];
}

export async function readAll(
  content: string | Uint8Array | RecordingFile[],
  isGrowing = false,
  encoding?: string,
): Promise<ReadRecording> {
  const batches: SessionBatch[] = [];
  const files = Array.isArray(content) ? content : [recordingFile(content)];
  for await (const batch of readRecording(files, { isGrowing, encoding })) batches.push(batch);
  const events = batches.flatMap((batch) => batch.events);
  const diagnostics = batches.flatMap((batch) => batch.diagnostics);
  const tally = new RecordingTally();
  tally.add(events);
  return {
    ...(batches.at(-1) as SessionBatch),
    batches,
    events,
    diagnostics,
    story: events.flatMap(tell),
    counts: tally.result(),
    notes: Object.fromEntries(diagnostics.map(({ code, message }) => [code, message])),
    ofType: (type) => events.filter((event) => event.type === type),
  };
}

export const claude = {
  line: (second: number, type: string, message: object, extra: object = {}): object => ({
    parentUuid: "before",
    isSidechain: false,
    type,
    message: { role: type, ...message },
    uuid: `u${second}`,
    sessionId: "s1",
    timestamp: timeAt(second),
    ...extra,
  }),
  says: (second: number, content: unknown, extra?: object): object => claude.line(second, "user", { content }, extra),
  calls: (second: number, id: string, command: string, extra?: object, name = "Bash"): object =>
    claude.line(
      second,
      "assistant",
      { id: `m-${id}`, content: [{ type: "tool_use", id, name, input: { command } }] },
      extra,
    ),
  answers: (second: number, id: string, content: unknown, is_error?: boolean, extra?: object): object =>
    claude.says(second, [{ type: "tool_result", tool_use_id: id, content, is_error }], extra),
};

export const codex = {
  line: (type: string, payload: object, ordinal?: number): object => ({ timestamp: timeAt(1), ordinal, type, payload }),
  calls: (call_id: string, name: string, args: object): object =>
    codex.line("response_item", { type: "function_call", id: "item", call_id, name, arguments: JSON.stringify(args) }),
  answers: (call_id: string, output: unknown): object =>
    codex.line("response_item", { type: "function_call_output", call_id, output }),
  uses: (total: number, input_tokens: number): object =>
    codex.line("event_msg", {
      type: "token_count",
      info: { total_token_usage: { total_tokens: total }, last_token_usage: { input_tokens, cached_input_tokens: 5 } },
    }),
};

export const pi = {
  header: { type: "session", id: "p", timestamp: timeAt(0) },
  line: (message: object): object => ({
    type: "message",
    timestamp: timeAt(9),
    message: { timestamp: 2000, ...message },
  }),
  calls: (id: string, command: string, extra?: object): object =>
    pi.line({ role: "assistant", content: [{ type: "toolCall", id, name: "exec", arguments: { command } }], ...extra }),
  answers: (toolCallId: string, extra: object): object =>
    pi.line({ role: "toolResult", toolCallId, content: "", ...extra }),
};

export const openAi = {
  calls: (id: string, name: string, args = "{}"): object => ({
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: { name, arguments: args } }],
  }),
  answers: (tool_call_id: string, content: string): object => ({ role: "tool", tool_call_id, content }),
};

export const otlp = {
  span: (
    spanId: string,
    [start, end]: number[],
    attributes: Record<string, string | number>,
    extra?: object,
  ): object => ({
    traceId: "t1",
    spanId,
    name: spanId,
    startTimeUnixNano: `${1_800_000_000 + (start ?? 0)}000000000`,
    endTimeUnixNano: end && `${1_800_000_000 + end}000000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: typeof value === "number" ? { intValue: String(value) } : { stringValue: value },
    })),
    ...extra,
  }),
  tool: (name: string): Record<string, string> => ({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": name,
  }),
  export: (...spans: object[]): object => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] }),
};

export const gemini = {
  header: { sessionId: "s", projectHash: "p", startTime: timeAt(0) },
  call: (id: string, command: string, output: string, status = "success"): object => ({
    id,
    name: "run_shell_command",
    args: { command },
    result: [{ functionResponse: { id, response: status === "success" ? { output } : { error: output } } }],
    status,
    timestamp: timeAt(3),
  }),
  reply: (id: string, ...toolCalls: object[]): object => ({
    id,
    timestamp: timeAt(2),
    type: "gemini",
    content: "",
    tokens: { input: 900, cached: 800, output: 5 },
    toolCalls,
  }),
};

export const copilot = {
  line: (type: string, data: object): object => ({ type, data, timestamp: timeAt(1) }),
  calls: (toolCallId: string, args: object, name = "bash"): object =>
    copilot.line("assistant.message", { toolRequests: [{ toolCallId, name, arguments: args }] }),
  answers: (toolCallId: string, content: string): object =>
    copilot.line("tool.execution_complete", { toolCallId, success: true, result: { content } }),
};

export const opencode = {
  message: (role: string, ...parts: object[]): object => ({ info: { role, time: { created: 1000 } }, parts }),
  bash: (command: string, state?: object): object => ({
    type: "tool",
    tool: "bash",
    state: { status: "completed", input: { command }, output: "", time: { start: 2000, end: 3000 }, ...state },
  }),
};
