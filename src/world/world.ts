import type { Condition, Instant, PlanEvent, Project, SkillRecord, StatedEdge, ToolCallEvent, Value } from "../model";
import type { CallMatch } from "./actions/match";
import { cloneRecord, type FactRecord } from "./belief/report";
import { type Cycle, FIRST_CYCLE } from "./cycle";

interface GoalFrame {
  conditions: readonly Condition[];
  /** The trigger that pushed it. Such a goal is popped when reached. */
  trigger: string | undefined;
  /** How things stood when it was pushed. Absent for a goal that was set. */
  caller?: { savedNotes: ReadonlyMap<string, FactRecord>; lastDone: string | undefined };
}

/** One thing that breaks a logged plan. `at` is when it happened, or will. */
export type Invalidation = { at?: Instant } & (
  | { kind: "lost"; key: string; status: "stale" | "unknown" | "uncertain" }
  | { kind: "contradicted"; key: string; value: Value }
  /** `neededBy` is undefined for the goal. */
  | { kind: "lapsing"; key: string; status: "stale" | "uncertain"; neededBy: string | undefined }
  | { kind: "failed" | "partial" | "out-of-turn" | "skipped" | "forced"; skill: string }
  | { kind: "goal-pushed" | "goal-popped"; trigger: string }
  | { kind: "goal-changed" | "critique-reset" | "skills-reset" | "restored" }
);

/** A logged plan, and how far it has got. */
export interface FollowedPlan {
  seq: number;
  event: PlanEvent;
  stepsDone: number;
  /** When it was logged, or its last step ended. The next step's wait counts from then. */
  since: Instant;
  isStepRunning: boolean;
  isAccepted: boolean;
  /** The trigger whose goal it is for. */
  trigger: string | undefined;
  /** What first made it no good. */
  invalidation: Invalidation | undefined;
  /** What else went wrong before it was replaced. For one that was replaced while good: the lapses ahead of it. */
  laterCauses: readonly Invalidation[];
}

export interface TriggerState {
  held: boolean;
  firedAt: Instant | undefined;
  firings: number;
}

export interface MachineRun {
  /** The innermost active state. */
  path: string;
  /** For each active state, by path: when its delays started. */
  enteredAt: Readonly<Record<string, Instant>>;
  /** Delays due up to this time have been handled. */
  timedUntil: Instant;
}

/** A recorded call that has not ended yet. */
export interface OpenCall {
  seq: number;
  event: ToolCallEvent;
  matches: readonly CallMatch[];
  /** The skills that the gate has already objected to. */
  reported: readonly string[];
  /** The event that said that it goes on in the background. */
  runningSeq?: number;
}

/**
 * The state after `position` events, at the time `clock`. Plain data whose size follows the project, not the log.
 * The reducer changes the collections and fact records of a private draft; everything else in it is replaced whole.
 */
export interface World {
  position: number;
  clock: Instant;
  facts: Map<string, FactRecord>;
  /** By skill. `keys` are those that the run set: its COMPLETED edges. */
  completed: Map<string, SkillRecord & { keys: readonly string[] }>;
  /** By `actionKey`. `holdsUp` is the key at the other end of its BLOCKED_BY edge. */
  blocked: Map<string, SkillRecord & { holdsUp: string | undefined }>;
  /** The actions that have completed, of skills that run once for each set of arguments. */
  completedActions: Set<string>;
  /** By `actionKey`: when it started. */
  running: Map<string, Instant>;
  calls: Map<string, OpenCall>;
  /** Empty until the log names a goal. */
  goals: readonly GoalFrame[];
  triggers: Map<string, TriggerState>;
  machines: Map<string, MachineRun>;
  plan: FollowedPlan | undefined;
  previousPlan: FollowedPlan | undefined;
  cycle: Cycle;
  /** By `actionKey`. */
  critique: { skipped: readonly string[]; forced: string | undefined };
  /** What an imported CtxFST world state brought along. */
  imported: { sessionId?: string; createdAt?: Instant; nodes: readonly string[]; edges: readonly StatedEdge[] };
  startedAt: Instant;
  /** Until this time, only the clock changes. Never later than the next expiry or delay that something watches. */
  quietUntil: Instant;
}

export function emptyWorld(startedAt: Instant): World {
  return {
    position: 0,
    clock: startedAt,
    facts: new Map(),
    completed: new Map(),
    blocked: new Map(),
    completedActions: new Set(),
    running: new Map(),
    calls: new Map(),
    goals: [],
    triggers: new Map(),
    machines: new Map(),
    plan: undefined,
    previousPlan: undefined,
    cycle: FIRST_CYCLE,
    critique: { skipped: [], forced: undefined },
    imported: { nodes: [], edges: [] },
    startedAt,
    quietUntil: Number.POSITIVE_INFINITY,
  };
}

/** A draft that can be reduced without touching the original. */
export function cloneWorld(world: World): World {
  const facts = new Map<string, FactRecord>();
  for (const [key, record] of world.facts) facts.set(key, cloneRecord(record));
  // Every field is named, in the order of `emptyWorld`: a spread has another shape, for which the reducer is compiled again.
  return {
    position: world.position,
    clock: world.clock,
    facts,
    completed: new Map(world.completed),
    blocked: new Map(world.blocked),
    completedActions: new Set(world.completedActions),
    running: new Map(world.running),
    calls: new Map(world.calls),
    goals: world.goals,
    triggers: new Map(world.triggers),
    machines: new Map(world.machines),
    plan: world.plan,
    previousPlan: world.previousPlan,
    cycle: world.cycle,
    critique: world.critique,
    imported: world.imported,
    startedAt: world.startedAt,
    quietUntil: world.quietUntil,
  };
}

/** The top of the log's goal stack, else the project's goal. Empty means none. */
export const goalOf = (project: Project, world: World): readonly Condition[] =>
  world.goals.at(-1)?.conditions ?? project.goal;
