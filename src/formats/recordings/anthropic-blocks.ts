import type { Fields } from "../session/json";
import type { Answer, Role, Transcript } from "./transcript";
import { fieldsOf, integerOf, textOf, wordOf } from "./values";

/** Only the wording tells a call that never ran from one that ran and failed. */
const REFUSAL =
  /^(<tool_use_error>|The user doesn't want to|\[Request interrupted by user for tool use|Permission (to use|for this)|Claude requested permissions|This command requires approval|\w*ToolUse:\S+ hook error|Hook \S+ denied|[^\n]{0,80} operation blocked by hook)/;

export function answerOfBlock(block: Fields): Answer {
  const output = textOf(block.content);
  if (block.is_error !== true) return { outcome: "succeeded", output };
  if (REFUSAL.test(output)) return { outcome: "refused", output };
  return { outcome: "failed", output, exit_code: integerOf(/^(?:Error: )?Exit code (-?\d+)/.exec(output)?.[1]) };
}

export const blocksOf = (content: unknown): Fields[] =>
  (Array.isArray(content) ? content : [content ?? ""]).map((block) =>
    typeof block === "string" ? { type: "text", text: block } : fieldsOf(block),
  );

/** One part of a message's content, as Anthropic's API and Claude Code write it. */
export function readBlock(transcript: Transcript, role: Role, block: Fields): void {
  const type = wordOf(block.type) ?? "";
  if (type === "tool_use") transcript.call(wordOf(block.id), wordOf(block.name), block.input);
  else if (type.endsWith("_tool_use")) transcript.call(wordOf(block.id), wordOf(block.name), block.input, "nested");
  else if (type.endsWith("tool_result")) {
    const isError = block.is_error === true || /_error$/.test(wordOf(fieldsOf(block.content).type) ?? "");
    transcript.result(wordOf(block.tool_use_id), answerOfBlock({ ...block, is_error: isError }));
  } else if (/thinking|reasoning/.test(type)) transcript.omit("reasoning");
  else transcript.message(role, textOf(block));
}
