import type { CallOutcome, Instant, RawSpan, ToolCallEvent, ToolResultEvent, WorldEvent } from "../../model";
import type { Omission, Omissions } from "./omissions";
import { withCommand } from "./shell";
import { argumentsOf } from "./values";

/** The `source` of a result whose failure we read from its wording, where the recording flags none. */
export const READ_FROM_WORDING = "importer";

const STEP_MS = 1000;
/** Results wait for their call only so long, so that a file of nothing else cannot fill the memory. */
const MAX_EARLY_RESULTS = 1000;
const MAX_EARLY_CHARACTERS = 1 << 25;

export type Role = Extract<WorldEvent, { type: "message" }>["role"];
export type Answer = Pick<ToolResultEvent, "outcome" | "output" | "exit_code" | "source">;
export type Usage = Pick<Extract<WorldEvent, { type: "model_call" }>, "model" | "context_tokens" | "output_tokens">;

/** The record that an event comes from. */
export interface Origin {
  raw: RawSpan;
  at?: Instant;
  agent?: string;
}

export const outcomeOfExit = (code: number): CallOutcome => (code === 0 ? "succeeded" : "failed");

/** Builds one episode's events from one file. It keeps the rules of time and pairing that every format shares. */
export class Transcript {
  title: string | undefined;
  reward: number | undefined;
  /** Set when the whole file is one sub-agent's. */
  agent: string | undefined;
  /** The first event decides. */
  isTimed: boolean | undefined;
  /** The latest time of any record so far. */
  clock: Instant | undefined;
  readonly #omissions: Omissions;
  readonly #keyPrefix: string;
  #events: WorldEvent[] = [];
  #origin: Origin = { raw: { line: 1, offset: 0, length: 0 } };
  #steps = 0;
  #callCount = 0;
  /** By the recording's id, oldest first. */
  readonly #open = new Map<string | undefined, { key: string; line: number }[]>();
  readonly #early: { id: string; answer: Answer; origin: Origin }[] = [];

  constructor(omissions: Omissions, keyPrefix = "") {
    this.#omissions = omissions;
    this.#keyPrefix = keyPrefix;
  }

  get origin(): Origin {
    return this.#origin;
  }

  /** Moves on to a record. One without a time has that of the record before. */
  enter({ raw, at = this.#origin.at, agent = this.agent }: Origin): void {
    this.#origin = { raw, at, agent };
    if (at !== undefined) this.clock = Math.max(this.clock ?? at, at);
  }

  omit(kind: Omission, name?: string, line = this.#origin.raw.line): void {
    this.#omissions.add(kind, line, name);
  }

  message(role: Role, text: string): void {
    if (text.trim() !== "") this.#add({ type: "message", role, text });
  }

  modelCall({ model, context_tokens, output_tokens }: Usage, origin?: Origin): void {
    this.#add({ type: "model_call", model, context_tokens, output_tokens }, origin);
  }

  compaction(tokensBefore?: number): void {
    this.#add({ type: "compaction", tokens_before: tokensBefore });
  }

  /** Adds a call that is answered by its key, which this returns. */
  start(name: string | undefined, recorded: unknown, via?: ToolCallEvent["via"]): string {
    const tool = name ?? "unnamed";
    const call = `${this.#keyPrefix}c${++this.#callCount}`;
    this.#add({ type: "tool_call", call, tool, args: withCommand(tool, argumentsOf(recorded)), via });
    return call;
  }

  /** Without a key, the result belongs to no known call. */
  finish(call: string | undefined, answer: Answer, origin = this.#origin): void {
    if (call === undefined) this.omit("unlinked-result", undefined, origin.raw.line);
    this.#add({ type: "tool_result", call, ...answer }, origin);
  }

  /** Adds a call that stands for commands which the recording does not name, so that rules can allow for them. */
  markUnrecordedCommands(): void {
    this.finish(this.start("unrecorded_commands", {}, "nested"), { outcome: "unknown", output: "" });
  }

  /** Adds a call that is answered by the recording's id, perhaps in a record that came before. */
  call(id: string | undefined, name: string | undefined, recorded: unknown, via?: ToolCallEvent["via"]): string {
    const key = this.start(name, recorded, via);
    const index = this.#early.findIndex((early) => early.id === id);
    const [early] = index < 0 ? [] : this.#early.splice(index, 1);
    if (early) {
      const { at } = this.#origin;
      this.finish(key, early.answer, { ...early.origin, at: at && Math.max(at, early.origin.at ?? at) });
    } else {
      const open = this.#open.get(id) ?? [];
      open.push({ key, line: this.#origin.raw.line });
      this.#open.set(id, open);
    }
    return key;
  }

  /** Answers the oldest open call with this id, and gives its key. */
  result(id: string | undefined, answer: Answer): string | undefined {
    const open = this.#open.get(id);
    const key = open?.shift()?.key;
    if (open?.length === 0) this.#open.delete(id);
    if (key !== undefined || id === undefined) this.finish(key, answer);
    else {
      this.#early.push({ id, answer, origin: this.#origin });
      const characters = this.#early.reduce((sum, early) => sum + early.answer.output.length, 0);
      if (this.#early.length > MAX_EARLY_RESULTS || characters > MAX_EARLY_CHARACTERS) this.#giveUpEarlyResults();
    }
    return key;
  }

  /** No later record can answer a call, or be the call of a result, that came before this. */
  settle(): void {
    this.#giveUpEarlyResults();
    for (const open of this.#open.values()) for (const { line } of open) this.omit("unanswered-call", undefined, line);
    this.#open.clear();
  }

  /** The events since the last time. */
  take(): WorldEvent[] {
    const events = this.#events;
    this.#events = [];
    return events;
  }

  #giveUpEarlyResults(): void {
    for (const { answer, origin } of this.#early.splice(0)) this.finish(undefined, answer, origin);
  }

  #add(fields: Partial<WorldEvent>, { raw, at, agent } = this.#origin): void {
    this.isTimed ??= at !== undefined;
    const event: Record<string, unknown> = { at: this.isTimed ? (at ?? this.clock) : this.#steps++ * STEP_MS };
    for (const [field, value] of Object.entries(fields)) if (value !== undefined) event[field] = value;
    if (agent !== undefined) event.agent = agent;
    event.raw = raw;
    this.#events.push(event as unknown as WorldEvent);
  }
}
