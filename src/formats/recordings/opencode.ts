import type { ToolCallEvent } from "../../model";
import type { Fields } from "../session/json";
import type { DocumentFormat, EpisodeReader } from "./format";
import type { JsonNode } from "./json-node";
import type { SubAgents } from "./sub-agents";
import { type Answer, outcomeOfExit, type Role, type Transcript } from "./transcript";
import { fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const BOOKKEEPING = ["step-start", "step-finish", "snapshot", "patch", "agent", "retry", "subtask"];
const REFUSAL =
  /^(Error: )?(The user (rejected permission|declined|has specified a rule|dismissed)|The \S+ tool was called with invalid arguments|You must read )/;
const USER_COMMAND = "The following tool was executed by the user";

/** Undefined while the call has not ended. */
function answerOf(tool: unknown, state: Fields): Answer | undefined {
  if (state.status === "error") {
    const output = textOf(state.error);
    if (output.startsWith("Tool execution aborted")) return { outcome: "unknown", output };
    return { outcome: REFUSAL.test(output) ? "refused" : "failed", output };
  }
  if (state.status !== "completed") return undefined;
  const output = textOf(state.output);
  const { exit } = fieldsOf(state.metadata);
  const code = integerOf(exit);
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  // A command that was killed has no exit code.
  if (exit === null) return { outcome: /exceeding timeout/.test(output.slice(-500)) ? "failed" : "unknown", output };
  if (tool === "invalid") return { outcome: "refused", output };
  return { outcome: tool === "bash" ? "unknown" : "succeeded", output };
}

function readTool(
  transcript: Transcript,
  subAgents: SubAgents,
  { fields: part, raw }: JsonNode,
  via: ToolCallEvent["via"],
): void {
  const state = fieldsOf(part.state);
  const { start, end } = fieldsOf(state.time);
  transcript.enter({ raw, at: timeOf(start) });
  const key = transcript.start(wordOf(part.tool), state.input, via);
  const answer = answerOf(part.tool, state);
  transcript.enter({ raw, at: timeOf(end) });
  if (answer) transcript.finish(key, answer);
  else transcript.omit("unanswered-call");
  if (part.tool === "task" && answer?.outcome !== "refused")
    subAgents.launched(transcript, wordOf(fieldsOf(state.metadata).sessionId));
}

function readPart(transcript: Transcript, role: Role, { fields: part, raw }: JsonNode): void {
  const type = wordOf(part.type) ?? "no type";
  transcript.enter({ raw, at: timeOf(fieldsOf(part.time).start) });
  if (type === "text") transcript.message(part.synthetic === true ? "system" : role, textOf(part.text));
  else if (type === "file") transcript.message(role, `[file ${textOf(part.filename ?? part.mime)}]`);
  else if (type === "compaction") transcript.compaction();
  else if (type === "reasoning") transcript.omit("reasoning");
  else transcript.omit(BOOKKEEPING.includes(type) ? "bookkeeping" : "unknown-record", type);
}

function readUsage(transcript: Transcript, info: Fields, tokens: unknown): void {
  const { input, output, reasoning, cache } = fieldsOf(tokens);
  const context_tokens = tokensOf(input, fieldsOf(cache).read, fieldsOf(cache).write) || undefined;
  transcript.modelCall({ model: wordOf(info.modelID), context_tokens, output_tokens: tokensOf(output, reasoning) });
}

/** A reply may take several steps, each a model call. The message's own usage is only that of the last. */
function readMessage(transcript: Transcript, subAgents: SubAgents, message: JsonNode, via: ToolCallEvent["via"]): void {
  const info = fieldsOf(message.fields.info);
  const parts = message.list("parts");
  const steps = parts.filter(({ fields }) => fields.type === "step-finish").map(({ fields }) => fields.tokens);
  const isReply = info.role === "assistant";
  const isInjected = isReply ? info.summary === true : transcript.agent !== undefined;
  const role = isInjected ? "system" : isReply ? "assistant" : "user";
  transcript.enter({ raw: message.raw, at: timeOf(fieldsOf(info.time).created) });
  if (isReply && via === undefined && parts.length > 0) readUsage(transcript, info, steps.shift() ?? info.tokens);
  for (const part of parts) {
    if (part.fields.type === "tool") readTool(transcript, subAgents, part, via);
    else readPart(transcript, role, part);
    if (part.fields.type === "step-finish" && steps.length > 0) readUsage(transcript, info, steps.shift());
  }
}

const announcesCommand = (message: JsonNode | undefined): boolean =>
  listOf(message?.fields.parts).some((part) => fieldsOf(part).synthetic && fieldsOf(part).text === USER_COMMAND);

const readSession =
  (messages: readonly JsonNode[], { id, parentID, agent, title }: Fields = {}): EpisodeReader =>
  (transcript, subAgents) => {
    if (wordOf(parentID)) transcript.agent = subAgents.meet(wordOf(id) ?? "sub-agent", wordOf(agent));
    transcript.title = wordOf(title);
    for (const [index, message] of messages.entries())
      readMessage(transcript, subAgents, message, announcesCommand(messages[index - 1]) ? "user" : undefined);
  };

/** What `opencode export` prints, or the list of messages that its server gives. */
export const OPENCODE: DocumentFormat = {
  name: "opencode",
  label: "opencode",
  recognises: (record) =>
    record.has("messages.info.role") ||
    (record.has("info.role") && (record.has("parts") || record.has("info.sessionID"))) ||
    (record.has("info.projectID") && record.has("messages")),
  episodes(roots) {
    const items = roots.flatMap((root) => root.spread());
    if (items.some(({ fields }) => Array.isArray(fields.parts))) return [readSession(items)];
    return items
      .filter(({ fields }) => Array.isArray(fields.messages))
      .map((session) => readSession(session.list("messages"), fieldsOf(session.fields.info)));
  },
};
