import type { RawSpan } from "../../model";
import type { Fields } from "../session/json";
import type { DocumentFormat, EpisodeReader, LineFormat, RecordReader } from "./format";
import { answerOfGeminiCall, GEMINI_SHELL } from "./gemini-output";
import type { JsonNode } from "./json-node";
import type { SubAgents } from "./sub-agents";
import type { Transcript } from "./transcript";
import { fieldsOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const NOTICES = ["info", "warning", "error"];
const SUB_AGENT_TOOLS = ["invoke_agent", "delegate_to_agent", "codebase_investigator", "generalist"];
const INJECTED = /^\s*(<(session_context|state_snapshot|system_note|hook_context)>|System: )/;
const SUMMARY = "<state_snapshot>";
const USER_COMMAND =
  /^I ran the following shell command:\n```sh\n(.*?)\n```\n\nThis produced the following result:\n(.*)$/s;

/** A message, its place, and in a document the places of its calls. */
interface Placed {
  message: Fields;
  raw: RawSpan;
  callPlaces?: RawSpan[];
}

/** Calls and responses are among the parts too, but only as copies of `toolCalls`. */
const textsOf = (content: unknown): string[] =>
  [content ?? []].flat().flatMap((part) => {
    const { text, thought, inlineData } = fieldsOf(part);
    if (inlineData !== undefined) return "[image]";
    return typeof part === "string" ? part : thought ? [] : textOf(text);
  });

/** A message is written again, whole, each time that it gains its usage or a call. */
class GeminiReader implements RecordReader {
  readonly #transcript: Transcript;
  readonly #subAgents: SubAgents;
  readonly #seenMessages = new Set<string | undefined>();
  /** By message and call: whether the call has been answered. */
  readonly #calls = new Map<string, boolean>();
  /** A reply whose usage may still come. */
  #held: Placed | undefined;

  constructor(transcript: Transcript, subAgents: SubAgents) {
    this.#subAgents = subAgents;
    this.#transcript = transcript;
  }

  read(record: Fields, raw: RawSpan, callPlaces?: RawSpan[]): void {
    if (record.type === undefined) this.#readMetadata(record, raw);
    else {
      if (record.id === undefined || this.#held?.message.id !== record.id) this.end();
      this.#held = { message: record, raw, callPlaces };
      if (record.type !== "gemini" || record.tokens || record.toolCalls) this.end();
    }
  }

  end(): void {
    if (this.#held) this.#readMessage(this.#held);
    this.#held = undefined;
  }

  #readMetadata(record: Fields, raw: RawSpan): void {
    const transcript = this.#transcript;
    const { summary, messages } = fieldsOf(record.$set ?? record);
    const isKnown = [record.$set, record.$rewindTo, record.sessionId].some((value) => value !== undefined);
    if (record.kind === "subagent") transcript.agent = this.#subAgents.meet(wordOf(record.sessionId) ?? "sub-agent");
    transcript.title = wordOf(summary) ?? transcript.title;
    transcript.omit(isKnown ? "bookkeeping" : "unknown-record", isKnown ? "metadata" : "no type", raw.line);
    if (messages === undefined) return;
    this.end();
    // A rewritten history repeats what was said under new ids. Only a summary in it is news.
    const isFirst = this.#seenMessages.size === 0;
    for (const message of listOf(messages).map(fieldsOf)) {
      const isSummary = message.type === "user" && textsOf(message.content).join("").includes(SUMMARY);
      if (isFirst || isSummary) this.#readMessage({ message, raw });
    }
  }

  #readMessage({ message, raw, callPlaces }: Placed): void {
    const transcript = this.#transcript;
    const id = wordOf(message.id);
    if (id !== undefined && this.#seenMessages.has(id)) transcript.omit("bookkeeping", "message", raw.line);
    else {
      this.#seenMessages.add(id);
      transcript.enter({ raw, at: timeOf(message.timestamp) });
      this.#readContent(message);
    }
    for (const [index, call] of listOf(message.toolCalls).map(fieldsOf).entries()) {
      this.#readCall(`${id ?? raw.offset} ${wordOf(call.id) ?? index}`, call, callPlaces?.[index] ?? raw);
    }
  }

  #readContent(message: Fields): void {
    const transcript = this.#transcript;
    const type = wordOf(message.type) ?? "no type";
    const texts = textsOf(message.content);
    if (type === "user") for (const text of texts) this.#readUserText(text);
    else if (NOTICES.includes(type)) transcript.message("system", texts.join("\n"));
    else if (type !== "gemini") transcript.omit("unknown-record", type);
    else {
      const { input, output, thoughts } = fieldsOf(message.tokens);
      const [model, context_tokens] = [wordOf(message.model), tokensOf(input) || undefined];
      if (model ?? context_tokens)
        transcript.modelCall({ model, context_tokens, output_tokens: tokensOf(output, thoughts) });
      if (listOf(message.thoughts).length > 0) transcript.omit("reasoning");
      transcript.message("assistant", texts.join(""));
    }
  }

  #readUserText(text: string): void {
    const transcript = this.#transcript;
    const [, command, output = ""] = USER_COMMAND.exec(text) ?? [];
    const isSummary = /^\s*<(scratchpad|state_snapshot)>/.test(text) && text.includes(SUMMARY);
    if (isSummary) transcript.compaction();
    const isInjected = isSummary || transcript.agent !== undefined || INJECTED.test(text);
    if (command === undefined) transcript.message(isInjected ? "system" : "user", text);
    else transcript.finish(transcript.start(GEMINI_SHELL, { command }, "user"), { outcome: "unknown", output });
  }

  #readCall(id: string, call: Fields, raw: RawSpan): void {
    const transcript = this.#transcript;
    const isAnswered = this.#calls.get(id);
    if (isAnswered) return;
    transcript.enter({ raw });
    if (isAnswered === undefined) transcript.call(id, wordOf(call.name), call.args);
    const answer = answerOfGeminiCall(call);
    this.#calls.set(id, answer !== undefined);
    if (answer === undefined) return;
    transcript.enter({ raw, at: timeOf(call.timestamp) });
    transcript.result(id, answer);
    const isDelegated = call.agentId !== undefined || SUB_AGENT_TOOLS.includes(wordOf(call.name) ?? "");
    if (isDelegated && answer.outcome !== "refused") this.#subAgents.launched(transcript, wordOf(call.agentId));
  }
}

