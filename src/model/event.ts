import type { StatedEdge } from "./stated-edge";
import type { Instant } from "./time";
import type { Value } from "./value";

/**
 * Events have the same fields in memory, in IndexedDB and in a JSON Lines file, so field names are snake case and
 * conditions, effects and durations are text. Readers validate that text and normalise keys before the reducer sees it.
 */
interface Stamp {
  /** When the thing was observed, which may be long before it arrived. */
  at: Instant;
  /** `user` when absent. */
  source?: string;
  id?: string;
  raw?: RawSpan;
}

/** Where an imported event came from. `offset` and `length` are in bytes. */
export interface RawSpan {
  /** Which of the recording's files; the first when absent. */
  file?: number;
  line: number;
  offset: number;
  length: number;
}

/** What an agent's transcript holds. */
interface Transcribed extends Stamp {
  /** Names a sub-agent; absent for the main one. */
  agent?: string;
}

export interface MessageEvent extends Transcribed {
  type: "message";
  role: "user" | "assistant" | "system";
  text: string;
}

export interface ModelCallEvent extends Transcribed {
  type: "model_call";
  model?: string;
  /** Everything that the model read, cached or not. */
  context_tokens?: number;
  output_tokens?: number;
}

export interface CompactionEvent extends Transcribed {
  type: "compaction";
  tokens_before?: number;
}

export interface ToolCallEvent extends Transcribed {
  type: "tool_call";
  /** Unique in the session, whatever ids the recording used. */
  call: string;
  tool: string;
  /** A shell tool's script is always under `command`, as text, beside the arguments as recorded. */
  args: Record<string, unknown>;
  /** Set for what ran without being one of the model's calls: a command inside another call, or one that a person ran. */
  via?: "nested" | "user";
}

/** `refused` never ran. After `running`, a later result for the same call gives the real outcome. */
export const CALL_OUTCOMES = ["succeeded", "failed", "refused", "running", "unknown"] as const;
export type CallOutcome = (typeof CALL_OUTCOMES)[number];

/** Always comes after its call. A call that never got a result has none. */
export interface ToolResultEvent extends Transcribed {
  type: "tool_result";
  /** Absent when the recording does not say which call this answers. */
  call?: string;
  outcome: CallOutcome;
  output: string;
  exit_code?: number;
}

export const DEFAULT_SOURCE = "user";
/** Every proposer writes under this one name, so none can pass itself off as an owner. */
export const MODEL_SOURCE = "model";
export const SKILL_RESULTS = ["success", "partial", "failed"] as const;
export type SkillResult = (typeof SKILL_RESULTS)[number];

export interface ReportEvent extends Stamp {
  type: "observe" | "infer";
  key: string;
  /** `true` when absent. Only a `scratch.` note may be a list, a map or null. */
  value?: Value | object | null;
  likelihood?: Record<string, number>;
  confidence?: number;
  valid_for?: string;
}

export interface SkillEvent extends Stamp {
  type: "skill";
  skill: string;
  result: SkillResult;
  summary?: string;
  effects?: string[];
  /** What the tool printed. */
  output?: string;
}

export interface SkillRecord {
  skill: string;
  at: Instant;
  result: SkillResult;
  summary: string;
}

/** A CtxFST world state, taken over whole. */
export interface RestoreEvent extends Stamp {
  type: "restore";
  active_states: string[];
  /** Oldest first. They complete or block skills, and apply no postconditions. */
  records: SkillRecord[];
  goal?: string[];
  subgraph?: { nodes: string[]; edges: StatedEdge[] };
  session_id?: string;
  created_at?: Instant;
}

/** A condition that must stay true from the end of step `from` (-1: from the start) until step `to` begins. */
export interface PlanDependency {
  condition: string;
  from: number;
  /** The number of steps, when the goal needs it. */
  to: number;
}

export interface PlanEvent extends Stamp {
  type: "plan";
  steps: { skill: string; assumes?: string[]; refreshes?: string[] }[];
  dependencies: PlanDependency[];
  goal: string[];
  objective?: "cost" | "steps";
  cost?: number;
  optimal?: boolean;
  /** Why a plan was made, in words. */
  cause?: string;
}

/** The user's word on the plan. `skip` and `force` name a skill; `reset` withdraws every skip and force. */
export interface CritiqueEvent extends Stamp {
  type: "critique";
  op: "accept" | "skip" | "force" | "reset";
  skill?: string;
}

/** The first event of a simulated run. */
export interface ScenarioEvent extends Stamp {
  type: "scenario";
  name: string;
  seed: number;
  /** Lifetimes that replace the project's in this log, as in a scenario's file. */
  lifetimes?: Record<string, string>;
}

/** A fact of a simulation's hidden world. The agent's world ignores it. */
export interface TruthEvent extends Stamp {
  type: "truth";
  key: string;
  value: Value;
}

/** An expectation that a simulated run did not meet. */
export interface Breach {
  /** The same words in every run that fails this way. */
  cause: string;
  /** What happened in this run. */
  detail: string;
  /** The first event that broke it. */
  seq: number;
  /** In the scenario's file. */
  line: number;
}

/** The last event of a simulated run, which passed if it has no breaches. */
export interface VerdictEvent extends Stamp {
  type: "verdict";
  /** Why the run ended, in words. */
  ending: string;
  breaches: Breach[];
}

/** What a model was sent, word for word. */
export interface PromptEvent extends Stamp {
  type: "prompt";
  text: string;
  tokens: number;
}

/** What a model said, word for word. Its `source` names the proposer, and the counts are the endpoint's own. */
export interface AnswerEvent extends Stamp {
  type: "answer";
  text: string;
  context_tokens?: number;
  output_tokens?: number;
}

export type WorldEvent =
  | PromptEvent
  | AnswerEvent
  /** Why a part of an answer was not taken. */
  | (Stamp & { type: "refusal"; text: string })
  /** Ends a model's cycle, and clears R_Working. */
  | (Stamp & { type: "writeback" })
  | ScenarioEvent
  | TruthEvent
  | VerdictEvent
  | ReportEvent
  | SkillEvent
  | RestoreEvent
  | PlanEvent
  | CritiqueEvent
  | MessageEvent
  | ModelCallEvent
  | CompactionEvent
  | ToolCallEvent
  | ToolResultEvent
  | (Stamp & { type: "retract"; key: string })
  | (Stamp & { type: "goal"; conditions?: string[]; op?: "set" | "push" | "pop" })
  | (Stamp & { type: "start"; skill: string })
  | (Stamp & { type: "unblock"; skill: string })
  | (Stamp & { type: "signal"; name: string })
  | (Stamp & { type: "reset" })
  | (Stamp & { type: "tick" });
