// One hook event: into the session's log, and back as what to tell the client.
import { withCommand } from "../../formats/recordings/shell";
import type { Answer } from "../../formats/recordings/transcript";
import { argumentsOf, textOf, wordOf } from "../../formats/recordings/values";
import type { Fields } from "../../formats/session/json";
import { guardCall } from "../../guard";
import { assembleProject, GUARD_SOURCE, type ToolCallEvent, type ToolResultEvent } from "../../model";
import { InputError } from "../../node/input-error";
import { LogHead } from "../../node/log-head";
import { rulesInForce } from "../../node/rules-in-force";
import { type GuardedProject, guardedLogPath } from "../../node/state-folder";
import type { Client, Moment, Response } from "./client";

export interface HookOptions extends GuardedProject {
  /** The client's name. */
  name: string;
  client: Client;
  watch: boolean;
}

function required(input: Fields, field: string): string {
  const word = wordOf(input[field]);
  if (word === undefined) throw new InputError(`the ${input.hook_event_name} event has no ${field}`);
  return word;
}

function callOf(input: Fields, { now, world }: LogHead): ToolCallEvent {
  const tool = required(input, "tool_name").normalize("NFC");
  // Judged without its arguments, a call would match nothing and pass.
  if (input.tool_input === undefined && input.tool_response === undefined && input.error === undefined)
    throw new InputError(`the ${input.hook_event_name} event has no tool_input`);
  const call = wordOf(input.tool_use_id) ?? `c${world.position + 1}`;
  const args = withCommand(tool, argumentsOf(input.tool_input));
  return { at: now, type: "tool_call", agent: wordOf(input.agent_id), call, tool, args };
}

const resultOf = ({ call, agent }: ToolCallEvent, answer: Answer, { now }: LogHead): ToolResultEvent => ({
  at: now,
  type: "tool_result",
  agent,
  call,
  ...answer,
});

/** A result without an id answers the latest call that asked the same. If its call was never seen, it brings that along. */
async function logResult(input: Fields, answer: Answer, head: LogHead): Promise<void> {
  const call = callOf(input, head);
  const asked = ({ tool, args }: ToolCallEvent): string => tool + JSON.stringify(args);
  const open =
    wordOf(input.tool_use_id) === undefined
      ? [...head.world.calls.values()].findLast(
          ({ event }) => !head.results.running.has(event.call) && asked(event) === asked(call),
        )
      : head.world.calls.get(call.call);
  if (open) await head.append([resultOf(open.event, answer, head)]);
  else if (answer.outcome !== "refused" && !head.results.ended.has(call.call))
    await head.append([call, resultOf(call, answer, head)]);
}

async function briefing({ project, world, now }: LogHead): Promise<string> {
  return (await import("./briefing")).briefing(project, world, now);
}

async function judge(input: Fields, head: LogHead, watch: boolean, cause: string | undefined): Promise<Response> {
  const call = callOf(input, head);
  if (cause === undefined || watch) {
    const { refusal, events } = await guardCall(head.project, head.world, call, { watch });
    await head.append(events);
    return { refusal };
  }
  const refusal = cannotJudge(cause);
  await head.append([call, resultOf(call, { outcome: "refused", output: refusal, source: GUARD_SOURCE }, head)]);
  return { refusal };
}

export const cannotJudge = (cause: string): string =>
  `Worldbench refused this call because it cannot check it. Tell the user the cause:\n${cause}`;

export async function respond(input: Fields, moment: Moment, options: HookOptions): Promise<Response> {
  const { name, client, watch } = options;
  const about = { client: name, id: required(input, "session_id"), cwd: wordOf(input.cwd) };
  const path = guardedLogPath(options, about);
  const { rules, problem } = await rulesInForce(options);
  // Without rules the session is still logged, so that they hold for all of it once they load.
  const response = await LogHead.locked(
    path,
    rules ?? { project: assembleProject({}), version: "" },
    async (head): Promise<Response> => {
      const { now: at, world } = head;
      const late = client.lateAnswers?.(input, head) ?? [];
      await head.append(
        late.map(([call, answer]) => resultOf(world.calls.get(call)?.event as ToolCallEvent, answer, head)),
      );
      const isBriefed = rules !== undefined && !watch;
      if (moment === "call") return judge(input, head, watch, rules ? undefined : problem);
      if (moment === "result") await logResult(input, client.answerOf(input), head);
      if (moment === "start") {
        if (input.source === "compact") await head.append([{ at, type: "compaction" }]);
        if (isBriefed) return { context: await briefing(head) };
      }
      if (moment === "prompt") {
        const isJustBriefed = world.position === 0 && Object.values(client.moments).includes("start");
        const prompt = textOf(input.prompt);
        const message = client.messageOf?.(prompt) ?? { role: "user", text: prompt };
        await head.append([{ at, type: "message", agent: wordOf(input.agent_id), ...message }]);
        if (isBriefed && client.isBriefedOnPrompts && !isJustBriefed) return { context: await briefing(head) };
      }
      const text = textOf(input.last_assistant_message ?? input.prompt_response);
      if (moment === "reply" && text !== "") await head.append([{ at, type: "message", role: "assistant", text }]);
      return {};
    },
  );
  if (problem === undefined || moment === "result" || moment === "reply") return response;
  const meanwhile = rules
    ? "the last version that loaded stays in force"
    : watch
      ? "nothing is checked"
      : "every call is refused";
  return { ...response, notice: `Worldbench's rules do not load, so ${meanwhile}. ${problem}` };
}
