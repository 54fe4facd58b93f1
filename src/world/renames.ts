import {
  type Condition,
  type Effect,
  type EventRewriter,
  familyOf,
  formatCondition,
  formatEffect,
  hasPlaceholder,
  keysOf,
  matchesPattern,
  movedKey,
  type NamedAction,
  ObjectSpelling,
  type Project,
  rekeyCondition,
  rekeyEffect,
  rewriteEvent,
  type WorldEvent,
} from "../model";
import { loggedCondition, loggedEffect } from "./logged-text";
import type { CurrentNames, Rename } from "./name-history";

/** Reads events that were logged under earlier names as the project now spells them. The log itself stays as it is. */
export function underCurrentNames(
  project: Project,
  names: CurrentNames,
  events: readonly WorldEvent[],
): readonly WorldEvent[] {
  const spelt = respelt(project, names, events);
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

/** An action that was logged before its skill gained, lost or renamed a parameter. */
function withParameters<Named extends Partial<NamedAction>>(named: Named, changes: readonly Rename[]): Named {
  let { args } = named;
  for (const { from, to, object } of changes.filter(({ skill }) => skill === named.skill)) {
    const { [from ?? ""]: given = object, ...others } = args ?? {};
    args = to === undefined || given === undefined ? others : { [to]: given, ...others };
  }
  return args === named.args ? named : { ...named, args: Object.keys(args ?? {}).length > 0 ? args : undefined };
}

function respelt(project: Project, names: CurrentNames, events: readonly WorldEvent[]): readonly WorldEvent[] {
  const { skills, keys, objects, parameters } = names;
  if (keys.size + objects.size + parameters.length === 0) return events;

  const skill = (name: string): string => skills.get(name) ?? name;
  const spelling = objects.size > 0 ? new ObjectSpelling(project, objects) : undefined;
  const templates = [...keys]
    .filter((pair) => pair.every(hasPlaceholder))
    .map((pair) => pair.map(familyOf) as [string, string]);
  const key = (name: string): string => {
    const template = project.facts.has(name) ? undefined : templates.find(([from]) => matchesPattern(from, name));
    const renamed = keys.get(name) ?? (template ? movedKey(name, ...template) : name);
    return spelling?.key(renamed) ?? renamed;
  };
  const withObject = <Clause extends Condition | Effect>(clause: Clause): Clause => {
    if ("conditions" in clause) return { ...clause, conditions: clause.conditions.map(withObject) };
    return spelling && "value" in clause ? { ...clause, value: spelling.value(clause.key, clause.value) } : clause;
  };
  const rewriter: EventRewriter = {
    leaf(field, value, holder) {
      const text = value as string;
      const held = (given: unknown): unknown => (spelling ? spelling.value(key(holder.key as string), given) : given);
      switch (field.form) {
        case "value":
        case "reported-value":
          return held(value);
        case "likelihood":
          return Object.fromEntries(Object.entries(value as object).map(([name, weight]) => [held(name), weight]));
        case "arguments":
          return Object.fromEntries(
            Object.entries(value as object).map(([name, given]) => [name, spelling?.object(given) ?? given]),
          );
        case "name":
          if (field.of === "node") return key(skill(text));
          return field.of === "skill" || field.of === "source" ? skill(text) : text;
        case "key":
        case "key-pattern":
          return key(text);
        case "condition":
          return formatCondition(withObject(rekeyCondition(loggedCondition(text), key)));
        case "effect":
          return formatEffect(withObject(rekeyEffect(loggedEffect(text), key)));
        default:
          return value;
      }
    },
    unknown: (name, value) => [name, value],
  };
  return events.map((logged) => {
    const event = rewriteEvent(logged, rewriter);
    if (parameters.length === 0) return event;
    if (event.type === "plan") return { ...event, steps: event.steps.map((step) => withParameters(step, parameters)) };
    return "skill" in event ? withParameters(event, parameters) : event;
  });
}
