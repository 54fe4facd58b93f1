// What the plugin that `connect openclaw` writes passes on.
import { type Answer, outcomeOfExit } from "../../formats/recordings/transcript";
import { fieldsOf, integerOf, textOf, wordOf } from "../../formats/recordings/values";
import type { Fields } from "../../formats/session/json";
import type { LogHead } from "../../node/log-head";
import { type Client, decisionDenial, interrupted } from "./client";

const inBackground = (session: string | undefined): string => `Running in the background as session ${session}`;

function answerOf({ tool_name, tool_response, error }: Fields): Answer {
  const { content, details, isError } = fieldsOf(tool_response);
  const { status, exitCode, sessionId, aggregated } = fieldsOf(details);
  const output = textOf(aggregated ?? content ?? tool_response) || textOf(error);
  if (status === "running" && tool_name === "exec")
    return { outcome: "running", output: inBackground(wordOf(sessionId)) };
  if (/^(blocked|approval-\w+)$/.test(textOf(status))) return { outcome: "refused", output };
  const code = integerOf(exitCode);
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  if (status === "failed" && tool_name === "exec") return interrupted(output);
  return { outcome: error || isError === true || status === "failed" ? "failed" : "succeeded", output };
}

/** The `process` tool asks after a command in the background. */
function lateAnswers(input: Fields, { results }: LogHead): [string, Answer][] {
  const { status, sessionId } = fieldsOf(fieldsOf(input.tool_response).details);
  if (input.tool_name !== "process" || (status !== "completed" && status !== "failed")) return [];
  const answer = answerOf(input);
  const ending = answer.exit_code === undefined ? interrupted(answer.output) : answer;
  const isAsked = fieldsOf(input.tool_input).action === "poll";
  return [...results.running].flatMap(([call, said]) =>
    isAsked && said === inBackground(wordOf(sessionId)) ? [[call, ending]] : [],
  );
}

export const OPENCLAW: Client = {
  label: "OpenClaw",
  moments: { before_prompt_build: "prompt", before_tool_call: "call", after_tool_call: "result" },
  answerOf,
  lateAnswers,
  isBriefedOnPrompts: true,
  denial: decisionDenial,
};
