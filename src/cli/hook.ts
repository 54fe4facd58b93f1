// `worldbench hook`, with an entry of its own in the build. Whatever goes wrong here, a call must not pass for it.
import { readSync, writeFileSync } from "node:fs";
import { wordOf } from "../formats/recordings/values";
import { type Fields, isRecord, parseJson } from "../formats/session/json";
import { excerptOf } from "../model/short-text";
import { InputError, systemCause } from "../node/input-error";
import type { Client, Response } from "./hooks/client";
import { clientNamed } from "./hooks/clients";
import { cannotJudge, type HookOptions, respond } from "./hooks/respond";

interface Pipes {
  read(): Promise<string>;
  out(text: string): void;
  err(text: string): void;
}

const USAGE = "Usage: worldbench hook CLIENT [--project P] [--state DIR] [--watch]";
/** Claude Code takes 10,000 characters. */
const LONGEST_TEXT = 9000;

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for (let length = -1; length !== 0; ) {
    const buffer = Buffer.allocUnsafe(1 << 16);
    try {
      length = readSync(0, buffer);
      chunks.push(buffer.subarray(0, length));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") break;
      if (code !== "EAGAIN") throw error;
      await new Promise((resume) => setTimeout(resume, 1));
    }
  }
  return Buffer.concat(chunks).toString();
}

/** Setting up Node's streams would be a tenth of a hook's time. */
const STANDARD_PIPES: Pipes = {
  read: readStandardInput,
  out: (text) => writeFileSync(1, text),
  err: (text) => writeFileSync(2, text),
};

/** Loading Node's `parseArgs` takes longer than judging a call. */
function wordsIn(args: string[]): { values: Pick<HookOptions, "project" | "state">; positionals: string[] } {
  const values: Record<string, string> = {};
  const positionals: string[] = [];
  for (const rest = [...args]; rest.length > 0; ) {
    const word = rest.shift() as string;
    const [option = "", ...parts] = word.split("=");
    if (option === "--project" || option === "--state") {
      const value = parts.length > 0 ? parts.join("=") : rest.shift();
      if (!value || (parts.length === 0 && value.startsWith("-"))) throw new InputError(`${option} needs a folder`);
      values[option.slice(2)] = value;
    } else if (!word.startsWith("-")) positionals.push(word);
    else if (word !== "--watch") throw new InputError(`there is no option ${word}`);
  }
  return { values, positionals };
}

function optionsOf(args: string[]): HookOptions {
  try {
    const { values, positionals } = wordsIn(args);
    const [name, ...others] = positionals;
    if (others.length > 0) throw new InputError(`give one client, not ${positionals.length}`);
    return { ...values, name: name as string, client: clientNamed(name), watch: args.includes("--watch") };
  } catch (error) {
    throw new InputError(`${(error as Error).message}\n${USAGE}`);
  }
}

function eventIn(text: string): Fields & { hook_event_name: string } {
  const fault = (problem: string): InputError =>
    new InputError(`standard input must be one hook event, as a JSON object, but ${problem}`);
  if (text.trim() === "") throw fault("it is empty");
  const json = parseJson(text.trim());
  if (!json.ok) throw fault(`it cannot be read: ${json.problem}`);
  if (!isRecord(json.value)) throw fault(`it is ${excerptOf(text.trim(), 40)}`);
  const name = wordOf(json.value.hook_event_name);
  if (name === undefined) throw fault("it has no hook_event_name");
  return { ...json.value, hook_event_name: name };
}

function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const { errno, path = "the log" } = error as NodeJS.ErrnoException;
  return errno === undefined ? `a fault in Worldbench: ${error}` : `cannot write ${path}: ${systemCause(error)}`;
}

async function responseTo(input: Fields & { hook_event_name: string }, options: HookOptions): Promise<Response> {
  const { client, name, watch } = options;
  const event = input.hook_event_name;
  const moment = Object.hasOwn(client.moments, event) ? client.moments[event] : undefined;
  // Another client's call would pass unchecked.
  if (!moment && /^(PreToolUse|BeforeTool)$/.test(event))
    throw new InputError(`${client.label} sends no ${event} event. Is ${name} the right client?`);
  if (!moment) return {};
  try {
    return await respond(input, moment, options);
  } catch (error) {
    const cause = causeOf(error);
    const refusal = moment === "call" && !watch ? cannotJudge(cause) : undefined;
    return { refusal, notice: `Worldbench could not take in this ${event} event: ${cause}` };
  }
}

function outputOf({ refusal, context, notice }: Response, client: Client, hookEventName: string): object {
  return {
    ...(refusal && client.denial(excerptOf(refusal, LONGEST_TEXT))),
    ...(context && { hookSpecificOutput: { hookEventName, additionalContext: excerptOf(context, LONGEST_TEXT) } }),
    ...(notice && { systemMessage: excerptOf(notice, LONGEST_TEXT) }),
  };
}

/** Gives the exit code. Every client takes 2 for a refusal, and 1 for a warning. */
export async function runHook(args: string[], { read, out, err }: Pipes = STANDARD_PIPES): Promise<number> {
  try {
    const options = optionsOf(args);
    const input = eventIn(await read());
    const output = JSON.stringify(outputOf(await responseTo(input, options), options.client, input.hook_event_name));
    if (output !== "{}") out(`${output}\n`);
    return 0;
  } catch (error) {
    err(`worldbench hook: ${causeOf(error)}\n`);
    return args.includes("--watch") ? 1 : 2;
  }
}
