import type { EventFields, RecordOf } from "./event-field";
import * as is from "./event-field";

export const DEFAULT_SOURCE = "user";
/** Every proposer writes under this one name, so none can pass itself off as an owner. */
export const MODEL_SOURCE = "model";
/** The source of what the guard logs of its own verdicts. */
export const GUARD_SOURCE = "guard";
export const SKILL_RESULTS = ["success", "partial", "failed"] as const;
export type SkillResult = (typeof SKILL_RESULTS)[number];
/** `refused` never ran. After `running`, a later result for the same call gives the real outcome. */
export const CALL_OUTCOMES = ["succeeded", "failed", "refused", "running", "unknown"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

const count = is.whole(0);
const skill = is.name("skill");
const args = is.optional(is.args, { description: "An object for each of the skill's parameters." });
const conditions = is.list(is.condition);
const result = is.choice(SKILL_RESULTS);
const text = is.privateText();
/** For a text that is shown within a sentence. */
const phrase = is.privateText("(text left out)");
const agent = is.optional(is.label("agent"), { description: "Names a sub-agent; absent for the main one." });

const ABOUT_DIGESTS = { description: "What the rules made of the whole text. Written by an export that hides text." };

/** The conditions of the goal that are false after an event, and the facts that each read. */
const GOAL_DIGEST = {
  rules: is.label("rules"),
  unmet: is.list(is.record({ condition: is.condition, keys: is.optional(is.list(is.key)) })),
};

/** What every event has. */
export const STAMP_FIELDS = {
  /** When the thing was observed, which may be long before it arrived. */
  at: { ...is.instant, description: "When it was observed: ISO 8601, or milliseconds." },
  source: is.optional(is.name("source"), { description: "Who says so; user when absent." }),
  id: is.optional(is.privateId),
  raw: is.optional(is.rawSpan),
  goal_digest: is.optional(is.record(GOAL_DIGEST), ABOUT_DIGESTS),
};

const REPORT = {
  key: is.key,
  /** `true` when absent. Only a `scratch.` note may be a list, a map or null. */
  value: is.optional(is.reportedValue),
  likelihood: is.optional(is.likelihood),
  confidence: is.optional(is.number({ least: 0, most: 1 })),
  valid_for: is.optional(is.duration),
};

const SKILL_RECORD = { skill, at: is.instant, result, summary: { ...text, fallback: "" } };

const EDGE = {
  source: is.name("node"),
  target: is.name("node"),
  relation: is.name("relation"),
  score: is.optional(is.number()),
  properties: is.optional(is.privateData),
};

const PLAN_STEP = {
  skill,
  args,
  /** How long to wait before it. */
  wait_ms: is.optional(is.number({ least: 0 })),
  assumes: is.optional(conditions),
  refreshes: is.optional(conditions),
};

/** A condition that must stay true from the end of step `from` (-1: from the start) until step `to` begins. */
const PLAN_DEPENDENCY = {
  condition: is.condition,
  from: is.whole(-1),
  /** The number of steps, when the goal needs it. */
  to: count,
};

/** An expectation that a simulated run did not meet. */
const BREACH = {
  /** The same words in every run that fails this way. */
  cause: phrase,
  /** What happened in this run. */
  detail: phrase,
  /** The first event that broke it. */
  seq: is.whole(),
  /** In the scenario's file. */
  line: is.whole(),
};

/** One skill that a call stands for. */
const CALL_MATCH = {
  /** As the digest's rules spell it, so renames leave it alone. */
  skill: is.label("skill"),
  /** Which of a shell script's commands, from 0. Absent when the pattern is about the whole call. */
  step: is.optional(count),
  /** Set for `runs`: whose exit code the call ends with. */
  exit: is.optional(is.choice(["own", "piped", "later"])),
  /** In a call without its text: the fact that each key with a placeholder stood for. */
  keys: is.optional(is.map(is.keyPattern, is.key)),
  /** In a call without its text, of a skill that runs once: the same for calls that repeat each other. */
  identity: is.optional(is.label("print")),
};

/** How one of a call's skills ended. */
const CALL_ENDING = {
  skill: CALL_MATCH.skill,
  step: CALL_MATCH.step,
  exit: CALL_MATCH.exit,
  /** All that can have become of it. With more than one, the outcome is unknown. */
  fates: is.list(is.choice(["succeeded", "failed", "unreached"])),
  /** Only the output shows it, by `prints`. */
  printed: is.optional(is.boolean),
  /** It ran, and only the lack of any sign of failure says that it succeeded. */
  presumed: is.optional(is.boolean),
};

/** What one of a skill's conditions came to. */
const RECORDED_VERDICT = {
  /** In the skill's list, from 0. */
  index: count,
  truth: is.choice(["true", "false", "unknown"]),
  /** The facts that it read. */
  keys: is.optional(is.list(is.key)),
  /** The fact that left it unknown, and how that stood. */
  fact: is.optional(is.key),
  status: is.optional(is.choice(["unknown", "stale", "uncertain"])),
};

const RECORDED_EFFECT = {
  key: is.key,
  op: is.choice(["set", "forget", "shift", "unknown"]),
  value: is.optional(is.value),
  /** In place of a private value. Equal values have the same number. */
  withheld: is.optional(count),
  by: is.optional(is.number()),
};

/** What one skill made of an event, under rules that read values. */
const ACTION_DIGEST = {
  skill: CALL_MATCH.skill,
  step: CALL_MATCH.step,
  preconditions: is.optional(is.list(is.record(RECORDED_VERDICT))),
  ensures: is.optional(is.list(is.record(RECORDED_VERDICT))),
  seriousIf: is.optional(is.list(is.record(RECORDED_VERDICT))),
  effects: is.optional(is.list(is.record(RECORDED_EFFECT))),
};

const DIGEST = {
  /** Which rules made it. Under others, only what does not depend on rules counts. */
  rules: is.label("rules"),
  /** The same for calls that ask the same, and for outputs that say the same. */
  print: is.optional(is.label("print")),
  actions: is.optional(is.list(is.record(ACTION_DIGEST))),
};

/** Of a call or a message. */
const CALL_DIGEST = {
  ...DIGEST,
  matches: is.optional(is.list(is.record(CALL_MATCH))),
  /** Exit code 1 is its way to say "no", as with grep. */
  question: is.optional(is.boolean),
  /** The arguments or the text were left out, so other rules cannot be tried on it. */
  textless: is.optional(is.boolean),
};

const RESULT_DIGEST = {
  ...DIGEST,
  /** For each skill whose `fails_if` matched: the line. */
  failures: is.optional(is.list(is.record({ skill: CALL_MATCH.skill, line: phrase }))),
  /** Stopped, timed out or never found: the command gave no verdict. */
  cut_short: is.optional(is.boolean),
  endings: is.optional(is.list(is.record(CALL_ENDING))),
};

/**
 * Every kind of event, and its fields. The types, the reader, the JSON Schema, renames, masking and the export without
 * text all follow from this table.
 *
 * Events have the same fields in memory, in IndexedDB and in a JSON Lines file, so field names are snake case and
 * conditions, effects and durations are text. Readers validate that text and normalise keys before the reducer sees it.
 */
export const EVENT_KINDS = {
  observe: REPORT,
  infer: REPORT,
  retract: { key: is.key },
  goal: {
    conditions: is.optional(conditions, { neededUnlessOp: ["pop"] }),
    op: is.optional(is.choice(["set", "push", "pop"])),
  },
  reset: {},
  start: { skill, args },
  skill: {
    skill,
    args,
    result,
    summary: is.optional(text),
    effects: is.optional(is.list(is.effect)),
    /** What the tool printed. */
    output: is.optional(text),
  },
  unblock: { skill, args },
  signal: { name: is.name("signal") },
  tick: {},
  /** What a model was sent, word for word. */
  prompt: { text, tokens: count },
  /** What a model said, word for word. Its `source` names the proposer, and the counts are the endpoint's own. */
  answer: { text, context_tokens: is.optional(count), output_tokens: is.optional(count) },
  /** Why a part of an answer was not taken. */
  refusal: { text: phrase },
  /** Ends a model's cycle, and clears R_Working. */
  writeback: {},
  /** The first event of a simulated run. */
  scenario: {
    name: is.name("scenario"),
    seed: is.whole(),
    /** Lifetimes that replace the project's in this log, as in a scenario's file. */
    lifetimes: is.optional(is.map(is.keyPattern, is.lifetime)),
  },
  /** A fact of a simulation's hidden world. The agent's world ignores it. */
  truth: { key: is.key, value: is.value },
  /** The last event of a simulated run, which passed if it has no breaches. `ending` says why it ended, in words. */
  verdict: { ending: phrase, breaches: is.list(is.record(BREACH)) },
  plan: {
    steps: is.list(is.record(PLAN_STEP)),
    /** How long the goal takes to come about after the last step. */
    final_wait_ms: is.optional(is.number({ least: 0 })),
    dependencies: is.list(is.record(PLAN_DEPENDENCY)),
    goal: conditions,
    objective: is.optional(is.choice(["cost", "steps"])),
    cost: is.optional(is.number({ least: 0 })),
    optimal: is.optional(is.boolean),
    /** Why a plan was made, in words. */
    cause: is.optional(text),
  },
  /** The user's word on the plan. `skip` and `force` name an action; `reset` withdraws every skip and force. */
  critique: {
    op: is.choice(["accept", "skip", "force", "reset"]),
    skill: is.optional(skill, { neededUnlessOp: ["accept", "reset"] }),
    args,
  },
  /** A CtxFST world state, taken over whole. */
  restore: {
    active_states: is.list(is.key),
    /** Oldest first. They complete or block skills, and apply no postconditions. */
    records: is.list(is.record(SKILL_RECORD)),
    goal: is.optional(conditions),
    subgraph: is.optional(is.record({ nodes: is.list(is.name("node")), edges: is.list(is.record(EDGE)) })),
    session_id: is.optional(text),
    created_at: is.optional(is.instant),
  },
  message: {
    agent,
    role: is.choice(["user", "assistant", "system"]),
    text,
    call_digest: is.optional(is.record(CALL_DIGEST), ABOUT_DIGESTS),
  },
  model_call: {
    agent,
    model: is.optional(is.label("model")),
    /** Everything that the model read, cached or not. */
    context_tokens: is.optional(count),
    output_tokens: is.optional(count),
  },
  compaction: { agent, tokens_before: is.optional(count) },
  tool_call: {
    agent,
    /** Unique in the session, whatever ids the recording used. */
    call: is.label("call"),
    tool: is.name("tool"),
    /** A shell tool's script is always under `command`, as text, beside the arguments as recorded. */
    args: is.privateData,
    /** Set for what ran without being one of the model's calls: a command inside another call, or one that a person ran. */
    via: is.optional(is.choice(["nested", "user"])),
    call_digest: is.optional(is.record(CALL_DIGEST), ABOUT_DIGESTS),
  },
  /** Always comes after its call. A call that never got a result has none. */
  tool_result: {
    agent,
    /** Absent when the recording does not say which call this answers. */
    call: is.optional(is.label("call")),
    outcome: is.choice(CALL_OUTCOMES),
    output: text,
    exit_code: is.optional(is.whole()),
    call_digest: is.optional(is.record(RESULT_DIGEST), ABOUT_DIGESTS),
  },
  /**
   * The guard's refusal, where no `tool_result` holds it: of a step, which then did not start, or of a `call` that it
   * only watched, which went ahead.
   */
  objection: { agent, call: is.optional(is.label("call")), text: phrase },
} satisfies Record<string, EventFields>;

export type EventType = keyof typeof EVENT_KINDS;
export const EVENT_TYPES: readonly string[] = Object.keys(EVENT_KINDS);

export type EventOf<Type extends EventType> = Type extends unknown
  ? { type: Type } & RecordOf<typeof STAMP_FIELDS & (typeof EVENT_KINDS)[Type]>
  : never;

export type WorldEvent = EventOf<EventType>;
export type ReportEvent = EventOf<"observe" | "infer">;
export type SkillEvent = EventOf<"skill">;
export type RestoreEvent = EventOf<"restore">;
export type PlanEvent = EventOf<"plan">;
export type CritiqueEvent = EventOf<"critique">;
export type ScenarioEvent = EventOf<"scenario">;
export type VerdictEvent = EventOf<"verdict">;
export type PromptEvent = EventOf<"prompt">;
export type AnswerEvent = EventOf<"answer">;
export type ToolCallEvent = EventOf<"tool_call">;
export type ToolResultEvent = EventOf<"tool_result">;

/** What a rule can match, and what makes a log a conversation. */
export const isCallOrMessage = (event: WorldEvent): event is EventOf<"tool_call" | "message"> =>
  event.type === "tool_call" || event.type === "message";

export type SkillRecord = RecordOf<typeof SKILL_RECORD>;
export type PlanDependency = RecordOf<typeof PLAN_DEPENDENCY>;
export type CallEnding = RecordOf<typeof CALL_ENDING>;
export type CallMatch = RecordOf<typeof CALL_MATCH>;
export type CallDigest = RecordOf<typeof CALL_DIGEST>;
export type ResultDigest = RecordOf<typeof RESULT_DIGEST>;
export type ActionDigest = RecordOf<typeof ACTION_DIGEST>;
export type RecordedVerdict = RecordOf<typeof RECORDED_VERDICT>;
export type RecordedEffect = RecordOf<typeof RECORDED_EFFECT>;
export type GoalDigest = RecordOf<typeof GOAL_DIGEST>;
export type Breach = RecordOf<typeof BREACH>;
