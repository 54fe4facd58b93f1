import type { Project, ToolCallEvent, ToolResultEvent, WorldEvent } from "../model";
import { type CallMatch, matchCall, matchSignature, type OutputReading, readOutput } from "./call-matching";
import { excerptOf, fingerprint } from "./short-text";

/** What was worked out from an event's full text. It counts only under the rules that made it. */
interface Digest extends Partial<OutputReading> {
  rules: string;
  matches?: CallMatch[];
  print?: string;
}

type Digested<Event> = Event & { digest?: Digest };

const LONGEST_TEXT = 200;
const MOST_ARGUMENTS = 8;
/** Far more than a world keeps open, so that a fork which drops events still finds its results read. */
const MOST_OPEN_CALLS = 10_000;
const PRINTED_OUTPUT = 2000;
const NOTHING_READ: OutputReading = { failures: [], isCutShort: false };

function digestOf(project: Project, { digest }: Digested<WorldEvent>): Digest | undefined {
  return digest?.rules === matchSignature(project) ? digest : undefined;
}

/** The skills that a call stands for, whether the event is full or light. */
export function matchesOf(project: Project, call: ToolCallEvent): readonly CallMatch[] {
  const digest = digestOf(project, call);
  return digest ? (digest.matches ?? []) : matchCall(project, call);
}

export function readingOf(project: Project, matches: readonly CallMatch[], result: ToolResultEvent): OutputReading {
  const digest = digestOf(project, result);
  return digest ? { ...NOTHING_READ, ...digest } : readOutput(project, matches, result);
}

/** The same for calls that ask the same, and for outputs that differ only in their numbers, such as timings. */
export function printOf(event: Digested<ToolCallEvent | ToolResultEvent>): string {
  if (typeof event.digest?.print === "string") return event.digest.print;
  if (event.type === "tool_result") return fingerprint(event.output.slice(-PRINTED_OUTPUT).replace(/\d+/g, ""));
  const { description: _, ...args } = event.args;
  return fingerprint(event.tool + JSON.stringify(args));
}

/** Gives the text itself when it is short. */
const shortened = (text: string): string => (text.length > LONGEST_TEXT + 1 ? excerptOf(text, LONGEST_TEXT) : text);

function lightArguments(args: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries(args).filter(([name], index) => index < MOST_ARGUMENTS || name === "command");
  return Object.fromEntries(
    entries.map(([name, value]) => {
      if (typeof value === "string") return [name, shortened(value)];
      const text = typeof value === "object" ? JSON.stringify(value) : "";
      return [name, text.length > LONGEST_TEXT ? shortened(text) : value];
    }),
  );
}

/** Fed a log in order, gives light copies that reduce to the same world: texts are cut, and the matches attached. */
export class CallDigester {
  readonly #project: Project;
  readonly #open = new Map<string, readonly CallMatch[]>();
  /** Shared by the many results of which there is nothing to say. */
  readonly #blank: Digest;

  constructor(project: Project) {
    this.#project = project;
    this.#blank = { rules: matchSignature(project) };
  }

  digest(events: readonly WorldEvent[]): WorldEvent[] {
    return events.map((event) => {
      if (event.type === "tool_call") return this.#call(event);
      if (event.type === "tool_result") return this.#result(event);
      const isLong = event.type === "message" && event.text.length > LONGEST_TEXT;
      return isLong ? { ...event, text: shortened(event.text) } : event;
    });
  }

  #call(call: ToolCallEvent): Digested<ToolCallEvent> {
    const matches = [...matchesOf(this.#project, call)];
    const digest: Digest = { rules: this.#blank.rules, print: printOf(call) };
    if (matches.length > 0) {
      digest.matches = matches;
      this.#open.delete(call.call);
      this.#open.set(call.call, matches);
      if (this.#open.size > MOST_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value as string);
    }
    return { ...call, args: lightArguments(call.args), digest };
  }

  #result(result: ToolResultEvent): Digested<ToolResultEvent> {
    const { call = "", outcome, output } = result;
    const matches = this.#open.get(call);
    if (outcome !== "running") this.#open.delete(call);
    const { failures, isCutShort } = matches ? readingOf(this.#project, matches, result) : NOTHING_READ;
    const hasFailed = outcome === "failed" || failures.length > 0;
    const digest = hasFailed ? { ...this.#blank, failures, isCutShort, print: printOf(result) } : this.#blank;
    return { ...result, output: shortened(output), digest };
  }
}
