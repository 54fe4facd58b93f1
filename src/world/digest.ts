import type { Project, ToolCallEvent, ToolResultEvent, WorldEvent } from "../model";
import { type CallMatch, matchCall, matchSignature, type OutputReading, readOutput } from "./call-matching";
import { excerptOf, fingerprint } from "./short-text";

/** What was worked out from an event's full text. It counts only under the rules that made it. */
interface Digest extends Partial<OutputReading> {
  rules: string;
  matches?: readonly CallMatch[];
  print?: string;
}

type Digested<Event> = Event & { digest?: Digest };

const LONGEST_TEXT = 200;
const MOST_ARGUMENTS = 8;
/** Far more than a world keeps open, so that a fork which drops events still finds its results read. */
const MOST_OPEN_CALLS = 10_000;
const MOST_SHARED_DIGESTS = 1000;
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

/** Not a spread: in V8, one that adds a field makes each copy larger. */
const changed = <Event extends WorldEvent>(event: Event, fields: Partial<Digested<Event>>): Digested<Event> =>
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

/** Fed a log in order, gives light copies that reduce to the same world: texts are cut, and the matches attached. */
export class CallDigester {
  readonly #project: Project;
  readonly #open = new Map<string, readonly CallMatch[]>();
  /** Shared by the many results of which there is nothing to say. */
  readonly #blank: Digest;
  readonly #usual = new Map<string, Digest>();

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

  /** Most calls have the same few digests, so a long log keeps one of each. */
  #shared(matches: readonly CallMatch[]): Digest {
    if (matches.length === 0) return this.#blank;
    const name = JSON.stringify(matches);
    const digest = this.#usual.get(name) ?? { ...this.#blank, matches };
    if (this.#usual.size < MOST_SHARED_DIGESTS) this.#usual.set(name, digest);
    return digest;
  }

  #call(call: Digested<ToolCallEvent>): Digested<ToolCallEvent> {
    const digest = this.#shared(matchesOf(this.#project, call));
    if (digest.matches) {
      this.#open.delete(call.call);
      this.#open.set(call.call, digest.matches);
      if (this.#open.size > MOST_OPEN_CALLS) this.#open.delete(this.#open.keys().next().value as string);
    }
    const args = lightArguments(call.args);
    const isWhole = args === call.args && call.digest?.print === undefined;
    return changed(call, { args, digest: isWhole ? digest : { print: printOf(call), ...digest } });
  }

  #result(result: Digested<ToolResultEvent>): Digested<ToolResultEvent> {
    const { call = "", outcome } = result;
    const matches = this.#open.get(call);
    if (outcome !== "running") this.#open.delete(call);
    const output = shortened(result.output);
    // A short output can be read again whenever it is needed.
    if (output === result.output) return result;
    const { failures, isCutShort } = matches ? readingOf(this.#project, matches, result) : NOTHING_READ;
    const hasFailed = outcome === "failed" || failures.length > 0;
    const digest = hasFailed ? { rules: this.#blank.rules, failures, isCutShort, print: printOf(result) } : this.#blank;
    return changed(result, { output, digest });
  }
}
