import { parse } from "jsonc-parser";
import { answerOfGeminiCall, GEMINI_SHELL } from "./gemini-output";
import { attribute } from "./otlp-attributes";
import { adding, OPERATION, type Span, unpacked, unspannedCall } from "./otlp-spans";
import { fieldsOf, listOf, textOf, wordOf } from "./values";

const [INPUT, OUTPUT] = ["gen_ai.input.messages", "gen_ai.output.messages"];

const isCut = (value: unknown): value is string =>
  typeof value === "string" && /\.\.\.\[TRUNCATED[^\]]*\]$/.test(value.slice(-60));

/** Gemini CLI writes JSON, which it cuts short when it is long. This gives as much as there is. */
function recorded(value: unknown): unknown {
  try {
    return isCut(value) ? parse(value) : unpacked(value);
  } catch {
    // It is nested too deep for the parser.
    return undefined;
  }
}

const requestOf = ({ attributes }: Span): Record<string, unknown> => fieldsOf(recorded(attributes[INPUT]));

function fromTool(span: Span): Span {
  const { status, response } = fieldsOf(recorded(span.attributes[OUTPUT]));
  const name = span.attributes["gen_ai.tool.name"];
  const call = adding(span, {
    [OPERATION]: "execute_tool",
    "gen_ai.tool.call.arguments": requestOf(span).args ?? span.attributes["gen_ai.tool.call.arguments"],
  });
  const result = listOf(fieldsOf(response).responseParts);
  const { output, error } = fieldsOf(fieldsOf(fieldsOf(result[0]).functionResponse).response);
  const answer = answerOfGeminiCall({ name, status, result });
  // A command that fails is still a call that succeeded, so only the end of its output tells.
  const isWhole = typeof (output ?? error) === "string" && !isCut(output ?? error);
  const isUnknown =
    name === GEMINI_SHELL && span.error === undefined && !isWhole && (answer?.outcome ?? "succeeded") === "succeeded";
  const ending = isUnknown ? ({ outcome: "unknown", output: answer?.output ?? "" } as const) : answer;
  return { ...call, ending, lacksArguments: isCut(span.attributes[INPUT]) };
}

/** A call that the user, a policy or a check of its arguments stopped is only in the span of its batch. */
function refusalsIn(batch: Span, ran: ReadonlySet<unknown>): Span[] {
  return listOf(recorded(batch.attributes[OUTPUT]))
    .map(fieldsOf)
    .flatMap(({ status, request, response }): Span[] => {
      const { callId, name, args } = fieldsOf(request);
      if ((status !== "error" && status !== "cancelled") || name === undefined || ran.has(callId)) return [];
      const output = answerOfGeminiCall({ name, status, result: fieldsOf(response).responseParts })?.output ?? "";
      return [{ ...unspannedCall(batch, name, args, undefined), ending: { outcome: "refused", output } }];
    });
}

function fromModelCall(span: Span, hasPromptSpans: boolean): Span {
  // The conversation is streamed, as a list of chunks. A lone reply is to a question of the program's own.
  const output = recorded(span.attributes[OUTPUT]);
  const isAside = fieldsOf(output).parts !== undefined;
  const parts = listOf(output).flatMap((chunk) => listOf(fieldsOf(chunk).parts));
  const spoken = parts.map(fieldsOf).filter(({ thought }) => !thought);
  return adding(span, {
    [OPERATION]: "chat",
    [INPUT]: isAside || hasPromptSpans ? undefined : span.attributes[INPUT],
    [OUTPUT]: [{ role: "assistant", content: spoken.map(({ text }) => textOf(text)).join(""), parts }],
  });
}

/** Puts Gemini CLI's spans into the GenAI conventions, and leaves the others as they are. */
export function fromGemini(spans: readonly Span[]): Span[] {
  const all = (operation: string): Span[] => spans.filter(({ attributes }) => attributes[OPERATION] === operation);
  const ran = new Set(all("tool_call").map((span) => span.attributes["gen_ai.tool.call.id"] ?? requestOf(span).callId));
  // A model call's copy of the conversation is soon cut short, so these are the better source of prompts.
  const prompts = all("user_prompt").filter(({ attributes }) => attributes[INPUT] !== undefined);
  const prompted = new Set(prompts.map((span) => attribute(span, "session")));
  return spans.flatMap((span) => {
    switch (span.attributes[OPERATION]) {
      case "tool_call":
        return fromTool(span);
      case "schedule_tool_calls":
        return [span, ...refusalsIn(span, ran)];
      case "llm_call":
        return fromModelCall(span, prompted.has(attribute(span, "session")));
      case "user_prompt":
        return { ...span, prompt: wordOf(span.attributes[INPUT]) };
      case "agent_call":
        return adding(span, { [OPERATION]: "invoke_agent" });
      default:
        return span;
    }
  });
}
