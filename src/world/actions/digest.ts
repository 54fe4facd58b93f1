import type {
  CallDigest,
  CallMatch,
  Project,
  ResultDigest,
  ToolCallEvent,
  ToolResultEvent,
  WorldEvent,
} from "../../model";
import { excerptOf, fingerprint } from "../../model/short-text";
import { matchCall, matchSignature, type OutputReading, readOutput } from "./match";
import { shellCommands } from "./shell-script";

const LONGEST_TEXT = 200;
const MOST_ARGUMENTS = 8;
/** Far more than a world keeps open, so that a fork which drops events still finds its results read. */
const MOST_OPEN_CALLS = 10_000;
const MOST_SHARED_DIGESTS = 1000;
const PRINTED_OUTPUT = 2000;
/** These say "no" with exit code 1, which is an answer and not a failure. */
const QUESTION = /^(?:[ef]?grep|rg|pgrep|diff|cmp|test|\[\[?|which|git (?:diff|grep))(?: |$)/;

/** Whether a digest was made under the project's rules. One from a file may say so, and name skills that are not there. */
const isCurrent = (project: Project, digest: CallDigest | undefined): digest is CallDigest =>
  digest?.rules === matchSignature(project) &&
  (digest.matches?.every(({ skill }) => project.skills.has(skill)) ?? true);

/** Whether a call was exported without its text under other rules, so that these rules can say nothing about it. */
export const isUnchecked = (project: Project, { call_digest }: ToolCallEvent): boolean =>
  call_digest?.textless === true && !isCurrent(project, call_digest);

/** Whether an export emptied a result and recorded no digest, as version 0.1 did. It emptied the messages too. */
export const isEmptied = ({ output, call_digest }: ToolResultEvent, lastMessage: string | undefined): boolean =>
  lastMessage === "" && output === "" && !call_digest;

/** The skills that a call stands for, whether the event is full, light or without its text. */
export function matchesOf(project: Project, call: ToolCallEvent): readonly CallMatch[] {
  if (isCurrent(project, call.call_digest)) return call.call_digest.matches ?? [];
  return isUnchecked(project, call) ? [] : matchCall(project, call);
}

export function readingOf(project: Project, matches: readonly CallMatch[], result: ToolResultEvent): OutputReading {
  const digest = result.call_digest;
  if (digest?.rules !== matchSignature(project)) return readOutput(project, matches, result);
  return {
    failures: digest.failures?.map(({ skill, line }) => [skill, line]) ?? [],
    isCutShort: digest.cut_short === true,
  };
}

/** The same for calls that ask the same, and for outputs that differ only in their numbers, such as timings. */
export function printOf(event: ToolCallEvent | ToolResultEvent): string {
  if (event.call_digest?.print !== undefined) return event.call_digest.print;
  if (event.type === "tool_result") return fingerprint(event.output.slice(-PRINTED_OUTPUT).replace(/\d+/g, ""));
  const { description: _, ...args } = event.args;
  return fingerprint(event.tool + JSON.stringify(args));
}

/** Whether a call ends with a command such as grep, whose exit code 1 means "no". */
export function isQuestion({ args, call_digest }: ToolCallEvent): boolean {
  // A digest has a print when the command is not whole.
  if (call_digest?.print !== undefined) return call_digest.question === true;
  return typeof args.command === "string" && QUESTION.test(shellCommands(args.command).at(-1)?.text ?? "");
}

/** What a digest must add when its call's arguments will be cut or hidden. */
const aboutArguments = (call: ToolCallEvent): Partial<CallDigest> => ({
  print: printOf(call),
  ...(isQuestion(call) && { question: true }),
  ...(call.call_digest?.textless && { textless: true }),
});

/** Not a spread: in V8, one that adds a field makes each copy larger. */
const changed = <Event extends WorldEvent>(event: Event, fields: Partial<Event>): Event =>
  Object.assign({}, event, fields);

/** Gives the text itself when it is short. */
const shortened = (text: string): string => (text.length > LONGEST_TEXT + 1 ? excerptOf(text, LONGEST_TEXT) : text);

function lightValue(value: unknown): unknown {
  if (typeof value === "string") return shortened(value);
  const text = typeof value === "object" ? JSON.stringify(value) : "";
  return text.length > LONGEST_TEXT ? shortened(text) : value;
}

/** Gives `args` itself when there is nothing to cut. */
function lightArguments(args: Record<string, unknown>): Record<string, unknown> {
  const names = Object.keys(args);
  if (names.length <= MOST_ARGUMENTS && names.every((name) => lightValue(args[name]) === args[name])) return args;
  const kept = names.filter((name, index) => index < MOST_ARGUMENTS || name === "command");
  // A spread makes the object compact.
  return { ...Object.fromEntries(kept.map((name) => [name, lightValue(args[name])])) };
}

/** Fed a log in order, attaches to calls and results what the rules make of their texts, so that the texts can go. */
export class CallDigester {
  readonly #project: Project;
  readonly #open = new Map<string, readonly CallMatch[]>();
  /** Shared by the many results of which there is nothing to say. */
  readonly #blank: Pick<CallDigest, "rules">;
  readonly #usual = new Map<string, CallDigest>();
  #lastMessage: string | undefined;

  constructor(project: Project) {
    this.#project = project;
    this.#blank = { rules: matchSignature(project) };
  }

  /** Light copies, which reduce to the same world although their long texts are cut. */
  digest(events: readonly WorldEvent[]): WorldEvent[] {
    return events.map((event) => {
      if (event.type === "tool_call") return this.#lightCall(event);
      if (event.type === "tool_result") return this.#lightResult(event);
      const isLong = event.type === "message" && event.text.length > LONGEST_TEXT;
      return isLong ? { ...event, text: shortened(event.text) } : event;
    });
  }

  /** A whole copy, which gives the same findings whatever then becomes of its text. */
  withDigest(event: WorldEvent): WorldEvent {
    if (event.type === "message") this.#lastMessage = event.text;
    if (event.type === "tool_result") {
      const matches = this.#close(event);
      // A digest would claim that its output had been read.
      if (isEmptied(event, this.#lastMessage)) return event;
      return { ...event, call_digest: this.#resultDigest(event, matches) };
    }
    if (event.type !== "tool_call" || isUnchecked(this.#project, event)) return event;
    return { ...event, call_digest: { ...this.#callDigest(event), ...aboutArguments(event) } };
  }

  /** Most calls have the same few digests, so a long log keeps one of each. */
  #callDigest(call: ToolCallEvent): CallDigest {
    const matches = [...matchesOf(this.#project, call)];
    if (matches.length === 0) return this.#blank;
    const name = JSON.stringify(matches);
    const digest = this.#usual.get(name) ?? { ...this.#blank, matches };
    if (this.#usual.size < MOST_SHARED_DIGESTS) this.#usual.set(name, digest);
    this.#open.delete(call.call);
    this.#open.set(call.call, digest.matches ?? matches);
    if (this.#open.size > MOST_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value as string);
    return digest;
  }

  /** Gives the matches of the call that a result answers. */
  #close({ call = "", outcome }: ToolResultEvent): readonly CallMatch[] | undefined {
    const matches = this.#open.get(call);
    if (outcome !== "running") this.#open.delete(call);
    return matches;
  }

  #resultDigest(result: ToolResultEvent, matches: readonly CallMatch[] | undefined): ResultDigest {
    const { failures = [], isCutShort } = matches ? readingOf(this.#project, matches, result) : {};
    if (result.outcome !== "failed" && failures.length === 0) return this.#blank;
    return {
      ...this.#blank,
      print: printOf(result),
      ...(failures.length > 0 && { failures: failures.map(([skill, line]) => ({ skill, line })) }),
      ...(isCutShort && { cut_short: true }),
    };
  }

  #lightCall(call: ToolCallEvent): ToolCallEvent {
    if (isUnchecked(this.#project, call)) return call;
    const digest = this.#callDigest(call);
    const args = lightArguments(call.args);
    const isWhole = args === call.args && call.call_digest?.print === undefined;
    return changed(call, { args, call_digest: isWhole ? digest : { ...digest, ...aboutArguments(call) } });
  }

  #lightResult(result: ToolResultEvent): ToolResultEvent {
    const matches = this.#close(result);
    const output = shortened(result.output);
    // A short output can be read again whenever it is needed.
    if (output === result.output) return result;
    return changed(result, { output, call_digest: this.#resultDigest(result, matches) });
  }
}