export const GEMINI_LINES: LineFormat = {
  name: "gemini-cli",
  label: "Gemini CLI",
  recognises: (record) =>
    !record.has("[]") &&
    ((record.has("sessionId") && record.has("projectHash")) || (record.get("type") === "gemini" && record.has("id"))),
  reader: (transcript, subAgents) => new GeminiReader(transcript, subAgents),
};

const readSession =
  (session: JsonNode): EpisodeReader =>
  (transcript, subAgents) => {
    const reader = new GeminiReader(transcript, subAgents);
    transcript.title = wordOf(session.fields.summary);
    for (const message of session.list("messages")) {
      const callPlaces = message.list("toolCalls").map(({ raw }) => raw);
      reader.read(message.fields, message.raw, callPlaces);
    }
    reader.end();
  };

export const GEMINI_DOCUMENT: DocumentFormat = {
  name: "gemini-cli",
  label: "Gemini CLI",
  recognises: (record) =>
    record.has("messages") &&
    !record.has("messages.role") &&
    (record.has("projectHash") ||
      record.has("messages.toolCalls") ||
      (record.has("sessionId") && record.has("startTime") && record.has("messages.type"))),
  episodes: (roots) =>
    roots
      .flatMap((root) => root.spread())
      .filter(({ fields }) => Array.isArray(fields.messages))
      .map(readSession),
  whyNotFollowed: "a Gemini CLI session that is one JSON document cannot be followed, because it is rewritten whole",
};
