import type { ActionDigest } from "./event";
import type { Skill } from "./skill";

/** A skill with its arguments: one step of a plan, or one call or message as one of the skills that it matches. */
export interface Action {
  skill: Skill;
  /** A failed step is blocked until it is unblocked. A failed call applies `on_failure`, and may be made again. */
  origin: "step" | "call";
  args: Readonly<Record<string, unknown>> | undefined;
  /** What a message said, or what a result printed once there is one. */
  text?: string | undefined;
  /** In a call without its text: the fact that each key with a placeholder stood for. */
  keys?: Readonly<Record<string, string>> | undefined;
  /** In a call without its text: what tells it from the skill's other calls. */
  identity?: string | undefined;
  /** Which of a shell script's commands it is. */
  step?: number | undefined;
  /** What an export recorded in place of the text. It overrules what the text that is left would give. */
  recorded?: ActionDigest | undefined;
}

export const stepOf = (skill: Skill): Action => ({ skill, origin: "step", args: undefined });
