import type {
  Action,
  Args,
  ArgumentFault,
  FactSpec,
  Instant,
  MachineTransition,
  Project,
  ResolvedEffect,
  WorldEvent,
} from "../model";
import type { Reason } from "./actions/check";
import type { CallMatch } from "./actions/match";
import type { Watched } from "./reactions/watchers";
import type { Invalidation, OpenCall, World } from "./world";

/** Why the reducer left the world as it was. `near` is the skill that may have been meant. */
export type Rejection =
  | { reason: "not-owner"; key: string; spec: FactSpec; source: string }
  | { reason: "bad-value"; problem: "outside-values"; key: string; spec: FactSpec; value: unknown }
  | { reason: "bad-value"; problem: "no-likelihood"; key: string; spec: FactSpec }
  | { reason: "bad-value"; problem: "not-boolean" | "not-a-number" | "too-large"; key: string }
  | ({ reason: "bad-value"; problem: "argument" } & ArgumentFault)
  | { reason: "inference-refused"; key: string }
  | { reason: "unknown-skill"; skill: string; near: string | undefined };

export const CHECK_CODES = [
  "precondition-false",
  "precondition-unknown",
  "postcondition-false",
  "postcondition-unknown",
  "repeated",
] as const;
export type CheckCode = (typeof CHECK_CODES)[number];

type NoteBody =
  /** `effect` is set when one effect of a skill was refused and the rest stood. */
  | ({ kind: "rejected"; effect?: string } & Rejection)
  | { kind: "violation"; skill: string; args?: Args; reasons: readonly Reason[] }
  /** What was wrong with the recorded call or message at `callSeq`, under one rule or the skill's unnamed conditions. */
  | {
      kind: "call-check";
      code: CheckCode;
      rule: string | undefined;
      skill: string;
      callSeq: number;
      reasons: readonly Reason[];
      /** For a repeat: which of the skill's calls it repeats, if their arguments tell them apart. */
      identity?: string | undefined;
    }
  /** How a matched call ended. `keys` are those that it set; `evidence` is the line that `fails_if` found. */
  | {
      kind: "call-result";
      skill: string;
      callSeq: number;
      result: "success" | "failed" | "unknown";
      keys: string[];
      evidence: string | undefined;
      exit: CallMatch["exit"];
      identity?: string | undefined;
      presumed?: boolean | undefined;
    }
  | { kind: "fired"; trigger: string; wake: string }
  | { kind: "goal-popped"; trigger: string }
  | { kind: "transition"; machine: string; from: string; to: string; cause: MachineTransition["cause"] }
  /** Machines that were stopped. `mostDelays` is the limit that they passed, if their loop took time. */
  | { kind: "cycle"; machines: string[]; mostDelays?: number }
  | { kind: "plan-invalidated"; planSeq: number; invalidation: Invalidation };

/**
 * Something that the reducer derived. `seq` is the event that it came with, or before which it came if time alone
 * brought it about. Notes are history, so they go to the caller and not into the world.
 */
export type Note = NoteBody & { seq: number; at: Instant };

export interface Listener {
  /** Called before time passes up to an event. A result comes with the open call that it answers. */
  before?(event: WorldEvent, seq: number, call: OpenCall | undefined): void;
  /** Called once the event has been applied, with the same call. */
  after?(event: WorldEvent, seq: number, call: OpenCall | undefined): void;
  note?(note: Note): void;
  /** Called after each write to a fact. */
  wrote?(key: string, seq: number): void;
  /** Called just before a call's or a message's conditions are judged, while the world is the one that they see. */
  judging?(action: Action, list: "preconditions" | "ensures", callSeq: number): void;
  /** Called after each effect of a call or a message that was not refused. */
  applied?(action: Action, effect: ResolvedEffect): void;
}

/** The reducer's working context, for one draft. */
export interface Reduction {
  readonly project: Project;
  readonly world: World;
  readonly listener: Listener;
  /** The keys that triggers and machines watch. */
  readonly watched: Watched;
  /** Watched keys that may have changed since their watchers last looked. */
  readonly touched: Set<string>;
  seq: number;
}

export function note({ listener, seq, world }: Reduction, body: NoteBody): void {
  listener.note?.({ seq, at: world.clock, ...body });
}
