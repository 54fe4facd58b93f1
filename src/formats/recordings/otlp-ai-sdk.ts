import { addTo } from "../../model";
import type { Fields } from "../session/json";
import { adding, OPERATION, type Span, unpacked, unspannedCall } from "./otlp-spans";
import type { Answer } from "./transcript";
import { fieldsOf, listOf, textOf, wordOf } from "./values";

const NEVER_RAN = /^(Invalid input for tool|Model tried to call unavailable tool)/;

const get = ({ attributes }: Span, ...names: string[]): unknown =>
  names.map((name) => attributes[`ai.${name}`]).find((value) => value !== undefined);
const recordsOf = (value: unknown): Fields[] => listOf(unpacked(value)).map(fieldsOf);

function roleOf(span: Span): "call" | "step" | "run" | undefined {
  if (wordOf(span.attributes[OPERATION]) !== undefined) return undefined;
  const operation = wordOf(get(span, "operationId")) ?? span.name;
  if (operation === "ai.toolCall") return "call";
  if (!/^ai\.(generate|stream)(Text|Object)/.test(operation)) return undefined;
  return /\.do(Generate|Stream)$/.test(operation) ? "step" : "run";
}

/** The result of a call, as the first later prompt that holds it tells it to the model. */
function resultIn(steps: readonly Span[], id: string): { output: Fields; isProviders: boolean } | undefined {
  for (const step of steps) {
    const prompt = get(step, "prompt.messages");
    if (!textOf(prompt).includes(id)) continue;
    for (const { role, content } of recordsOf(prompt).reverse()) {
      const result = recordsOf(content).find(({ type, toolCallId }) => type === "tool-result" && toolCallId === id);
      if (result)
        return { output: fieldsOf(result.output ?? { value: result.result }), isProviders: role === "assistant" };
    }
  }
  return undefined;
}

function endingOf({ type, value, reason }: Fields): Partial<Answer> | undefined {
  if (type === "execution-denied") return { outcome: "refused", output: textOf(reason) };
  if (!textOf(type).startsWith("error-")) return undefined;
  return { outcome: NEVER_RAN.test(textOf(value)) ? "refused" : "failed" };
}

/** A call has no span if the provider or the client ran it, or if it was denied or malformed. */
function fromStep(step: Span, unspanned: readonly Fields[], later: () => Span[]): Span[] {
  const unproven: string[] = [];
  const calls = unspanned.flatMap(({ toolCallId, toolName, input, args, providerExecuted }): Span[] => {
    const result = resultIn(later(), textOf(toolCallId));
    if (!result && providerExecuted !== true) {
      unproven.push(textOf(toolName));
      return [];
    }
    const call = unspannedCall(step, toolName, input ?? args, result?.output.value);
    const via = providerExecuted === true || result?.isProviders ? "nested" : undefined;
    return [{ ...call, via, ending: result ? endingOf(result.output) : { outcome: "unknown" } }];
  });
  const chat = adding(step, {
    [OPERATION]: "chat",
    "gen_ai.input.messages": get(step, "prompt.messages"),
    "gen_ai.output.messages": [{ role: "assistant", content: get(step, "response.text") }],
  });
  return [{ ...chat, unproven }, ...calls];
}

/** Puts the AI SDK's spans into the GenAI conventions, and leaves the others as they are. */
export function fromAiSdk(spans: readonly Span[]): Span[] {
  const steps = spans.filter((span) => roleOf(span) === "step");
  const calls = spans.filter((span) => roleOf(span) === "call");
  const spanned = new Set(calls.map((call) => get(call, "toolCall.id")));
  const callsBelow = new Map<string, Span[]>();
  for (const call of calls) addTo(callsBelow, `${call.trace} ${call.parentId}`, call);
  return spans.flatMap((span) => {
    const role = roleOf(span);
    if (role === undefined) return span;
    if (role === "run")
      return adding(span, { [OPERATION]: "invoke_agent", "gen_ai.agent.name": get(span, "telemetry.functionId") });
    if (role === "call") {
      return adding(span, {
        [OPERATION]: "execute_tool",
        "gen_ai.tool.name": get(span, "toolCall.name"),
        "gen_ai.tool.call.arguments": get(span, "toolCall.args", "toolCall.input"),
        "gen_ai.tool.call.result": unpacked(get(span, "toolCall.result", "toolCall.output")),
      });
    }
    // A streamed step stays open until its tools have run, but the model had spoken by then.
    const end = callsBelow.get(`${span.trace} ${span.id}`)?.[0]?.start ?? span.end;
    const unspanned = recordsOf(get(span, "response.toolCalls")).filter(({ toolCallId }) => !spanned.has(toolCallId));
    return fromStep({ ...span, end }, unspanned, () => steps.slice(steps.indexOf(span) + 1));
  });
}
