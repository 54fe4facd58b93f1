import { type EventRewriter, type Project, rewriteEvent, type WorldEvent } from "../../model";
import { matchesOf } from "../actions/digest";
import { readsTool } from "../actions/has-match";
import { eventTextMapper, type Secret, SecretFinder, textMasker } from "./secrets";

type Role = "user" | "assistant";

interface TestLog {
  events: WorldEvent[];
  /** Whose text was left out. */
  leftOut: { tools: string[]; messages: Role[] };
  secrets: Secret[];
}

export const readsMessagesOf = ({ skills }: Project, role: string): boolean =>
  [...skills.values()].some(({ match }) => match?.message === role);

/** Drops what ties an event to its file, and fields that we do not know. With `keepsText` false, its free text too. */
const trimmer = (keepsText: boolean): EventRewriter => ({
  unknown: () => undefined,
  leaf(field, value) {
    if (field.form === "raw-span" || field.form === "private-id") return undefined;
    if (keepsText || (field.form !== "private-text" && field.form !== "private-data")) return value as never;
    return field.isOptional ? undefined : field.form === "private-text" ? field.instead : {};
  },
});

/** Equal texts get equal stand-ins, spelled in letters because the search for repeated failures ignores numbers. */
function standInMaker(): (text: string) => string {
  const made = new Map<string, string>();
  return (text) => {
    const letters = String(made.size).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)));
    if (!made.has(text)) made.set(text, `(left out ${letters})`);
    return made.get(text) as string;
  };
}

/** A digest would replay today's verdicts, and a test must work them out afresh. */
function withoutDigests(event: WorldEvent): WorldEvent {
  const { goal_digest: _, call_digest: __, ...rest } = event as WorldEvent & { call_digest?: unknown };
  return rest as WorldEvent;
}

/**
 * A log that is fit for a repository and that changed rules can still be tried on. Likely secrets are masked. Unless
 * `keepsAllText`, only the tools and the speakers that the rules read keep their text.
 */
export function testLogOf(project: Project, whole: readonly WorldEvent[], keepsAllText: boolean): TestLog {
  const [tools, messages, leftOutCalls] = [
    new Set<string>(),
    new Set<Role>(),
    new Set<string | undefined>([undefined]),
  ];
  const [standIn, withText, withoutText] = [standInMaker(), trimmer(true), trimmer(false)];
  function leaveOut(event: WorldEvent): WorldEvent {
    if (event.type === "message") {
      if (readsMessagesOf(project, event.role)) return event;
      if (event.role !== "system") messages.add(event.role);
      return { ...event, text: "(left out)" };
    }
    if (event.type === "tool_result")
      return leftOutCalls.has(event.call) ? { ...event, output: standIn(event.output) } : event;
    if (event.type !== "tool_call") return rewriteEvent(event, withoutText);
    leftOutCalls.delete(event.call);
    if (readsTool(project, event.tool)) return event;
    leftOutCalls.add(event.call);
    // A call that loads a skill is told by its arguments. What it read is of no use.
    if (matchesOf(project, event).length > 0) return event;
    tools.add(event.tool);
    return { ...event, args: { left_out: standIn(JSON.stringify(event.args)) } };
  }
  const trimmed = whole.map((event) => rewriteEvent(withoutDigests(event), withText));
  const kept = keepsAllText ? trimmed : trimmed.map(leaveOut);
  // What gives a secret away may be in a text that is left out, and the secret itself in one that is kept.
  const finder = new SecretFinder(project);
  finder.readEvents(trimmed, 0);
  const found = finder.secrets();
  const events = kept.map(eventTextMapper(textMasker(found)));
  const masks = new Set(JSON.stringify(events).match(/MASKED_SECRET_\d+/g));
  const secrets = found.filter(({ mask }) => masks.has(mask));
  return { events, leftOut: { tools: [...tools].sort(), messages: [...messages].sort() }, secrets };
}
