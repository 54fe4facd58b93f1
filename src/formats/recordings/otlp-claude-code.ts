import { addTo } from "../../model";
import { adding, OPERATION, type Span } from "./otlp-spans";
import { embeddedFields, textOf, tokensOf, wordOf } from "./values";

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

function fromClaudeSpan(span: Span, children: readonly Span[]): Span {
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

/** Puts Claude Code's spans into the GenAI conventions, and leaves the others as they are. */
export function fromClaudeCode(spans: readonly Span[]): Span[] {
  const children = new Map<string, Span[]>();
  for (const span of spans) addTo(children, `${span.trace} ${span.parentId}`, span);
  return spans.map((span) =>
    span.name.startsWith("claude_code.") ? fromClaudeSpan(span, children.get(`${span.trace} ${span.id}`) ?? []) : span,
  );
}
