import type { Condition } from "./condition";
import type { Place } from "./diagnostic";
import type { Effect } from "./effect";
import type { WorldEvent } from "./event";
import type { Value } from "./value";

/** How the hidden world changes by itself. It happens only while `when` is true there. Times count from the start. */
export type Change = { when: readonly Condition[]; line: number } & (
  | { kind: "timed"; atMs: number; effects: readonly Effect[] }
  /** Each time that `when` has been true for `afterMs`. */
  | { kind: "reaction"; afterMs: number; effects: readonly Effect[] }
  /** At random moments, `meanMs` apart on average. `varies` are discrete facts that take another of their values. */
  | { kind: "random"; meanMs: number; effects: readonly Effect[]; varies: readonly string[] }
  | { kind: "ramp"; key: string; by: number; perMs: number; least: number; most: number }
);

/** Reads a fact or a family of the hidden world every `periodMs`, or when `skill` succeeds, or both. */
export interface Sensor {
  name: string;
  /** As written, so it may hold `{kind}` or `*`. */
  key: string;
  /** The facts that it reads, each with errors of its own. */
  keys: readonly string[];
  /** What its reports are signed with. */
  source: string;
  periodMs: number | undefined;
  skill: string | undefined;
  /** How often a discrete reading is right. A wrong one is any other value, each as likely. */
  accuracy: number;
  /** What it claims. Undefined claims its accuracy. */
  confidence: number | undefined;
  /** The standard deviation of a number's error. */
  noise: number;
  delayMs: number;
  /** The share of readings that are lost. */
  dropout: number;
  line: number;
}

/** How a skill or an action really goes. What is left out follows the skill or the scenario. */
export interface SkillBehaviour {
  failureRate?: number;
  durationMs?: number;
  /** A run takes up to this much more or less. */
  jitterMs?: number;
  retries?: number;
}

/** `of` says whose facts the conditions are about. Built-in keys and machines are always the agent's. */
type Claim = { conditions: readonly Condition[]; of: "truth" | "belief" };

export type Expectation = { line: number } & (
  | ({ kind: "at"; atMs: number } & Claim)
  | ({ kind: "always" | "never" } & Claim)
  /** Undefined means by the end of the run. */
  | ({ kind: "eventually"; withinMs: number | undefined } & Claim)
  /** `second` never starts before `first` has succeeded. */
  | { kind: "order"; first: string; second: string }
  | { kind: "cost"; most: number }
  /** Without one, the goal is expected to be reached. */
  | { kind: "goal"; isReached: boolean }
  /** Over many runs. Without one, every run must pass. */
  | { kind: "success-rate"; least: number }
);

/** A `.scenario.yaml` file, with every default filled in. Plain data. */
export interface Scenario {
  /** The file's path without `.scenario.yaml`, unless it gives a name. */
  name: string;
  description: string;
  seed: number;
  runs: number;
  /** Undefined follows the project. */
  goal: readonly Condition[] | undefined;
  policy: "planner" | "selector";
  /** How many times in a row a failed skill is tried again. */
  retries: number;
  limitMs: number;
  /** How long an agent with nothing to do waits, once nothing timed is still to come. */
  patienceMs: number;
  /** For declared keys, or `*` for all that expire: a duration as text, or `never`. */
  lifetimes: Readonly<Record<string, string>>;
  /** The start of the hidden world. Each fact is drawn from its values by weight. */
  truth: ReadonlyMap<string, readonly { value: Value; weight: number }[]>;
  changes: readonly Change[];
  sensors: readonly Sensor[];
  /** By a skill's name, or by the `actionKey` of one action. */
  skills: ReadonlyMap<string, SkillBehaviour>;
  /** Sent to the agent as they are. `at` counts from the start. */
  events: readonly WorldEvent[];
  expectations: readonly Expectation[];
  place: Place;
}

export function declareScenario(name: string, fields: Partial<Scenario> = {}): Scenario {
  return {
    name,
    description: fields.description ?? "",
    seed: fields.seed ?? 1,
    runs: fields.runs ?? 1,
    goal: fields.goal,
    policy: fields.policy ?? "planner",
    retries: fields.retries ?? 0,
    limitMs: fields.limitMs ?? 3_600_000,
    patienceMs: fields.patienceMs ?? 60_000,
    lifetimes: fields.lifetimes ?? {},
    truth: fields.truth ?? new Map(),
    changes: fields.changes ?? [],
    sensors: fields.sensors ?? [],
    skills: fields.skills ?? new Map(),
    events: fields.events ?? [],
    expectations: fields.expectations ?? [],
    place: fields.place ?? { file: `${name}.scenario.yaml`, line: 1 },
  };
}

export function declareSensor(name: string, key: string, fields: Partial<Sensor> = {}): Sensor {
  return {
    name,
    key,
    keys: fields.keys ?? [key],
    source: fields.source ?? name,
    periodMs: fields.periodMs,
    skill: fields.skill,
    accuracy: fields.accuracy ?? 1,
    confidence: fields.confidence,
    noise: fields.noise ?? 0,
    delayMs: fields.delayMs ?? 0,
    dropout: fields.dropout ?? 0,
    line: fields.line ?? 1,
  };
}
