import { type Fields, parseJson, valueIfOk } from "../session/json";
import type { Span } from "./otlp-spans";
import type { Usage } from "./transcript";
import { fieldsOf, listOf, textOf, tokensOf, wordOf } from "./values";

/** What the GenAI conventions, OpenInference and Google's ADK call each thing. */
const NAMES = {
  kind: ["gen_ai.operation.name", "openinference.span.kind"],
  session: ["gen_ai.conversation.id", "session.id"],
  agent: ["gen_ai.agent.name", "agent.name"],
  tool: ["gen_ai.tool.name", "tool.name"],
  arguments: ["gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value"],
  result: ["gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "output.value"],
  model: ["gen_ai.response.model", "gen_ai.request.model", "llm.model_name"],
  response: ["gen_ai.response.id"],
  inputTokens: ["gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt"],
  outputTokens: ["gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion"],
} as const;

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

export const usageOf = (span: Span): Usage => ({
  model: wordOf(attribute(span, "model")),
  context_tokens: tokensOf(attribute(span, "inputTokens")),
  output_tokens: tokensOf(attribute(span, "outputTokens")),
});

interface SpanMessage {
  role: unknown;
  text: string;
  /** The tools that it asks for. */
  requests: string[];
}

function structuredMessage({ role, parts, content }: Fields): SpanMessage {
  const ofType = (type: string): Fields[] =>
    listOf(parts)
      .map(fieldsOf)
      .filter((part) => part.type === type);
  return {
    role,
    text: textOf(content ?? ofType("text").map((part) => textOf(part.content))),
    requests: ofType("tool_call").map(({ name }) => textOf(name)),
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
