import {
  type EventRewriter,
  formatCondition,
  formatEffect,
  keysOf,
  type Project,
  rekeyCondition,
  rekeyEffect,
  rewriteEvent,
  type WorldEvent,
} from "../model";
import { loggedCondition, loggedEffect } from "./logged-text";
import type { CurrentNames } from "./name-history";

/** Reads events that were logged under earlier names as the project now spells them. The log itself stays as it is. */
export function underCurrentNames(
  project: Project,
  names: CurrentNames,
  events: readonly WorldEvent[],
): readonly WorldEvent[] {
  const spelt = respelt(names, events);
  if (names.removedKeys.size === 0) return spelt;
  // A goal loses its conditions on what has been removed. One that loses them all gives way to the project's.
  const kept = (goal: string[]): string[] => {
    const left = goal.filter((text) => !keysOf([loggedCondition(text)]).some((key) => names.removedKeys.has(key)));
    return left.length === 0 && goal.length > 0 ? project.goal.map(formatCondition) : left;
  };
  return spelt.map((event) => {
    if (event.type === "goal" && event.conditions) return { ...event, conditions: kept(event.conditions) };
    return event.type === "restore" && event.goal ? { ...event, goal: kept(event.goal) } : event;
  });
}

function respelt({ skills, keys }: CurrentNames, events: readonly WorldEvent[]): readonly WorldEvent[] {
  if (keys.size === 0) return events;

  const skill = (name: string): string => skills.get(name) ?? name;
  const key = (name: string): string => keys.get(name) ?? name;
  const rewriter: EventRewriter = {
    leaf(field, value) {
      const text = value as string;
      switch (field.form) {
        case "name":
          if (field.of === "node") return key(skill(text));
          return field.of === "skill" || field.of === "source" ? skill(text) : text;
        case "key":
        case "key-pattern":
          return key(text);
        case "condition":
          return formatCondition(rekeyCondition(loggedCondition(text), key));
        case "effect":
          return formatEffect(rekeyEffect(loggedEffect(text), key));
        default:
          return value;
      }
    },
    unknown: (name, value) => [name, value],
  };
  return events.map((event) => rewriteEvent(event, rewriter));
}
