// Codex tells a hook what a command printed, but not how it ended. That is in its own transcript, the rollout.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { readCodexEnding, readCodexOutput, readMcpEnding } from "../../formats/recordings/codex-output";
import type { Answer } from "../../formats/recordings/transcript";
import { embeddedFields, fieldsOf, textOf, wordOf } from "../../formats/recordings/values";
import { type Fields, isRecord } from "../../formats/session/json";
import type { LogHead } from "../../node/log-head";
import { type Client, permissionDenial } from "./client";

/** A record may hold a megabyte of output twice. */
const SEARCHED_BYTES = 3 << 20;
const ENDINGS = ["exec_command_end", "CommandExecution", "patch_apply_end", "FileChange"];
const LINE_FEED = 10;

/** The last part of the rollout. Undefined if there is none that can be read. */
function rolloutOf({ transcript_path: path }: Fields): Buffer | undefined {
  try {
    const status = statSync(textOf(path));
    if (!status.isFile()) return undefined;
    const bytes = Buffer.allocUnsafe(Math.min(status.size, SEARCHED_BYTES));
    const file = openSync(textOf(path), "r");
    const length = readSync(file, bytes, 0, bytes.length, status.size - bytes.length);
    closeSync(file);
    return bytes.subarray(0, length);
  } catch {
    return undefined;
  }
}

/** An event's word is better than that of the call's output, which may say only that it still runs. */
function endingIn(rollout: Buffer, call: string): Answer | undefined {
  let fromOutput: Answer | undefined;
  for (let end = rollout.length; end > 0; ) {
    const found = rollout.lastIndexOf(JSON.stringify(call), end - 1);
    if (found < 0) break;
    end = rollout.lastIndexOf(LINE_FEED, found) + 1;
    const lineEnd = rollout.indexOf(LINE_FEED, found);
    const payload = fieldsOf(embeddedFields(rollout.toString("utf8", end, lineEnd < 0 ? undefined : lineEnd)).payload);
    const item = payload.type === "item_completed" ? fieldsOf(payload.item) : payload;
    if (wordOf(item.call_id ?? item.id) !== call) continue;
    const type = textOf(item.type);
    if (ENDINGS.includes(type)) return readCodexEnding(item);
    if (type.endsWith("_call")) break;
    if (type.endsWith("_output")) fromOutput ??= readCodexOutput(item.output).answer;
  }
  return fromOutput?.outcome === "running" ? undefined : fromOutput;
}

function answerOf(input: Fields): Answer {
  const { tool_name, tool_use_id, tool_response: response } = input;
  if (isRecord(response) && Array.isArray(response.content)) return readMcpEnding({ result: response });
  if (tool_name !== "Bash") return readCodexOutput(response).answer;
  const rollout = rolloutOf(input);
  const ending = rollout && endingIn(rollout, textOf(tool_use_id));
  if (ending) return { ...ending, output: ending.output || textOf(response) };
  // The rollout may lag, so the next hook looks again.
  return rollout ? { outcome: "running", output: textOf(response) } : withoutRollout(response);
}

function withoutRollout(response: unknown): Answer {
  if (isRecord(response) && "exit_code" in response)
    return readCodexEnding({ aggregated_output: response.output, ...response });
  const { answer } = readCodexOutput(response);
  return answer.outcome === "succeeded" && answer.exit_code === undefined ? { ...answer, outcome: "unknown" } : answer;
}

/** A command that ends in the background, or a call that fails or is declined, has no hook event. */
function lateAnswers(input: Fields, { world, results }: LogHead): [string, Answer][] {
  const open = [...world.calls.keys()].filter((call) => call !== input.tool_use_id);
  const rollout = open.length > 0 ? rolloutOf(input) : undefined;
  return open.flatMap((call): [string, Answer][] => {
    const printed = results.running.get(call);
    const answer =
      rollout && (endingIn(rollout, call) ?? (printed === undefined ? undefined : withoutRollout(printed)));
    return answer && answer.outcome !== "running" ? [[call, answer]] : [];
  });
}

export const CODEX: Client = {
  label: "Codex",
  moments: {
    SessionStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "call",
    PostToolUse: "result",
    Stop: "reply",
  },
  answerOf,
  lateAnswers,
  denial: permissionDenial,
};
