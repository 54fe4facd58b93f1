import type {
  CallDigest,
  CallMatch,
  Project,
  ResultDigest,
  ToolCallEvent,
  ToolResultEvent,
  WorldEvent,
} from "../../model";
import { fingerprintOf, isEmptied, isQuestion, isUnchecked, readingOf } from "../actions/digest";
import { matchSignature } from "../actions/match";
import { initialWorld, reduceDraft } from "../reducer";

function callDigest(project: Project, call: ToolCallEvent, matches: readonly CallMatch[]): CallDigest {
  return {
    rules: matchSignature(project),
    ...(matches.length > 0 && { matches: [...matches] }),
    print: fingerprintOf(call),
    ...(isQuestion(call) && { question: true }),
    ...(call.call_digest?.textless && { textless: true }),
  };
}

function resultDigest(project: Project, result: ToolResultEvent, matches: readonly CallMatch[]): ResultDigest {
  const rules = matchSignature(project);
  const { failures = [], isCutShort } = matches.length > 0 ? readingOf(project, matches, result) : {};
  if (result.outcome !== "failed" && failures.length === 0) return { rules };
  return {
    rules,
    print: fingerprintOf(result),
    ...(failures.length > 0 && { failures: failures.map(([skill, line]) => ({ skill, line })) }),
    ...(isCutShort && { cut_short: true }),
  };
}

/**
 * Gives a function that is fed a log in order, and attaches to each call and result what the rules make of its text,
 * so that the findings stay the same whatever then becomes of the text.
 */
export function callDigester(project: Project): (event: WorldEvent) => WorldEvent {
  // It sees only calls and results, and serves as the table of open calls.
  const world = initialWorld(project, 0);
  const matchesOf = (call = ""): readonly CallMatch[] => world.calls.get(call)?.matches ?? [];
  let lastMessage: string | undefined;
  return (event) => {
    if (event.type === "message") lastMessage = event.text;
    if (event.type !== "tool_call" && event.type !== "tool_result") return event;
    const answered = matchesOf(event.call);
    reduceDraft(project, world, [{ ...event, at: 0 }]);
    if (event.type === "tool_result") {
      // A digest would claim that an emptied output had been read.
      return isEmptied(event, lastMessage) ? event : { ...event, call_digest: resultDigest(project, event, answered) };
    }
    if (isUnchecked(project, event)) return event;
    return { ...event, call_digest: callDigest(project, event, matchesOf(event.call)) };
  };
}
