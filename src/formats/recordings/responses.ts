import type { Fields } from "../session/json";
import { readCodexOutput } from "./codex-output";
import type { Dialect } from "./format";
import type { JsonNode } from "./json-node";
import { type Answer, outcomeOfExit, type Transcript } from "./transcript";
import { embeddedFields, fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

/** The caller runs these, and answers in an item of its own. The provider runs any other `_call`. */
const OWN_CALL = /^(function|custom_tool|local_shell|shell|apply_patch|computer)_call$/;
const FIRST_TYPE =
  /^(message|reasoning|(function|custom_tool|\w*shell|apply_patch|computer|\w+_search|mcp)_call(_output)?)$/;
/** The Agents SDK for JavaScript says `_result`, and `callId`. */
const RESULT = /_call_(output|result)$/;
/** The calls that a program makes are items of their own. */
const BOOKKEEPING =
  /^(mcp_(list_tools|approval_\w+)|additional_tools|tool_search_output|compaction_trigger|program(_output)?)$/;

const callIdOf = (item: Fields): string | undefined => wordOf(item.call_id ?? item.callId ?? item.id);

/** One call may run several commands, each with its own ending. */
function answerOfCommands(results: readonly Fields[]): Answer {
  const output = results.flatMap(({ stdout, stderr }) => [stdout, stderr].map(textOf).filter(Boolean)).join("\n");
  const codes = results.map(({ outcome }) => integerOf(fieldsOf(outcome).exit_code));
  const last = codes.at(-1);
  if (last !== 0) return { outcome: results.length > 0 ? "failed" : "unknown", output, exit_code: last };
  return codes.every((code) => code === 0)
    ? { outcome: "succeeded", output, exit_code: 0 }
    : { outcome: "unknown", output };
}

function answerOf(item: Fields): Answer {
  if (item.type === "shell_call_output" && Array.isArray(item.output))
    return answerOfCommands(item.output.map(fieldsOf));
  const output = textOf(/^computer_/.test(textOf(item.type)) ? "[image]" : item.output);
  const code = integerOf(embeddedFields(item.output).exit_code);
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  if (output.startsWith("Tool execution was not approved")) return { outcome: "refused", output };
  if (item.status === "failed" || /^(Error|An error occurred while running the tool)/.test(output))
    return { outcome: "failed", output };
  const { answer } = readCodexOutput(item.output);
  return answer.exit_code === undefined && answer.outcome !== "refused" ? { outcome: "succeeded", output } : answer;
}

function readCall(transcript: Transcript, type: string, item: Fields): void {
  const tool = wordOf(item.name) ?? (type === "function_call" ? undefined : type.replace(/_call$/, ""));
  const { commands } = fieldsOf(item.action);
  const recorded =
    item.arguments ?? item.input ?? item.action ?? item.actions ?? item.operation ?? item.code ?? item.queries;
  const args = Array.isArray(commands) ? { command: textOf(commands) } : recorded;
  if (OWN_CALL.test(type)) return void transcript.call(callIdOf(item), tool, args);
  const hasFailed = Boolean(item.error) || item.status === "failed";
  const hasEnded = item.status === "completed" || typeof item.output === "string";
  transcript.finish(transcript.start(tool, args, "nested"), {
    outcome: hasFailed ? "failed" : hasEnded ? "succeeded" : "unknown",
    output: textOf(item.error ?? item.output ?? item.outputs ?? item.results),
  });
}

function readItem(transcript: Transcript, { fields: item, raw }: JsonNode): void {
  const type = wordOf(item.type) ?? (item.role === undefined ? "no type" : "message");
  transcript.enter({ raw });
  if (type === "message")
    transcript.message(item.role === "user" || item.role === "assistant" ? item.role : "system", textOf(item.content));
  else if (type.endsWith("_call")) readCall(transcript, type, item);
  else if (RESULT.test(type)) transcript.result(callIdOf(item), answerOf(item));
  else if (type === "compaction") transcript.compaction();
  else if (type === "reasoning") transcript.omit("reasoning");
  else transcript.omit(BOOKKEEPING.test(type) ? "bookkeeping" : "unknown-record", type);
}

function readResponse(transcript: Transcript, response: JsonNode): void {
  const { model, usage, created_at } = response.fields;
  const { input_tokens, output_tokens } = fieldsOf(usage);
  transcript.enter({ raw: response.raw, at: typeof created_at === "number" ? timeOf(created_at * 1000) : undefined });
  transcript.modelCall({
    model: wordOf(model),
    context_tokens: tokensOf(input_tokens),
    output_tokens: tokensOf(output_tokens),
  });
  for (const item of response.list("output")) readItem(transcript, item);
}

export const isResponse = ({ type, output }: Fields): boolean =>
  type === undefined && listOf(output).some((item) => fieldsOf(item).type !== undefined);

export const isResponsesItem = ({ type, role }: Fields): boolean =>
  role === undefined && type !== "tool_call" && /_call(_output|_result)?$/.test(wordOf(type) ?? "");

const isFromModel = ({ type, role }: Fields): boolean =>
  role === "assistant" || /_call$|^reasoning$/.test(wordOf(type) ?? "");

export const OPENAI_RESPONSES: Dialect = {
  name: "openai-responses",
  label: "OpenAI Responses items",
  recognises: (record) =>
    record.get("object") === "response" ||
    ["", "input.", "output.", "data.", "items."].some(
      (holder) => record.has(`${holder}call_id`) && FIRST_TYPE.test(record.get(`${holder}type`) ?? ""),
    ) ||
    (record.has("input.role") && record.has("input.content")),
  marks: (item) => isResponsesItem(item) || isResponse(item),
  read(transcript, items, holder) {
    const instructions = holder?.field("instructions");
    if (instructions) {
      transcript.enter({ raw: instructions.raw });
      transcript.message("system", textOf(instructions.value));
    }
    // In a bare list, each unbroken run of the model's items was one response.
    let isInResponse = false;
    for (const item of holder && isResponse(holder.fields) ? [...items, holder] : items) {
      if (!isInResponse && isFromModel(item.fields)) {
        transcript.enter({ raw: item.raw });
        transcript.modelCall({});
      }
      isInResponse = isFromModel(item.fields);
      if (isResponse(item.fields)) readResponse(transcript, item);
      else readItem(transcript, item);
    }
  },
};
