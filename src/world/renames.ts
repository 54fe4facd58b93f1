import {
  doneKey,
  failuresKey,
  formatCondition,
  formatEffect,
  type Project,
  runningKey,
  usageOf,
  type WorldEvent,
} from "../model";
import { loggedCondition, loggedEffect } from "./logged-text";

export interface Rename {
  kind: "skill" | "fact";
  from: string;
  to: string;
}

/** For each name that the project no longer has: the one that renames lead to, in either direction, since one may be undone. */
function currentNames(renames: readonly Rename[], isCurrent: (name: string) => boolean): Map<string, string> {
  const current = new Map<string, string>();
  const links = renames.toReversed().flatMap(({ from, to }): [string, string][] => [
    [from, to],
    [to, from],
  ]);
  for (let known = -1; known < current.size; ) {
    known = current.size;
    for (const [name, other] of links) {
      const target = isCurrent(other) ? other : current.get(other);
      if (target !== undefined && !isCurrent(name) && !current.has(name)) current.set(name, target);
    }
  }
  return current;
}

/** Reads events that were logged under earlier names as the project now spells them. The log itself stays as it is. */
export function underCurrentNames(
  project: Project,
  renames: readonly Rename[],
  events: readonly WorldEvent[],
): readonly WorldEvent[] {
  const of = (kind: Rename["kind"]): Rename[] => renames.filter((rename) => rename.kind === kind);
  const skills = currentNames(of("skill"), (name) => project.skills.has(name));
  const keys = currentNames(of("fact"), (key) => usageOf(project).has(key));
  for (const [from, to] of skills)
    for (const keyOf of [doneKey, runningKey, failuresKey]) keys.set(keyOf(from), keyOf(to));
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
