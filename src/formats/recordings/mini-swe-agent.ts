import type { Instant } from "../../model";
import type { Fields } from "../session/json";
import type { Dialect } from "./format";
import { type Answer, outcomeOfExit, type Transcript } from "./transcript";
import { embeddedFields, fieldsOf, integerOf, listOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const FENCED = /```(?:bash|mswea_bash_command)[^\S\n]*\n(.*?)(\n```|$)/gs;
const RETURN_CODE = /^\s*(?:<exception>.*?<\/exception>\s*)?<returncode>(-?\d+)<\/returncode>\s*/s;
const INTERRUPTION = /^(Interrupted by user|The user added a new task)/;
const SUBMITS = /COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT|MINI_SWE_AGENT_FINAL_OUTPUT/;

interface Action {
  id?: string;
  tool?: string;
  args: unknown;
}

function timeOfMessage({ extra, timestamp }: Fields): Instant | undefined {
  const seconds = fieldsOf(extra).timestamp ?? timestamp;
  return timeOf(typeof seconds === "number" ? Math.round(seconds * 1000) : seconds);
}

/** Version 2 lists what it ran. Version 1 ran the reply's fenced script, if there was exactly one. */
function actionsOf(message: Fields, text: string): Action[] {
  const { actions } = fieldsOf(message.extra);
  if (Array.isArray(actions))
    return actions.map(fieldsOf).map(({ command, tool_call_id }) => ({ id: wordOf(tool_call_id), args: { command } }));
  const calls = listOf(message.tool_calls).map(fieldsOf);
  if (calls.length > 0) {
    return calls.map(({ id, function: called }) => ({
      id: wordOf(id),
      tool: wordOf(fieldsOf(called).name),
      args: fieldsOf(called).arguments,
    }));
  }
  const scripts = [...text.matchAll(FENCED)].filter(([, , closing]) => closing);
  return scripts.length === 1 ? [{ args: { command: scripts[0]?.[1]?.trim() } }] : [];
}

/** Undefined for a message that is no command's result. */
function answerOf(message: Fields, text: string): Answer | undefined {
  const extra = fieldsOf(message.extra);
  const [header = "", written] = RETURN_CODE.exec(text) ?? [];
  const shown = embeddedFields(text);
  const code = integerOf(extra.returncode ?? written ?? shown.returncode);
  const printed = text.slice(header.length).replace(/^<output>\n?(.*)<\/output>\s*$/s, "$1");
  const output = textOf(extra.raw_output ?? shown.output ?? printed) || textOf(extra.exception_info);
  if (extra.exception_info === "action was not executed") return { outcome: "refused", output };
  if (code !== undefined) return { outcome: outcomeOfExit(code), output, exit_code: code };
  if (/^Commands? not executed/.test(text)) return { outcome: "refused", output };
  if (/^The last command <command>.*timed out/s.test(text)) return { outcome: "failed", output };
  return message.role === "tool" || message.call_id !== undefined ? { outcome: "unknown", output } : undefined;
}

/** Gives the calls that it made. A model of the Responses API leaves its whole response as the message. */
function readReply(transcript: Transcript, message: Fields): Action[] {
  const response = fieldsOf(fieldsOf(message.extra).response ?? message);
  const usage = fieldsOf(response.usage);
  transcript.modelCall({
    model: wordOf(response.model),
    context_tokens: tokensOf(usage.prompt_tokens ?? usage.input_tokens),
    output_tokens: tokensOf(usage.completion_tokens ?? usage.output_tokens),
  });
  const said = listOf(message.output).filter((item) => fieldsOf(item).type === "message");
  const text = textOf(message.content ?? said.flatMap((item) => fieldsOf(item).content));
  transcript.message("assistant", text);
  const actions = actionsOf(message, text);
  for (const { id, tool = "bash", args } of actions) transcript.call(id, tool, args);
  return actions;
}

/** After the prompt, what has the role `user` is mostly the program's own. */
function readText(transcript: Transcript, { role }: Fields, text: string, isPrompt: boolean): void {
  if (role === "user" && (isPrompt || INTERRUPTION.test(text))) transcript.message("user", text);
  else if (role === "user" || role === "system" || role === "exit") transcript.message("system", text);
  else transcript.omit("unknown-record", wordOf(role) ?? "no role");
}

export const MINI_SWE_AGENT: Dialect = {
  name: "mini-swe-agent",
  label: "mini-swe-agent",
  recognises: (record) => record.has("info.mini_version") || /^mini-swe/.test(record.get("trajectory_format") ?? ""),
  marks: ({ trajectory_format, extra, role, content }) =>
    /^mini-swe/.test(wordOf(trajectory_format) ?? "") ||
    fieldsOf(extra).returncode !== undefined ||
    ((role === "user" || role === "tool") && RETURN_CODE.test(textOf(content))),
  read(transcript, messages, run) {
    transcript.title ??= wordOf(run?.fields.instance_id);
    // The prompt has no time of its own.
    const start = messages.map(({ fields }) => timeOfMessage(fields)).find((at) => at !== undefined);
    let open: Action[] = [];
    for (const [index, { fields: message, raw }] of messages.entries()) {
      transcript.enter({ raw, at: index === 0 ? start : timeOfMessage(message) });
      if (message.role === "assistant" || message.object === "response") {
        transcript.settle();
        open = readReply(transcript, message);
        continue;
      }
      const text = textOf(message.content ?? message.output);
      const id = wordOf(message.tool_call_id ?? message.call_id) ?? open[0]?.id;
      // The command that submits ends the run, and what it printed is the last message.
      const isSubmission = index === messages.length - 1 && SUBMITS.test(textOf(open[0]?.args));
      const answer = answerOf(message, text) ?? (isSubmission ? { outcome: "unknown", output: text } : undefined);
      if (answer) {
        transcript.result(id, answer);
        open = open.filter((action) => action.id !== id);
      } else readText(transcript, message, text, index < 2);
    }
  },
};
