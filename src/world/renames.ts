import { formatCondition, formatEffect, type Project, type WorldEvent } from "../model";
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
    const left = goal.filter((text) => !names.removedKeys.has(loggedCondition(text).key));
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
  const node = (name: string): string => key(skill(name));
  const rekeyed = <T extends { key: string }>(item: T): T => ({ ...item, key: key(item.key) });
  const condition = (text: string): string => formatCondition(rekeyed(loggedCondition(text)));
  const effect = (text: string): string => formatEffect(rekeyed(loggedEffect(text)));

  return events.map((logged): WorldEvent => {
    const event =
      logged.source !== undefined && skills.has(logged.source) ? { ...logged, source: skill(logged.source) } : logged;
    switch (event.type) {
      case "skill":
        return { ...event, skill: skill(event.skill), effects: event.effects?.map(effect) };
      case "scenario": {
        const lifetimes = Object.entries(event.lifetimes ?? {}).map(([name, lifetime]) => [key(name), lifetime]);
        return event.lifetimes ? { ...event, lifetimes: Object.fromEntries(lifetimes) } : event;
      }
      case "goal":
        return { ...event, conditions: event.conditions?.map(condition) };
      case "plan":
        return {
          ...event,
          goal: event.goal.map(condition),
          steps: event.steps.map((step) => ({
            ...step,
            skill: skill(step.skill),
            assumes: step.assumes?.map(condition),
            refreshes: step.refreshes?.map(key),
          })),
          dependencies: event.dependencies.map((dependency) => ({
            ...dependency,
            condition: condition(dependency.condition),
          })),
        };
      case "restore":
        return {
          ...event,
          goal: event.goal?.map(condition),
          active_states: event.active_states.map(key),
          records: event.records.map((record) => ({ ...record, skill: skill(record.skill) })),
          subgraph: event.subgraph && {
            nodes: event.subgraph.nodes.map(node),
            edges: event.subgraph.edges.map((edge) => ({
              ...edge,
              source: node(edge.source),
              target: node(edge.target),
            })),
          },
        };
      default:
        if ("key" in event) return keys.has(event.key) ? rekeyed(event) : event;
        return "skill" in event && event.skill !== undefined ? { ...event, skill: skill(event.skill) } : event;
    }
  });
}
