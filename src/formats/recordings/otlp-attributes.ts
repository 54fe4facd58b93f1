import { type Fields, parseJson, valueIfOk } from "../session/json";
import type { Span } from "./otlp-spans";
import type { Usage } from "./transcript";
import { fieldsOf, listOf, textOf, tokensOf, wordOf } from "./values";

/** What the GenAI conventions, OpenInference, Google's ADK and the AI SDK call each thing. */
const NAMES = {
  kind: ["gen_ai.operation.name", "openinference.span.kind"],
  session: ["gen_ai.conversation.id", "session.id"],
  agent: ["gen_ai.agent.name", "agent.name"],
  tool: ["gen_ai.tool.name", "tool.name"],
  arguments: ["gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value"],
  result: ["gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "output.value"],
  model: ["gen_ai.response.model", "gen_ai.request.model", "llm.model_name", "ai.model.id"],
  response: ["gen_ai.response.id"],
  inputTokens: [
    "gen_ai.usage.input_tokens",
    "gen_ai.usage.prompt_tokens",
    "llm.token_count.prompt",
    "ai.usage.inputTokens",
    "ai.usage.promptTokens",
  ],
  outputTokens: [
    "gen_ai.usage.output_tokens",
    "gen_ai.usage.completion_tokens",
    "llm.token_count.completion",
    "ai.usage.outputTokens",
    "ai.usage.completionTokens",
  ],
} as const;

/** Producers spell these in many ways, such as `cache_read.input_tokens` and `cacheReadTokens`. */
const CACHED_TOKENS = [/cache_?read|cached/i, /cache_?(creation|write)/i];
const USAGE = /^(gen_ai\.usage|llm\.token_count|ai\.usage)\./;

const FLAT_MESSAGES = {
  input: /^(?:llm\.input_messages|gen_ai\.prompt)\.(\d+)\.(?:message\.)?(.+)$/,
  output: /^(?:llm\.output_messages|gen_ai\.completion)\.(\d+)\.(?:message\.)?(.+)$/,
};

export const attribute = ({ attributes }: Span, thing: keyof typeof NAMES): unknown =>
  NAMES[thing].map((name) => attributes[name]).find((value) => value !== undefined);

export function kindOf(span: Span): "tool" | "model" | "agent" | undefined {
  const kinds = NAMES.kind.map((name) => wordOf(span.attributes[name])?.toLowerCase());
  const is = (...wanted: string[]): boolean => wanted.some((kind) => kinds.includes(kind));
  if (is("execute_tool", "tool")) return "tool";
  if (is("chat", "text_completion", "generate_content", "llm")) return "model";
  if (is("invoke_agent", "agent")) return "agent";
  return kinds.every((kind) => kind === undefined) && attribute(span, "inputTokens") !== undefined
    ? "model"
    : undefined;
}

/** The input should include the cached tokens. One that is smaller than they are has left them out. */
function contextOf(span: Span): number | undefined {
  const input = tokensOf(attribute(span, "inputTokens"));
  const usage = Object.entries(span.attributes).filter(([name]) => USAGE.test(name));
  const cached = tokensOf(...CACHED_TOKENS.map((kind) => usage.find(([name]) => kind.test(name))?.[1])) ?? 0;
  return input !== undefined && input < cached ? input + cached : input;
}

export const usageOf = (span: Span): Usage => ({
  model: wordOf(attribute(span, "model")),
  context_tokens: contextOf(span),
  output_tokens: tokensOf(attribute(span, "outputTokens")),
});

interface SpanMessage {
  role: unknown;
  text: string;
  /** The tools that it asks for. */
  requests: string[];
}

function structuredMessage({ role, parts, content }: Fields): SpanMessage {
  const all = listOf(parts).map(fieldsOf);
  // Gemini's parts have no type.
  const texts = all.filter(({ type, text, thought }) => (type === undefined ? text && !thought : type === "text"));
  const requests = all.map((part) => (part.type === "tool_call" ? part : fieldsOf(part.functionCall)).name);
  return {
    role,
    text: textOf(content ?? texts.map((part) => textOf(part.content ?? part.text))),
    requests: requests.filter(Boolean).map(textOf),
  };
}

export function messagesOf({ attributes }: Span, side: "input" | "output"): SpanMessage[] {
  const recorded = attributes[`gen_ai.${side}.messages`];
  const structured = listOf(typeof recorded === "string" ? valueIfOk(parseJson(recorded)) : recorded);
  if (structured.length > 0) return structured.map(fieldsOf).map(structuredMessage);
  const messages = new Map<number, SpanMessage>();
  for (const [name, value] of Object.entries(attributes)) {
    const [, index, field] = FLAT_MESSAGES[side].exec(name) ?? [];
    if (field === undefined) continue;
    const message = messages.get(Number(index)) ?? { role: undefined, text: "", requests: [] };
    messages.set(Number(index), message);
    if (field === "role") message.role = value;
    else if (/^content$|^contents\..*\.text$/.test(field)) message.text += textOf(value);
    else if (/^tool_calls\..*\.name$/.test(field)) message.requests.push(textOf(value));
  }
  return [...messages].sort(([a], [b]) => a - b).map(([, message]) => message);
}
