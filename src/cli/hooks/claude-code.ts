import { answerOfBlock } from "../../formats/recordings/anthropic-blocks";
import {
  answerOfTask,
  backgroundTaskOf,
  NOT_A_PERSON,
  notificationsIn,
  POLLERS,
} from "../../formats/recordings/claude-code-output";
import { type Answer, outcomeOfExit } from "../../formats/recordings/transcript";
import { fieldsOf, integerOf, listOf, textOf, wordOf } from "../../formats/recordings/values";
import type { Fields } from "../../formats/session/json";
import type { LogHead } from "../../node/log-head";
import { type Client, interrupted, permissionDenial } from "./client";

/** Their results repeat the whole file, which the model is not shown. */
const EDITORS = ["Edit", "MultiEdit", "Write", "NotebookEdit"];

/** A hook gets a tool's own data. This is the part of it that the model reads. */
function outputOf(tool: string, response: unknown): string {
  const { stdout, stderr, content, file } = fieldsOf(response);
  if (EDITORS.includes(tool) && typeof response !== "string") return "";
  if (tool === "Read" && file) return textOf(fieldsOf(file).content);
  if (typeof stdout === "string" && !tool.startsWith("mcp__"))
    return [stdout, textOf(stderr)].filter(Boolean).join("\n");
  const isBlocks = (parts: unknown): boolean =>
    listOf(parts).some((part) => "text" in fieldsOf(part) && fieldsOf(part).type === "text");
  if (isBlocks(content)) return textOf(content);
  return Array.isArray(response) && !listOf(response).every((part) => fieldsOf(part).type)
    ? JSON.stringify(response)
    : textOf(response);
}

const inBackground = (task: string): string => `Running in the background with ID: ${task}`;

function answerOf({ hook_event_name, tool_name, tool_response, error, is_interrupt }: Fields): Answer {
  if (hook_event_name === "PostToolUseFailure")
    return is_interrupt === true ? interrupted(textOf(error)) : answerOfBlock({ content: error, is_error: true });
  const details = fieldsOf(tool_response);
  const output = outputOf(textOf(tool_name), tool_response);
  const task = backgroundTaskOf(details, output);
  if (task !== undefined) return { outcome: "running", output: inBackground(task) };
  if (details.interrupted === true) return interrupted(output);
  // Exit code 1 passes for "no matches" when a script ends in grep, even if an earlier command gave it.
  if (details.returnCodeInterpretation) return { outcome: "failed", output, exit_code: 1 };
  return { outcome: details.isError === true || details.success === false ? "failed" : "succeeded", output };
}

/** From the data of a call that asks after a task. Undefined while it runs. */
function answerOfPoll(response: unknown): Answer | undefined {
  if (typeof response === "string") return answerOfTask(response);
  const task = fieldsOf(fieldsOf(response).task ?? response);
  const [output, code] = [textOf(task.output ?? task.stdout), integerOf(task.exitCode)];
  if (task.status === "killed") return interrupted(output);
  if (task.status === "failed") return { outcome: "failed", output, exit_code: code };
  return task.status === "completed" ? { outcome: outcomeOfExit(code ?? 0), output, exit_code: code } : undefined;
}

function lateAnswers({ prompt, tool_name, tool_input, tool_response }: Fields, head: LogHead): [string, Answer][] {
  const { task_id, bash_id } = fieldsOf(tool_input);
  const news = POLLERS.includes(textOf(tool_name))
    ? [{ taskId: wordOf(task_id ?? bash_id), answer: answerOfPoll(tool_response) }]
    : notificationsIn(textOf(prompt)).map(({ taskId, output }) => ({ taskId, answer: answerOfTask(output) }));
  return [...head.results.running].flatMap(([call, said]): [string, Answer][] => {
    const answer = news.find(({ taskId = "" }) => said === inBackground(taskId))?.answer;
    return answer ? [[call, answer.outcome === "unknown" ? interrupted(answer.output) : answer]] : [];
  });
}

export const CLAUDE_CODE: Client = {
  label: "Claude Code",
  moments: {
    SessionStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "call",
    PostToolUse: "result",
    PostToolUseFailure: "result",
    Stop: "reply",
  },
  answerOf,
  lateAnswers,
  messageOf: (text) => ({ role: NOT_A_PERSON.test(text) ? "system" : "user", text }),
  hasOnFailure: true,
  denial: permissionDenial,
};
