// The library's public types. The build ships this file's declarations, so it imports none of the engine's.
import type { Step, Verdict } from "../guard/types";

export type { Step, Verdict };

/** A project that has loaded without errors. */
export interface Project {
  /** The names of its skills. */
  readonly skills: readonly string[];
  /** What is doubtful in its files, each as `file:line: message`. */
  readonly warnings: readonly string[];
}

export type Arguments = Readonly<Record<string, string | number | boolean>>;

/** A skill by its name, or a call of a tool, which stands for every skill that matches it. */
export type Action = { skill: string; args?: Arguments } | { tool: string; args?: object };

/** An event of the log. `schemas/event.schema.json` has the fields of each type. */
export interface WorldEvent {
  type: string;
  /** When it was observed: ISO 8601, milliseconds or a date. Now, when absent. */
  at?: string | number | Date;
  /** Who says so; `user` when absent. */
  source?: string;
  /** An event whose id is in the log already is not appended again. */
  id?: string;
  [field: string]: unknown;
}

/** An event that breaks a rule of the project is logged, and changes nothing. */
export interface Receipt {
  accepted: boolean;
  reasons: string[];
}

export interface Belief {
  /** Null while unknown. A stale fact keeps its last value, so look at `status` first. */
  value: unknown;
  confidence: number;
  status: "known" | "uncertain" | "stale" | "unknown";
  freshness: number;
}

export type Ran<Output> = { allowed: true; output: Output } | (Verdict & { allowed: false; output?: undefined });

/** As `worldbench next --json` prints it. */
export interface Next {
  recommended: string | null;
  args: Arguments;
  wait_ms: number;
  candidates: string[];
  actions: { skill: string; args: Arguments }[];
  blocked: { skill: string; args?: Arguments; missing: string[]; say: string[] }[];
}

export interface Firing {
  trigger: string;
  /** The module that the trigger wakes. */
  wake: string;
  /** In milliseconds. */
  at: number;
}

/** Does a skill, and throws if it fails. `signal` aborts at the skill's `timeout`, and when the loop is stopped. */
export type SkillFunction = (args: Arguments, context: { signal: AbortSignal }) => unknown;

export interface LoopOptions {
  /** The most steps and waits; 100 when absent. */
  maxSteps?: number;
  /** Without it, the loop plans a way round a skill that has failed. */
  stopOnFailure?: boolean;
  signal?: AbortSignal;
}

export interface LoopResult {
  ending: "goal_reached" | "no_candidates" | "max_iterations" | "execution_failure" | "user_aborted";
  /** Why the goal was not reached, in words. */
  reason?: string;
  steps: { skill: string; args?: Arguments; result: "success" | "failed"; error?: unknown }[];
}

export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** Calls `wake` at that time, and returns a function that cancels. Without it, real timers are used. */
  schedule?(at: number, wake: () => unknown): () => void;
}

export interface ManualClock extends Required<Clock> {
  /** Resolves when all that was due on the way has happened. */
  advance(ms: number): Promise<void>;
}

/** Where a session keeps its events. One session writes to it at a time. */
export interface Log {
  /** The events so far. It is called once. */
  read(): readonly WorldEvent[] | Promise<readonly WorldEvent[]>;
  /** Must store all of them or throw. */
  append(events: WorldEvent[]): unknown;
}

export interface SessionOptions {
  /** Without one, nothing is kept. */
  log?: Log;
  /** The wall clock when absent. */
  clock?: Clock;
  /** `run` logs what it would have refused, and runs it. */
  watch?: boolean;
}

export interface Session {
  /** Logs an event. It throws if that is no event at all. */
  tell(event: WorldEvent): Promise<Receipt>;
  /** What is believed of a fact now. */
  ask(key: string): Promise<Belief>;
  /** Whether an action may run now. It logs nothing. */
  check(action: Action): Promise<Verdict>;
  /** Gate, run, write back. If `perform` throws, the action has failed and the error goes on. */
  run<Output>(action: Action, perform: () => Output): Promise<Ran<Awaited<Output>>>;
  next(): Promise<Next>;
  /** One of the project's views as text for a model, or the registers. */
  view(name?: string): Promise<{ text: string; tokens: number }>;
  /** Hears triggers as they fire, also those that time alone brings about. It returns a function that unsubscribes. */
  subscribe(listener: (firing: Firing) => void): () => void;
  /** Plans, gates, runs and writes back until the goal holds, with a function for each skill. */
  runToGoal(functions: Readonly<Record<string, SkillFunction>>, options?: LoopOptions): Promise<LoopResult>;
  /** Stops its timers and its loop. An action that is running still has its result logged. */
  close(): Promise<void>;
}
