import {
  doneKey,
  failuresKey,
  objectNamesOf,
  type Project,
  type ProjectEdit,
  parseLiteral,
  runningKey,
  skillChanges,
  usageOf,
  type Value,
} from "../model";

/** One entry in the history of a project's names. Without `from` it was added, and without `to` removed. */
export interface Rename {
  kind: "skill" | "fact" | "object" | "parameter";
  /** Whose parameter it is. */
  skill?: string;
  /** What the skill had, or has, in place of the parameter. */
  object?: Value;
  from?: string;
  to?: string;
  /** It takes back an earlier entry, whose `from` and `to` it has the other way round. */
  isUndo?: boolean;
  /** It takes back a join, so `from` goes on as a fact of its own. */
  isSplit?: boolean;
}

/** Dates the events of a log after `position`: they were logged when the project's history held `count` renames. */
export interface Naming {
  position: number;
  count: number;
  /** They may be older still, as an imported log's are. */
  isUndated?: boolean;
}

/** What the names in a stretch of a log stand for in the project. A name that is not listed stands for itself. */
export interface CurrentNames {
  skills: ReadonlyMap<string, string>;
  keys: ReadonlyMap<string, string>;
  objects: ReadonlyMap<string, string>;
  /** What has become of parameters since, in order. Each `skill` is as `skills` spells it. */
  parameters: readonly Rename[];
  /** The keys of what has been removed, as `keys` spells them. */
  removedKeys: ReadonlySet<string>;
}

const BUILT_IN_KEYS = [doneKey, runningKey, failuresKey];

/** Leaves out each entry that was undone, together with its undo. */
function withoutUndone(renames: readonly Rename[]): Rename[] {
  const kept: Rename[] = [];
  for (const rename of renames) {
    const undone = rename.isUndo
      ? kept.findLastIndex(({ from, to, skill }) => from === rename.to && to === rename.from && skill === rename.skill)
      : -1;
    if (undone >= 0) kept.splice(undone, 1);
    else kept.push(rename);
  }
  return kept.filter(({ isSplit }) => !isSplit);
}

/** Where each name ends up after the renames, taken in order. Undefined for one that was removed. */
function outcomesOf(renames: readonly Rename[]): Map<string, string | undefined> {
  const outcomes = new Map<string, string | undefined>();
  for (const { from, to } of renames.toReversed()) {
    if (from !== undefined) outcomes.set(from, to !== undefined && outcomes.has(to) ? outcomes.get(to) : to);
  }
  return outcomes;
}

/** The names that there were before the renames, given those that there are. */
function namesBefore(names: Iterable<string>, renames: readonly Rename[]): Set<string> {
  const before = new Set(names);
  for (const { from, to } of renames.toReversed()) {
    if (to !== undefined) before.delete(to);
    if (from !== undefined) before.add(from);
  }
  return before;
}

/** For undated events: leads each name that is not among `names` to one that is, along renames in either direction. */
function likelyNames(renames: readonly Rename[], names: ReadonlySet<string>): Map<string, string> {
  const removed = withoutUndone(renames).flatMap(({ from, to }) => (to === undefined ? (from ?? []) : []));
  const isSettled = (name: string): boolean => names.has(name) || removed.includes(name);
  const links = renames.toReversed().flatMap(({ from, to }): [string, string][] =>
    from === undefined || to === undefined
      ? []
      : [
          [from, to],
          [to, from],
        ],
  );
  const likely = new Map<string, string>();
  for (let known = -1; known < likely.size; ) {
    known = likely.size;
    for (const [name, other] of links) {
      const target = isSettled(other) ? other : likely.get(other);
      if (target !== undefined && !isSettled(name) && !likely.has(name)) likely.set(name, target);
    }
  }
  return likely;
}

