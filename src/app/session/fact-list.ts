import {
  allStates,
  byCodePoint,
  type Condition,
  DEFAULT_SOURCE,
  doneKey,
  type FactSpec,
  failuresKey,
  familyOf,
  familyUsageOf,
  hasPlaceholder,
  isBuiltInKey,
  keysOf,
  LAYERS,
  type Layer,
  type Machine,
  matchesPattern,
  objectFamiliesOf,
  objectFamilyOf,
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

/** A key that is declared by itself belongs to no family, unless it is about objects. */
function memberTest(project: Project, pattern: string): (key: string) => boolean {
  const family = objectFamilyOf(project, pattern);
  if (family) return (key) => objectFamilyOf(project, key) === family && matchesPattern(pattern, key);
  const [head = ""] = pattern.split("*", 1);
  return (key) =>
    key.startsWith(head) &&
    matchesPattern(pattern, key) &&
    !project.facts.has(key) &&
    (head !== "" || !isBuiltInKey(key));
}

/** A family's keys that the project names or the log has reported, in no particular order. */
export function membersOf(project: Project, facts: Facts, pattern: string): string[] {
  const isMember = memberTest(project, pattern);
  const members = new Set<string>();
  for (const keys of [usageOf(project).keys(), facts.keys()])
    for (const key of keys) if (isMember(key)) members.add(key);
  return [...members];
}

export function familySpecOf(project: Project, pattern: string): FactSpec {
  const family = objectFamilyOf(project, pattern);
  const declared = family?.templates[0] ?? project.families.find(({ key }) => key === pattern);
  // Each object's fact may have been declared by itself.
  const isMember = ({ key }: FactSpec): boolean => objectFamilyOf(project, key) === family;
  return declared ?? (family && [...project.facts.values()].find(isMember)) ?? specOf(project, pattern);
}

/** The rules for a key as a condition or effect writes it, which may be with placeholders. */
export const writtenSpecOf = (project: Project, key: string): FactSpec =>
  hasPlaceholder(key) || key.includes("*") ? familySpecOf(project, familyOf(key)) : specOf(project, key);

/** Every family's pattern, those about objects first. */
export const familyPatternsOf = (project: Project): string[] => [
  ...objectFamiliesOf(project).map(({ pattern }) => pattern),
  ...[...familyUsageOf(project).keys()].filter((pattern) => !objectFamilyOf(project, pattern)),
];

export interface FactFamily {
  pattern: string;
  members: string[];
}

export interface FactGroup {
  layer: Layer;
  /** Those that belong to no family. */
  keys: string[];
  families: FactFamily[];
}

export const factCountOf = ({ keys, families }: FactGroup): number =>
  families.reduce((sum, { members }) => sum + members.length, keys.length);

/** Every word of the search must be in the key, its layer or its description. A search also finds built-in keys. */
export function groupFacts(project: Project, facts: Facts, goal: readonly Condition[], search: string): FactGroup[] {
  const words = search.normalize("NFC").toLowerCase().match(/\S+/g) ?? [];
  const listed = listedKeys(project, facts, goal);
  const groups = new Map(LAYERS.map((layer): [Layer, FactGroup] => [layer, { layer, keys: [], families: [] }]));
  const isFound = (key: string, { layer, description }: FactSpec): boolean =>
    words.every(
      (word) => layer === word || key.toLowerCase().includes(word) || description.toLowerCase().includes(word),
    );
  // The declared families come first, so a key is listed under the one whose rules it has.
  const families = familyPatternsOf(project).map((pattern) => ({
    pattern,
    members: [] as string[],
    has: memberTest(project, pattern),
  }));
  for (const key of words.length > 0 ? new Set([...listed, ...builtInKeys(project)]) : listed) {
    const spec = facts.get(key)?.spec ?? specOf(project, key);
    if (isFound(key, spec)) (families.find(({ has }) => has(key))?.members ?? groups.get(spec.layer)?.keys)?.push(key);
  }
  for (const { pattern, members } of families) {
    const spec = familySpecOf(project, pattern);
    if (members.length > 0 || isFound(pattern, spec)) groups.get(spec.layer)?.families.push({ pattern, members });
  }
  return [...groups.values()].filter(({ keys, families }) => keys.length + families.length > 0);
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
