import type { Fields } from "../session/json";
import { blocksOf, readBlock } from "./anthropic-blocks";
import type { Dialect } from "./format";
import type { JsonNode } from "./json-node";
import { type Answer, outcomeOfExit, type Transcript } from "./transcript";
import { fieldsOf, integerOf, textOf, timeOf, tokensOf, wordOf } from "./values";

const SHELL = "execute_command";
/** Those that a model may call by writing tags, in Cline and in its fork Roo Code. */
const TOOLS = `${SHELL} read_file write_to_file replace_in_file apply_patch apply_diff insert_content search_and_replace
  search_files list_files list_code_definition_names codebase_search browser_action web_fetch web_search use_mcp_tool
  access_mcp_resource load_mcp_documentation ask_followup_question attempt_completion plan_mode_respond
  plan_mode_response act_mode_respond new_task new_rule condense summarize_task report_bug use_skill use_subagents
  switch_mode update_todo_list`.split(/\s+/);
const TAGGED = new RegExp(`<(thinking|${TOOLS.join("|")})>(.*?)(</\\1>|$)`, "gs");
const PARAMETER = /<(\w+)>(.*?)(?:<\/\1>|$)/gs;
const RESULT_HEADER = /^\[(\w+)(?: (?:for|to|in) .*?)?\] Result:\s*/s;
const HEADER_SUBJECT = /^\[\w+ for '(.*)'\] Result:/s;
const NOT_RUN = /^(?:Skipping tool|Tool(?= \[.*?\] was (?:not executed|interrupted))) \[(\w+)/s;
const COMMAND_STATUS = /^Command (executed|failed|is still running|timed out)/;
const EXIT = /^Command [^\n]*?exit code:? (-?\d+)|^Command executed in terminal[^\n]*\nExit code: (-?\d+)/i;
const REFUSAL =
  /^(The user denied this operation|[^\n]*\n<error>\n(Missing value for required parameter|Access to [^\n]* is blocked|Tool "\w+" is not allowed)|Command execution blocked)/;
const USER_WORDS = /<(task|feedback|answer|user_message)>\s*(.*?)(?:<\/\1>|$)/s;

function answerOf(tool: string, output: string, isError: boolean): Answer {
  if (REFUSAL.test(output) || NOT_RUN.test(output)) return { outcome: "refused", output };
  if (isError || /^(The tool execution failed|Error executing)/.test(output)) return { outcome: "failed", output };
  if (tool !== SHELL) return { outcome: "succeeded", output };
  if (/^Command (is still running|timed out[^\n]*background)/.test(output)) return { outcome: "running", output };
  const exit = EXIT.exec(output);
  const code = integerOf(exit?.[1] ?? exit?.[2]);
  // Older versions say "Command executed." however it ended.
  return { outcome: code === undefined ? "unknown" : outcomeOfExit(code), output, exit_code: code };
}

/** Most results are text under a header that names only the tool, so they answer that tool's oldest open call. */
class ClineReader {
  readonly #transcript: Transcript;
  #open: { key: string; tool: string; id: string | undefined; line: number }[] = [];

  constructor(transcript: Transcript) {
    this.#transcript = transcript;
  }

  read({ fields: message, raw }: JsonNode): void {
    this.#transcript.enter({ raw, at: timeOf(message.ts) });
    if (message.role === "assistant") this.#readReply(message);
    else if (message.role === "user") this.#readAnswers(blocksOf(message.content));
    else if (message.role === "system") this.#transcript.message("system", textOf(message.content));
    else this.#transcript.omit(message.type === "reasoning" ? "reasoning" : "unknown-record", wordOf(message.role));
  }

  settle(): void {
    for (const { line } of this.#open.splice(0)) this.#transcript.omit("unanswered-call", undefined, line);
  }

  #readReply(message: Fields): void {
    const transcript = this.#transcript;
    const { prompt, cached, completion } = fieldsOf(fieldsOf(message.metrics).tokens);
    // Some providers leave what was cached out of the prompt's count.
    const isApart = (tokensOf(cached) ?? 0) > (tokensOf(prompt) ?? 0);
    this.settle();
    transcript.modelCall({
      model: wordOf(fieldsOf(message.modelInfo).modelId),
      context_tokens: tokensOf(prompt, isApart ? cached : undefined) || undefined,
      output_tokens: tokensOf(completion),
    });
    const blocks = blocksOf(message.content);
    const hasOwnCalls = blocks.some(({ type }) => type === "tool_use");
    for (const block of blocks) {
      if (block.type === "tool_use") this.#call(wordOf(block.name) ?? "unnamed", block.input, wordOf(block.id));
      else if (block.type === "text" && !hasOwnCalls) this.#readTaggedText(textOf(block.text));
      else readBlock(transcript, "assistant", block);
    }
  }

  #readTaggedText(text: string): void {
    let start = 0;
    for (const { 0: whole, 1: tool = "", 2: body = "", 3: closing, index } of text.matchAll(TAGGED)) {
      // A call that was cut short stays text.
      if (!closing) break;
      this.#transcript.message("assistant", text.slice(start, index).trim());
      start = index + whole.length;
      const parameters = [...body.matchAll(PARAMETER)].map(([, name, value]) => [name, value?.trim()]);
      if (tool === "thinking") this.#transcript.omit("reasoning");
      else this.#call(tool, Object.fromEntries(parameters));
    }
    this.#transcript.message("assistant", text.slice(start).trim());
  }

  #call(tool: string, args: unknown, id?: string): void {
    const transcript = this.#transcript;
    // These tools are how the model speaks to the user.
    if (/^(attempt_completion|\w+_mode_respon\w+)$/.test(tool))
      transcript.message("assistant", textOf(fieldsOf(args).result ?? fieldsOf(args).response));
    this.#open.push({ key: transcript.start(tool, args), tool, id, line: transcript.origin.raw.line });
    if (tool === "summarize_task" || tool === "condense") transcript.compaction();
    // In Roo Code, a new task has a mode and reports back.
    if (tool === "use_subagents" || (tool === "new_task" && fieldsOf(args).mode)) transcript.omit("separate-sub-agent");
  }

  #readAnswers(blocks: readonly Fields[]): void {
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index] ?? {};
      const text = textOf(block.type === "tool_result" ? block.content : block);
      const [header = "", named] = RESULT_HEADER.exec(text) ?? [];
      const tool = named ?? NOT_RUN.exec(text)?.[1] ?? this.#awaitedShell(text);
      let output = text.slice(header.length);
      if (block.type === "tool_result") {
        const id = wordOf(block.tool_use_id);
        this.#answer((call) => call.id === id, output, block.is_error === true);
      } else if (tool !== undefined) {
        if (output === "") output = textOf(blocks[++index]);
        // The header of use_subagents says "subagents".
        const isFor = (call: { tool: string }): boolean => call.tool.endsWith(tool);
        if (TOOLS.includes(tool) && !this.#open.some(isFor)) this.#recoverCall(tool, header);
        this.#answer(isFor, output);
      } else if (!USER_WORDS.test(text)) this.#transcript.message("system", text);
      else this.#readUserWords(text);
    }
  }

  /** A reply may have been cut short or rewritten after its call ran. The result's header still says what it was. */
  #recoverCall(tool: string, header: string): void {
    const subject = HEADER_SUBJECT.exec(header)?.[1];
    const name = tool === SHELL ? "command" : /_file$|^apply_diff$/.test(tool) ? "path" : "input";
    this.#call(tool, subject && { [name]: subject });
  }

  /** A result that came with an image has no header. */
  #awaitedShell(text: string): string | undefined {
    return COMMAND_STATUS.test(text) ? this.#open.find(({ tool }) => tool === SHELL)?.tool : undefined;
  }

  #answer(isFor: (call: { tool: string; id: string | undefined }) => boolean, output: string, isError = false): void {
    const call = this.#open.find(isFor);
    this.#open = this.#open.filter((other) => other !== call);
    this.#transcript.finish(call?.key, answerOf(call?.tool ?? "", output, isError));
    if (/^(<answer>|<user_message>|The user (denied|has provided feedback))/.test(output)) this.#readUserWords(output);
  }

  #readUserWords(text: string): void {
    this.#transcript.message("user", USER_WORDS.exec(text)?.[2]?.trim() ?? "");
  }
}

export const CLINE: Dialect = {
  name: "cline",
  label: "Cline",
  recognises: (record) => record.has("role") && record.has("modelInfo.modelId"),
  marks: (message) =>
    fieldsOf(message.modelInfo).modelId !== undefined ||
    (message.role === "user" &&
      Array.isArray(message.content) &&
      blocksOf(message.content).some(
        ({ text }) =>
          typeof text === "string" &&
          (text.startsWith("<environment_details>") || TOOLS.includes(RESULT_HEADER.exec(text)?.[1] ?? "")),
      )),
  read(transcript, messages) {
    const reader = new ClineReader(transcript);
    for (const message of messages) reader.read(message);
    reader.settle();
  },
};
