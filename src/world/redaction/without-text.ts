import {
  type Condition,
  type Effect,
  EVENT_TYPES,
  type EventRewriter,
  type FactCondition,
  formatCondition,
  formatEffect,
  formatLiteral,
  isRule,
  isScratchKey,
  type Project,
  parseLiteral,
  type Rule,
  rewriteEvent,
  specOf,
  type Value,
  type WorldEvent,
} from "../../model";
import { loggedCondition, loggedEffect } from "../logged-text";
import { callDigester } from "./call-digests";
import { namesOf } from "./project-names";
import { StandIns } from "./stand-ins";

/** Stands for an expression that only the log holds. It is never true or false. */
const LEFT_OUT_RULE = JSON.stringify({ rule: 'dyn({})["expression left out"]' });

function textRemover(project: Project): EventRewriter {
  const standIns = new StandIns(project);
  const isNote = (key: string): boolean => isScratchKey(key) && specOf(project, key).kind === "scratch";
  const factValue = (key: string, value: Value): Value =>
    isNote(key) ? standIns.note(value) : standIns.value(key, value);
  const clause = <T extends FactCondition | Effect>(given: T): T => ({
    ...given,
    key: standIns.key(given.key),
    ...("value" in given && {
      // An ordering compares numbers only.
      value: /[<>]/.test(given.op) ? given.value : factValue(given.key, given.value),
    }),
  });
  const { texts } = namesOf(project);
  const condition = (given: Condition): Condition => {
    if (!isRule(given)) return clause(given);
    const { name, say, level } = given;
    const about = {
      name: name && standIns.name("rule", name),
      say: say !== undefined && texts.has(say) ? say : undefined,
      level,
    };
    if (given.op !== "rule") return { op: given.op, conditions: given.conditions.map(condition), ...about };
    return { ...(texts.has(given.expression.source) ? given : (loggedCondition(LEFT_OUT_RULE) as Rule)), ...about };
  };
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
          return formatCondition(condition(loggedCondition(text)));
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
    return rewriteEvent({ ...event, call_digest: { ...event.call_digest, textless: true } }, remover);
  };
}
