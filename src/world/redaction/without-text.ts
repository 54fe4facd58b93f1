import {
  type CallMatch,
  type Condition,
  type Effect,
  EVENT_TYPES,
  type EventRewriter,
  fillPlaceholders,
  formatCondition,
  formatEffect,
  formatLiteral,
  hasPlaceholder,
  isScratchKey,
  type Project,
  parseLiteral,
  rewriteEvent,
  specOf,
  type Value,
  type WorldEvent,
} from "../../model";
import { loggedCondition, loggedEffect } from "../logged-text";
import { callDigester } from "./call-digests";
import { StandIns } from "./stand-ins";

/** A fact can be named by a call's argument and by an event, so it is the whole key that gets a stand-in. */
function withFilledKeys(project: Project, match: CallMatch): CallMatch {
  const skill = project.skills.get(match.skill);
  if (!skill || !match.values) return match;
  const { values, keys: filledBefore } = match;
  const keys = [...skill.preconditions, ...skill.postconditions, ...skill.onFailure]
    .filter(({ key }) => hasPlaceholder(key))
    .map(({ key }): [string, string] => [key, filledBefore?.[key] ?? fillPlaceholders(key, values)])
    .filter(([, filled]) => !hasPlaceholder(filled));
  return { ...match, keys: Object.fromEntries(keys) };
}

function textRemover(project: Project): EventRewriter {
  const standIns = new StandIns(project);
  const isNote = (key: string): boolean => isScratchKey(key) && specOf(project, key).kind === "scratch";
  const factValue = (key: string, value: Value): Value =>
    isNote(key) ? standIns.note(value) : standIns.value(key, value);
  const clause = <T extends Condition | Effect>(given: T): T => ({
    ...given,
    key: standIns.key(given.key),
    ...("value" in given && {
      // An ordering compares numbers only.
      value: /[<>]/.test(given.op) ? given.value : factValue(given.key, given.value),
    }),
  });
  return {
    unknown: () => undefined,
    leaf(field, value, holder): Value | object | undefined {
      const [text, key] = [value as string, holder.key as string];
      switch (field.form) {
        case "instant":
        case "boolean":
        case "number":
        case "choice":
        case "duration":
        case "lifetime":
          return value as Value;
        case "private-text":
          return field.isOptional ? undefined : field.instead;
        case "private-data":
          return field.isOptional ? undefined : {};
        case "private-id":
        case "raw-span":
          return undefined;
        case "name":
        case "label":
          return standIns.name(field.of, text);
        case "key":
          return standIns.key(text);
        case "key-pattern":
          return text === "*" ? text : standIns.key(text);
        case "condition":
          return formatCondition(clause(loggedCondition(text)));
        case "effect":
          return formatEffect(clause(loggedEffect(text)));
        case "value":
        case "reported-value":
          // A fact refuses a list or a map, and an empty one just the same.
          return typeof value === "object" && !isNote(key) ? {} : factValue(key, value as Value);
        case "likelihood":
          return Object.fromEntries(
            Object.entries(value as object).map(([name, weight]) => {
              const read = specOf(project, key).values?.includes(name) ? name : parseLiteral(name);
              const kept = factValue(key, read);
              return [kept === name ? name : formatLiteral(kept), weight];
            }),
          );
        default:
          return field satisfies never;
      }
    },
  };
}

/**
 * Gives a function that is fed a log in order, and keeps of each event only what the table of events calls safe:
 * numbers, words of the format, names that the project holds, and what the project's rules made of each call.
 */
export function withoutText(project: Project): (event: WorldEvent) => WorldEvent {
  const withDigest = callDigester(project);
  const remover = textRemover(project);
  return (whole) => {
    // A tick keeps the later events' numbers.
    if (!EVENT_TYPES.includes(whole.type)) return { at: whole.at, type: "tick" };
    const event = withDigest(whole);
    if (event.type !== "tool_call" || !event.call_digest) return rewriteEvent(event, remover);
    const matches = event.call_digest.matches?.map((match) => withFilledKeys(project, match));
    return rewriteEvent({ ...event, call_digest: { ...event.call_digest, matches, textless: true } }, remover);
  };
}
