import { answerOfGeminiCall } from "../../formats/recordings/gemini-output";
import type { Answer } from "../../formats/recordings/transcript";
import { fieldsOf, textOf } from "../../formats/recordings/values";
import type { Fields } from "../../formats/session/json";
import { type Client, decisionDenial, interrupted } from "./client";

/** Without a terminal, what a hook said at the start is put before the first prompt. */
const HOOK_CONTEXT = /^<hook_context>.*?<\/hook_context>\s*/s;

function textOfPart(part: unknown): string {
  const { text, inlineData } = fieldsOf(part);
  return inlineData ? "[image]" : textOf(text ?? part);
}

function answerOf({ tool_name: name, tool_response }: Fields): Answer {
  const { llmContent, error } = fieldsOf(tool_response);
  const output = [llmContent].flat().map(textOfPart).join("\n") || textOf(fieldsOf(error).message ?? error);
  const result = { functionResponse: { response: { output } } };
  const answer = answerOfGeminiCall({ name, result, status: error ? "error" : "success" }) as Answer;
  return answer.outcome === "unknown" ? interrupted(answer.output) : answer;
}

export const GEMINI: Client = {
  label: "Gemini CLI",
  moments: {
    SessionStart: "start",
    BeforeAgent: "prompt",
    BeforeTool: "call",
    AfterTool: "result",
    AfterAgent: "reply",
  },
  answerOf,
  messageOf: (prompt) => ({ role: "user", text: prompt.replace(HOOK_CONTEXT, "") }),
  isBriefedOnPrompts: true,
  denial: decisionDenial,
};
