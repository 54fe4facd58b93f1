import type { CallDigest, CallMatch, EventOf, Project, ToolCallEvent, ToolResultEvent } from "../../model";
import { fingerprint } from "../../model/short-text";
import { hearsMessages, matchCall, matchSignature, type OutputReading, readOutput } from "./match";
import { shellCommands } from "./shell-script";

const FINGERPRINTED_OUTPUT = 2000;
/** These say "no" with exit code 1, which is an answer and not a failure. */
const QUESTION = /^(?:[ef]?grep|rg|pgrep|diff|cmp|test|\[\[?|which|git (?:diff|grep))(?: |$)/;

/** Whether a digest was made under the project's rules. One from a file may say so, and name skills that are not there. */
const isCurrent = (project: Project, digest: CallDigest | undefined): digest is CallDigest =>
  digest?.rules === matchSignature(project) &&
  (digest.matches?.every(({ skill }) => project.skills.has(skill)) ?? true);

/** Whether a call or a message was exported without its text under other rules, so that these can say nothing about it. */
export function isUnchecked(project: Project, event: ToolCallEvent | EventOf<"message">): boolean {
  // No recording is read into an empty message.
  if (event.type === "message") return event.text === "" && hearsMessages(project, event);
  return event.call_digest?.textless === true && !isCurrent(project, event.call_digest);
}

/** Whether an export emptied a result and recorded no digest, as version 0.1 did. It emptied the messages too. */
export const isEmptied = ({ output, call_digest }: ToolResultEvent, lastMessage: string | undefined): boolean =>
  lastMessage === "" && output === "" && !call_digest;

/** The skills that a call stands for, whether or not it still has its text. */
export function matchesOf(project: Project, call: ToolCallEvent): readonly CallMatch[] {
  if (isCurrent(project, call.call_digest)) return call.call_digest.matches ?? [];
  return isUnchecked(project, call) ? [] : matchCall(project, call);
}

export function readingOf(project: Project, matches: readonly CallMatch[], result: ToolResultEvent): OutputReading {
  const digest = result.call_digest;
  if (digest?.rules !== matchSignature(project)) return readOutput(project, matches, result);
  return {
    failures: digest.failures?.map(({ skill, line }) => [skill, line]) ?? [],
    isCutShort: digest.cut_short === true,
  };
}

/** The same for calls that ask the same, and for outputs that differ only in their numbers, such as timings. */
export function fingerprintOf(event: ToolCallEvent | ToolResultEvent): string {
  if (event.call_digest?.print !== undefined) return event.call_digest.print;
  if (event.type === "tool_result") return fingerprint(event.output.slice(-FINGERPRINTED_OUTPUT).replace(/\d+/g, ""));
  const { description: _, ...args } = event.args;
  return fingerprint(event.tool + JSON.stringify(args));
}

/** Whether a call ends with a command such as grep, whose exit code 1 means "no". */
export function isQuestion({ args, call_digest }: ToolCallEvent): boolean {
  // A digest has a print when the command is not whole.
  if (call_digest?.print !== undefined) return call_digest.question === true;
  return typeof args.command === "string" && QUESTION.test(shellCommands(args.command).at(-1)?.text ?? "");
}
