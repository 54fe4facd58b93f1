import type { Answer } from "../../formats/recordings/transcript";
import type { Fields } from "../../formats/session/json";
import type { LogHead } from "../../node/log-head";

/** What a hook event is to us: a session's `start`, the user's `prompt`, a `call`, its `result`, or the last `reply`. */
export type Moment = "start" | "prompt" | "call" | "result" | "reply";

/** What a hook has to say. With nothing, a call passes. */
export interface Response {
  /** For the model: the call must not run. */
  refusal?: string;
  /** For the model. */
  context?: string;
  /** For the user. */
  notice?: string;
}

/** How one agent client speaks. `input` is a hook event as it came. */
export interface Client {
  label: string;
  /** The client's names for the events that are answered. */
  moments: Readonly<Record<string, Moment>>;
  /** How a call went, from a `result`. */
  answerOf(input: Fields): Answer;
  /** By call: the outcomes that have no hook event of their own, such as those of background commands. */
  lateAnswers?(input: Fields, head: LogHead): [call: string, answer: Answer][];
  /** A prompt without what the client has put in. */
  messageOf?(prompt: string): { role: "user" | "system"; text: string };
  /** It does not say when it has compacted, so each prompt brings the state again. */
  isBriefedOnPrompts?: boolean;
  /** Its settings can say that a hook which fails stops the call. */
  hasOnFailure?: boolean;
  /** The fields of the output that stop a call. */
  denial(reason: string): object;
}

/** A recording's `unknown` counts as a success for most skills, but a call that was stopped has established nothing. */
export const interrupted = (output: string): Answer => ({
  outcome: "failed",
  output: `${output}\n[Request interrupted]`.trimStart(),
});

export const permissionDenial = (reason: string): object => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
});

export const decisionDenial = (reason: string): object => ({ decision: "deny", reason });
