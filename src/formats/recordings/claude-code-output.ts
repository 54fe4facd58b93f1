import type { Fields } from "../session/json";
import { type Answer, outcomeOfExit } from "./transcript";
import { integerOf, wordOf } from "./values";

export const NOT_A_PERSON =
  /^\s*(<(command-|local-command-|system-reminder|task-notification|ide_)|\[Request interrupted)/;
const BACKGROUND = /^Command (?:running in background|was manually backgrounded by user) with ID: ([\w-]+)/;
export const POLLERS = ["TaskOutput", "BashOutput"];

export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

/** The task's id, if a tool's result says that its work goes on. */
export const backgroundTaskOf = (details: Fields, output: string): string | undefined =>
  details.status === "async_launched"
    ? wordOf(details.agentId)
    : (wordOf(details.backgroundTaskId) ?? BACKGROUND.exec(output)?.[1]);

/** The news of background tasks in a message. */
export const notificationsIn = (text: string): { callId?: string; taskId?: string; output: string }[] =>
  text
    .split("<task-notification>")
    .slice(1)
    .map((notice) => ({
      callId: tagged(notice, "tool-use-id"),
      taskId: tagged(notice, "task-id"),
      output: `<task-notification>${notice}`,
    }));

/** Undefined while the task still runs. */
export function answerOfTask(output: string): Answer | undefined {
  const status = tagged(output, "status") ?? "";
  if (!["completed", "failed", "killed", "stopped"].includes(status)) return undefined;
  const code = integerOf(
    tagged(output, "exit_code") ?? /exit code (-?\d+)\)?$/.exec(tagged(output, "summary") ?? "")?.[1],
  );
  if (status === "failed") return { outcome: "failed", output, exit_code: code };
  return { outcome: status === "completed" ? outcomeOfExit(code ?? 0) : "unknown", output, exit_code: code };
}
