import {
  allStates,
  byCodePoint,
  type Condition,
  DEFAULT_SOURCE,
  doneKey,
  failuresKey,
  isBuiltInKey,
  keysOf,
  LAYERS,
  type Layer,
  type Machine,
  type Project,
  runningKey,
  specOf,
  usageOf,
} from "../../model";
import type { World } from "../../world";

type Facts = World["facts"];

/** What the project mentions, in its own order; then what only the goal or the log does, sorted. */
export function listedKeys(project: Project, facts: Facts, goal: readonly Condition[] = []): string[] {
  const usage = usageOf(project);
  const reported = [...facts.keys()].filter((key) => !usage.has(key) && !isBuiltInKey(key));
  const wanted = keysOf(goal).filter((key) => !usage.has(key) && !key.includes("*"));
  return [...usage.keys(), ...[...new Set([...reported, ...wanted])].sort(byCodePoint)];
}

const builtInKeys = (project: Project): string[] =>
  [...project.skills.keys()].flatMap((name) => [doneKey(name), runningKey(name), failuresKey(name)]);

export interface FactGroup {
  layer: Layer;
  keys: string[];
}

/** Every word of the search must be in the key, its layer or its description. A search also finds built-in keys. */
export function groupFacts(project: Project, facts: Facts, goal: readonly Condition[], search: string): FactGroup[] {
  const words = search.normalize("NFC").toLowerCase().match(/\S+/g) ?? [];
  const listed = listedKeys(project, facts, goal);
  const groups = new Map(LAYERS.map((layer): [Layer, string[]] => [layer, []]));
  for (const key of words.length > 0 ? new Set([...listed, ...builtInKeys(project)]) : listed) {
    const { layer, description } = facts.get(key)?.spec ?? specOf(project, key);
    const isFound = words.every(
      (word) => layer === word || key.toLowerCase().includes(word) || description.toLowerCase().includes(word),
    );
    if (isFound) groups.get(layer)?.push(key);
  }
  return [...groups].map(([layer, keys]) => ({ layer, keys })).filter(({ keys }) => keys.length > 0);
}

/** A fact's owners if it has any; else those that have reported it, those that sense it, and the user. */
export function likelySources(project: Project, facts: Facts, key: string): readonly string[] {
  const { owners } = specOf(project, key);
  const reports = facts.get(key)?.reports.filter(({ kind }) => kind === "observation" || kind === "inference") ?? [];
  const sensors = usageOf(project).get(key)?.observedBy ?? [];
  return owners ?? [...new Set([DEFAULT_SOURCE, ...reports.map(({ source }) => source), ...sensors])];
}

export function machineSignals({ states }: Machine): string[] {
  const causes = allStates(states).flatMap(({ transitions }) => transitions.map(({ cause }) => cause));
  return [...new Set(causes.flatMap((cause) => (cause.kind === "signal" ? [cause.name] : [])))];
}

/** The signals that a trigger or a machine listens for. */
export function projectSignals({ triggers, machines }: Project): string[] {
  return [...new Set([...triggers.flatMap(({ on }) => on ?? []), ...machines.flatMap(machineSignals)])];
}
