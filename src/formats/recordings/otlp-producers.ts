import { addTo } from "../../model";
import { type Fields, parseJson, valueIfOk } from "../session/json";
import { answerOfGeminiCall, GEMINI_SHELL } from "./gemini-output";
import type { Span } from "./otlp-spans";
import { embeddedFields, fieldsOf, listOf, textOf, tokensOf, wordOf } from "./values";

// The AI SDK, Gemini CLI and Claude Code each have a layout of their own, which is put into the GenAI conventions here.

const OPERATION = "gen_ai.operation.name";
const GEMINI_OPERATIONS = new Map([
  ["llm_call", "chat"],
  ["agent_call", "invoke_agent"],
]);

const adding = (span: Span, attributes: Fields): Span => ({
  ...span,
  attributes: { ...span.attributes, ...attributes },
});
const unpacked = (value: unknown): unknown =>
  typeof value === "string" ? (valueIfOk(parseJson(value)) ?? value) : value;

function fromAiSdk(span: Span, operation: string): Span {
  const get = (...names: string[]): unknown =>
    names.map((name) => span.attributes[`ai.${name}`]).find((value) => value !== undefined);
  if (operation === "ai.toolCall") {
    return adding(span, {
      [OPERATION]: "execute_tool",
      "gen_ai.tool.name": get("toolCall.name"),
      "gen_ai.tool.call.arguments": get("toolCall.args", "toolCall.input"),
      "gen_ai.tool.call.result": unpacked(get("toolCall.result", "toolCall.output")),
    });
  }
  // The span around a run of steps holds the sum of their usage.
  if (!/\.do(Generate|Stream)$/.test(operation)) return adding(span, { [OPERATION]: operation });
  const requests = listOf(unpacked(get("response.toolCalls"))).map((call) => ({
    type: "tool_call",
    name: fieldsOf(call).toolName,
  }));
  return adding(span, {
    [OPERATION]: "chat",
    "gen_ai.input.messages": get("prompt.messages"),
    "gen_ai.output.messages": [{ role: "assistant", content: get("response.text"), parts: requests }],
  });
}

/** Gemini CLI writes the request and the finished call as JSON, which it cuts short when it is long. */
function fromGeminiTool(span: Span): Span {
  const { "gen_ai.input.messages": input, "gen_ai.output.messages": output } = span.attributes;
  const { status, response } = embeddedFields(output);
  const name = span.attributes["gen_ai.tool.name"];
  const call = adding(span, {
    [OPERATION]: "execute_tool",
    "gen_ai.tool.call.arguments": embeddedFields(input).args ?? span.attributes["gen_ai.tool.call.arguments"],
  });
  const ending = answerOfGeminiCall({ name, status, result: fieldsOf(response).responseParts });
  // A command that fails is still a call that succeeded, so only its output tells.
  const isUnknown = name === GEMINI_SHELL && span.error === undefined;
  return { ...call, ending: ending ?? (isUnknown ? { outcome: "unknown" } : undefined) };
}

/** Whether the call was allowed, and how it went, are in spans of their own below it. */
function fromClaudeTool(span: Span, children: readonly Span[]): Span {
  const { tool_name, tool_input, full_command, file_path, skill_name } = span.attributes;
  const child = (name: string): Span | undefined => children.find((each) => each.name === `claude_code.tool.${name}`);
  const execution = child("execution");
  const shown = span.events.get("tool.output") ?? execution?.events.get("tool.output") ?? {};
  const details = Object.entries({
    command: full_command ?? shown.bash_command,
    file_path: file_path ?? shown.file_path,
    skill: skill_name,
  }).filter(([, value]) => value !== undefined);
  const args = {
    ...embeddedFields(textOf(tool_input).replace(/^\[TOOL INPUT.*\n/, "")),
    ...Object.fromEntries(details),
  };
  const failed = [execution, span].find(
    (each) => each && (each.error !== undefined || String(each.attributes.success) === "false"),
  );
  const call = adding(span, {
    [OPERATION]: "execute_tool",
    ...(tool_name !== undefined && { "gen_ai.tool.name": tool_name }),
    ...(Object.keys(args).length > 0 && { "gen_ai.tool.call.arguments": args }),
    "gen_ai.tool.call.result": shown.output ?? shown.content ?? shown.diff,
  });
  const isRefused = !execution && /^(reject|deny)/.test(textOf(child("blocked_on_user")?.attributes.decision));
  if (isRefused) return { ...call, ending: { outcome: "refused" } };
  return { ...call, error: failed && textOf(failed.attributes.error ?? failed.error) };
}

function fromClaudeCode(span: Span, children: readonly Span[]): Span {
  const { attributes } = span;
  const [name] = span.name.split(" ");
  const own = { ...span, agent: wordOf(attributes.agent_id) };
  if (name === "claude_code.tool") return fromClaudeTool(own, children);
  if (name === "claude_code.interaction" && attributes.user_prompt !== "<REDACTED>") {
    return { ...adding(span, { [OPERATION]: name }), prompt: wordOf(attributes.user_prompt) };
  }
  if (name !== "claude_code.llm_request") return adding(span, { [OPERATION]: name });
  const input = tokensOf(attributes.input_tokens, attributes.cache_read_tokens, attributes.cache_creation_tokens);
  return adding(own, {
    [OPERATION]: "chat",
    "gen_ai.request.model": attributes["gen_ai.request.model"] ?? attributes.model,
    "gen_ai.usage.input_tokens": input ?? attributes["gen_ai.usage.input_tokens"],
    "gen_ai.usage.output_tokens": attributes.output_tokens ?? attributes["gen_ai.usage.output_tokens"],
    "gen_ai.output.messages": [{ role: "assistant", content: attributes["response.model_output"] }],
  });
}

export function inGenAiTerms(spans: readonly Span[]): Span[] {
  const children = new Map<string, Span[]>();
  for (const span of spans) addTo(children, `${span.trace} ${span.parentId}`, span);
  return spans.map((span) => {
    if (span.name.startsWith("claude_code."))
      return fromClaudeCode(span, children.get(`${span.trace} ${span.id}`) ?? []);
    const operation = wordOf(span.attributes[OPERATION]) ?? "";
    if (operation === "tool_call") return fromGeminiTool(span);
    const renamed = GEMINI_OPERATIONS.get(operation);
    if (renamed) return adding(span, { [OPERATION]: renamed });
    const sdkOperation = wordOf(span.attributes["ai.operationId"]) ?? span.name;
    return operation === "" && /^ai\.(toolCall|(generate|stream)(Text|Object))/.test(sdkOperation)
      ? fromAiSdk(span, sdkOperation)
      : span;
  });
}
