import type { Fields } from "../session/json";
import { blocksOf, readBlock } from "./anthropic-blocks";
import type { DocumentFormat, EpisodeReader, TranscriptFormatName } from "./format";
import type { JsonNode } from "./json-node";
import type { RecordOutline } from "./record-outline";
import type { Role, Transcript } from "./transcript";
import { fieldsOf, listOf, textOf, wordOf } from "./values";

const ROLES = new Map<unknown, Role>([
  ["user", "user"],
  ["assistant", "assistant"],
  ["system", "system"],
  ["developer", "system"],
]);
/** Where a list of messages is kept: bare, in a request, or in a tau-bench episode. */
const HOLDERS = ["", "messages.", "traj."];

function readCalls(transcript: Transcript, message: Fields): void {
  for (const call of listOf(message.tool_calls).map(fieldsOf)) {
    const { name, arguments: args, input } = fieldsOf(call.function ?? call.custom ?? call);
    transcript.call(wordOf(call.id), wordOf(name), args ?? input);
  }
  const { name, arguments: args } = fieldsOf(message.function_call);
  if (name !== undefined) transcript.call(undefined, wordOf(name), args);
}

function readMessage(transcript: Transcript, { fields: message, raw }: JsonNode): void {
  transcript.enter({ raw });
  const role = ROLES.get(message.role);
  if (message.role === "tool" || message.role === "function") {
    const output = textOf(message.content);
    const outcome = output.startsWith("Error") ? "failed" : "succeeded";
    transcript.result(wordOf(message.tool_call_id), { outcome, output });
  } else if (role === undefined) transcript.omit("unknown-record", wordOf(message.role ?? message.type) ?? "no role");
  else {
    if (role === "assistant") transcript.modelCall({ model: wordOf(message.model) });
    for (const block of blocksOf(message.content)) readBlock(transcript, role, block);
    readCalls(transcript, message);
  }
}

function titleOf({ task_id, trial, reward }: Fields): string | undefined {
  const parts = Object.entries({ Task: task_id, trial, reward }).filter(([, value]) => wordOf(value) !== undefined);
  return task_id === undefined ? undefined : parts.map(([name, value]) => `${name} ${wordOf(value)}`).join(", ");
}

const conversation =
  (messages: () => JsonNode[], holder?: JsonNode): EpisodeReader =>
  (transcript) => {
    transcript.title = holder && titleOf(holder.fields);
    if (typeof holder?.fields.reward === "number") transcript.reward = holder.fields.reward;
    const system = holder?.field("system");
    if (system) {
      transcript.enter({ raw: system.raw });
      transcript.message("system", textOf(system.value));
    }
    for (const message of messages()) readMessage(transcript, message);
  };

const messagesIn = (value: unknown): unknown =>
  Array.isArray(value) ? value : (fieldsOf(value).traj ?? fieldsOf(value).messages);

function episodes(roots: readonly JsonNode[]): EpisodeReader[] {
  const items = roots.length === 1 ? roots.flatMap((root) => root.spread()) : [...roots];
  if (items.some(({ fields }) => fields.role !== undefined)) return [conversation(() => items)];
  if (!items.some(({ value }) => Array.isArray(messagesIn(value)))) return [];
  return items.map((item) =>
    Array.isArray(item.value)
      ? conversation(() => item.spread())
      : conversation(() => [...item.list("traj"), ...item.list("messages")], item),
  );
}

function nameFor(roots: readonly JsonNode[]): TranscriptFormatName {
  const isAnthropic = (value: unknown, depth: number): boolean =>
    fieldsOf(value).system !== undefined ||
    listOf(fieldsOf(value).content).some((block) => /tool_use$|thinking$/.test(wordOf(fieldsOf(block).type) ?? "")) ||
    (depth > 0 && listOf(messagesIn(value)).some((item) => isAnthropic(item, depth - 1)));
  return roots.some(({ value }) => isAnthropic(value, 2)) ? "anthropic-messages" : "openai-chat";
}

const hasMessages = (record: RecordOutline): boolean =>
  HOLDERS.some(
    (holder) =>
      ROLES.has(record.get(`${holder}role`)) && (record.has(`${holder}content`) || record.has(`${holder}tool_calls`)),
  );

export const ANTHROPIC_MESSAGES: DocumentFormat = {
  name: "anthropic-messages",
  label: "Anthropic messages",
  recognises: (record) =>
    (record.has("max_tokens") && (record.has("system") || record.has("tools.input_schema"))) ||
    (hasMessages(record) && (record.has("system") || HOLDERS.some((holder) => record.has(`${holder}content.input`)))),
  episodes,
  nameFor,
};

export const OPENAI_CHAT: DocumentFormat = {
  name: "openai-chat",
  label: "OpenAI messages",
  recognises: (record) =>
    hasMessages(record) ||
    record.has("messages.content") ||
    (record.has("task_id") && record.has("reward") && record.has("info")),
  episodes,
  nameFor,
};