/** `renames` is the history up to `project`. */
export function currentNames(project: Project, renames: readonly Rename[], { count, isUndated }: Naming): CurrentNames {
  function follow(
    kind: Rename["kind"],
    now: ReadonlyMap<string, unknown> | ReadonlySet<string>,
  ): [Map<string, string>, string[]] {
    const ofKind = (part: readonly Rename[]): Rename[] => part.filter((rename) => rename.kind === kind);
    const [earlier, later] = [ofKind(renames.slice(0, count)), withoutUndone(ofKind(renames.slice(count)))];
    const dated = outcomesOf(later);
    const likely = isUndated && earlier.length > 0 ? likelyNames(earlier, namesBefore(now.keys(), later)) : [];
    const outcomes = new Map(dated);
    for (const [name, then] of likely) outcomes.set(name, dated.has(then) ? dated.get(then) : then);
    // What has taken the name of something removed does not inherit its past.
    const asRemoved = (name: string): string => (now.has(name) ? `${name}~deleted` : name);
    const spelt = [...outcomes].map(([name, to]) => [name, to ?? asRemoved(name)] as const);
    const removed = [...outcomes].flatMap(([name, to]) => (to === undefined ? asRemoved(name) : []));
    return [new Map(spelt.filter(([name, to]) => name !== to)), removed];
  }
  const [skills, removedSkills] = follow("skill", project.skills);
  const [keys, removedFacts] = follow("fact", usageOf(project));
  for (const [from, to] of skills) for (const keyOf of BUILT_IN_KEYS) keys.set(keyOf(from), keyOf(to));
  const flags = removedSkills.flatMap((name) => BUILT_IN_KEYS.map((keyOf) => keyOf(name)));
  const later = renames.slice(count);
  const parameters = withoutUndone(
    later.flatMap((rename, index) => {
      if (rename.kind !== "parameter") return [];
      const since = outcomesOf(withoutUndone(later.slice(index).filter(({ kind }) => kind === "skill")));
      const renamed = outcomesOf(withoutUndone(later.slice(index).filter(({ kind }) => kind === "object")));
      const object = renamed.get(String(rename.object)) ?? rename.object;
      return { ...rename, skill: since.get(rename.skill as string) ?? rename.skill, object };
    }),
  );
  const [objects] = follow("object", objectNamesOf(project));
  return { skills, keys, objects, parameters, removedKeys: new Set([...removedFacts, ...flags]) };
}

/** What edits do to names, which sessions need in order to read their old events. */
export const renamesIn = (edits: readonly ProjectEdit[]): Rename[] =>
  edits.flatMap((step): Rename[] => {
    const clean = (name: string): string => name.trim().normalize("NFC");
    if (step.op === "rename-object")
      return [{ kind: "object", from: step.name, to: String(parseLiteral(clean(step.to))) }];
    if (step.op === "rename-parameter")
      return [{ kind: "parameter", skill: step.skill, from: step.name, to: clean(step.to) }];
    if (step.op === "remove-parameter")
      return [{ kind: "parameter", skill: step.skill, from: step.name, object: step.object }];
    if (step.op === "generalise")
      return [{ kind: "parameter", skill: step.skill, to: clean(step.name), object: step.object }];
    if (!("kind" in step) || (step.kind !== "skill" && step.kind !== "fact")) return [];
    const { kind, name } = step;
    if (step.op === "rename") return [{ kind, from: name, to: step.to }];
    if (step.op === "remove") return [{ kind, from: name }];
    // Declaring a fact does not make it a new one.
    if (kind === "fact") return [];
    return step.op === "add" || step.op === "duplicate" ? [{ kind, to: step.op === "add" ? name : step.as }] : [];
  });

/** What a change adds to the history of names: what it states, or else what can be seen to have become of the skills. */
export function renamesMadeBy(
  stated: readonly Rename[],
  history: readonly Rename[],
  before: Project,
  after: Project,
): Rename[] {
  if (stated.length > 0) {
    const stays = ({ kind, from, to, isUndo }: Rename): boolean =>
      kind === "fact" && isUndo === true && from !== undefined && to !== undefined && usageOf(after).has(from);
    return stated.map((rename) => (stays(rename) ? { ...rename, isSplit: true } : rename));
  }
  const lastEntryOf = (name: string | undefined): Rename | undefined =>
    history.findLast(({ kind, from, to }) => kind === "skill" && (from === name || to === name));
  return skillChanges(before, after).flatMap(({ from, to }): Rename[] => {
    if (from !== undefined) return [{ kind: "skill", from, to }];
    // A file that comes back, by Undo or from version control, brings its skill back.
    const last = lastEntryOf(to);
    return last && last.to === undefined ? [{ kind: "skill", to, isUndo: true }] : [];
  });
}

/** Names that the project's skills once had and none has now, each with the name of that skill. */
export function formerSkillNames(project: Project, renames: readonly Rename[]): Map<string, string> {
  const former = new Map<string, string>();
  for (const { kind, from, to } of renames) {
    if (kind !== "skill" || from === undefined) continue;
    for (const name of [from, ...[...former.keys()].filter((each) => former.get(each) === from)]) {
      if (to === undefined) former.delete(name);
      else former.set(name, to);
    }
  }
  return new Map([...former].filter(([name, now]) => !project.skills.has(name) && project.skills.has(now)));
}
