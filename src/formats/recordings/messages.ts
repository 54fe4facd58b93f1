import type { Fields } from "../session/json";
import { blocksOf, readBlock } from "./anthropic-blocks";
import { CLINE } from "./cline";
import { CLINE_SDK } from "./cline-sdk";
import type { Dialect, DocumentFormat, EpisodeReader, TranscriptFormatName } from "./format";
import type { JsonNode } from "./json-node";
import { MINI_SWE_AGENT } from "./mini-swe-agent";
import type { RecordOutline } from "./record-outline";
import { isResponse, isResponsesItem, OPENAI_RESPONSES } from "./responses";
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
/** The fields that may hold the list. The last three are those of the Responses API and its SDKs. */
const LISTS = ["traj", "messages", "input", "data", "items"];
/** mini-swe-agent comes first, because its messages may be Responses items. */
const DIALECTS = [MINI_SWE_AGENT, CLINE, CLINE_SDK, OPENAI_RESPONSES];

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
  (dialect: Dialect | undefined, messages: () => JsonNode[], holder?: JsonNode): EpisodeReader =>
  (transcript) => {
    transcript.title = holder && titleOf(holder.fields);
    if (typeof holder?.fields.reward === "number") transcript.reward = holder.fields.reward;
    const system = holder?.field("system");
    if (system) {
      transcript.enter({ raw: system.raw });
      transcript.message("system", textOf(system.value));
    }
    if (dialect) dialect.read(transcript, messages(), holder);
    else for (const message of messages()) readMessage(transcript, message);
  };

const messagesIn = (value: unknown): unknown =>
  Array.isArray(value) ? value : LISTS.map((name) => fieldsOf(value)[name]).find(Array.isArray);

const holdsAny = (roots: readonly JsonNode[], matches: (fields: Fields) => boolean): boolean => {
  const holds = (value: unknown, depth: number): boolean =>
    matches(fieldsOf(value)) || (depth > 0 && listOf(messagesIn(value)).some((item) => holds(item, depth - 1)));
  return roots.some(({ value }) => holds(value, 2));
};

const dialectOf = (roots: readonly JsonNode[]): Dialect | undefined =>
  DIALECTS.find(({ marks }) => holdsAny(roots, marks));

const isMessage = (fields: Fields): boolean =>
  fields.role !== undefined || isResponsesItem(fields) || (isResponse(fields) && messagesIn(fields) === undefined);

function episodes(roots: readonly JsonNode[]): EpisodeReader[] {
  const items = roots.length === 1 ? roots.flatMap((root) => root.spread()) : [...roots];
  const dialect = dialectOf(roots);
  if (items.some(({ fields }) => isMessage(fields))) return [conversation(dialect, () => items)];
  if (!items.some(({ value }) => Array.isArray(messagesIn(value)))) return [];
  return items.map((item) =>
    Array.isArray(item.value)
      ? conversation(dialect, () => item.spread())
      : conversation(dialect, () => item.list(LISTS.find((name) => Array.isArray(item.fields[name])) ?? ""), item),
  );
}

function nameFor(roots: readonly JsonNode[]): TranscriptFormatName {
  const isAnthropic = ({ system, content }: Fields): boolean =>
    system !== undefined ||
    listOf(content).some((block) => /tool_use$|thinking$/.test(wordOf(fieldsOf(block).type) ?? ""));
  return dialectOf(roots)?.name ?? (holdsAny(roots, isAnthropic) ? "anthropic-messages" : "openai-chat");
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

export const MESSAGE_DIALECTS = DIALECTS.map(
  ({ name, label, recognises }): DocumentFormat => ({ name, label, recognises, episodes, nameFor }),
);
