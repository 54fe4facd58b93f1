import {
  doneKey,
  failuresKey,
  familyOf,
  familyUsageOf,
  hasPlaceholder,
  inWords,
  isBuiltInKey,
  matchesPattern,
  movedKey,
  objectFamilyOf,
  runningKey,
  type Subject,
  specOf,
  usageOf,
} from "../../../model";
import { readItems } from "../fields/list";
import { fieldPath, removeIfEmptied, textOfField } from "../fields/slot";
import { entitiesNamed, listedAs } from "../subjects/homes";
import type { Draft } from "../text/draft";
import { entriesOf, type Path, toNode } from "../text/patch";
import type { Workspace } from "../workspace";
import { changeInLesson } from "./lesson-references";
import { changeNames, type NameChanges, type NameList, nameListsIn, outputPaths, usesName } from "./references";
import type { Changes } from "./rekey-node";
import { changeInScenario } from "./scenario-references";

export function removeRecord(draft: Draft, path: Path): void {
  draft.remove(path);
  removeIfEmptied(draft, path.slice(0, -1));
}

/** The keys in use that a family or a template declares, and would not under its new name, each with the key that it becomes. */
function renamedMembers(
  { project }: Workspace,
  name: string,
  renamed: string | undefined,
): [string, string | undefined][] {
  const [family, to] = [familyOf(name), renamed && familyOf(renamed)];
  const keys = (): string[] => [...usageOf(project).keys(), ...familyUsageOf(project).keys()];
  // A family about objects needs no declaration. A member that has one of its own goes by that.
  const isUndeclaredMember = (key: string): boolean =>
    objectFamilyOf(project, key)?.pattern === family && !project.facts.has(key);
  if (hasPlaceholder(name) || isUndeclaredMember(name)) {
    // A skill's `at:{x}` may read any key of the pattern, so a rename takes them all.
    const isOfTemplate = (key: string): boolean =>
      matchesPattern(family, key) &&
      !isBuiltInKey(key) &&
      (to !== undefined || key.includes("*") || project.facts.get(key)?.member?.template === name);
    const isMember = (key: string): boolean => isUndeclaredMember(key) || (hasPlaceholder(name) && isOfTemplate(key));
    return [family, ...keys().filter(isMember)].map((key) => [key, to && movedKey(key, family, to)]);
  }
  if (to === undefined || !family.includes("*") || family.split("*").length !== to.split("*").length) return [];
  return keys()
    .filter((key) => specOf(project, key).key === family && !matchesPattern(to, key))
    .map((key) => [key, movedKey(key, family, to)]);
}

/** An anchor comes before its aliases, which a change to it then spares. A `let` comes before what uses its names. */
function inWrittenOrder(lists: readonly NameList[]): NameList[] {
  const rank = ({ slot: { draft, path }, map }: NameList): number[] => [
    draft.role === "skill" ? 0 : entriesOf(draft.root).findIndex(({ key }) => key === path[0]),
    typeof path[1] === "number" ? path[1] : 0,
    map === "let" ? -1 : entriesOf(draft.get(path.slice(0, -1))).findIndex(({ key }) => key === path.at(-1)),
  ];
  const ranked = lists.map((list) => ({ list, rank: rank(list) }));
  ranked.sort((a, b) => a.rank.map((place, index) => place - (b.rank[index] ?? 0)).find(Boolean) ?? 0);
  return ranked.map(({ list }) => list);
}

function changesByUse(workspace: Workspace, { kind, name }: Subject, to: string | undefined): NameChanges {
  const own: Changes = new Map([[name, to]]);
  if (kind === "trigger" || kind === "view") return { [kind]: own };
  if (kind === "fact") {
    // Where a skill and a fact share a name, the node of that name is the skill.
    const keys: Changes = new Map([...own, ...renamedMembers(workspace, name, to)]);
    return { condition: keys, effect: keys, key: keys, node: workspace.skillPaths.has(name) ? undefined : own };
  }
  const flags: Changes = new Map([doneKey, runningKey, failuresKey].map((key) => [key(name), to && key(to)]));
  // A removed skill stays an owner: a source of that name may still report.
  const source = to === undefined ? undefined : own;
  return { condition: flags, effect: flags, key: flags, skill: own, source, node: new Map([...flags, ...own]) };
}

/** A trigger that has lost its only cause goes too. Anything else that is left without conditions is pointed out. */
function settleEmptied(workspace: Workspace, { slot }: NameList): void {
  const { draft, path } = slot;
  if (String(path.at(-1)).toLowerCase() !== "when" || readItems(slot).length > 0) return;
  const owner = path.slice(0, -1);
  const place = `${draft.file.path}:${draft.get(owner)?.line}`;
  if (owner.length > 2 || draft.get(fieldPath(draft, owner, "on"))) {
    const what = owner.length <= 2 ? "trigger" : /^registers$/i.test(String(owner[0])) ? "output" : "transition";
    workspace.remarks.add(`${place}: this ${what} no longer has a condition.`);
    return;
  }
  workspace.remarks.add(`${place}: this trigger lost its only condition, so it was removed.`);
  removeRecord(draft, owner);
}

function changeNodes(workspace: Workspace, id: string, to: string | undefined): boolean {
  const graph = workspace.entityFiles().find(({ role }) => role === "graph");
  let isFound = false;
  for (const field of ["id", "source", "target"]) {
    const homes = field === "id" ? entitiesNamed(workspace, id) : graph && listedAs(graph, "edges", field, id);
    for (const { draft, path } of homes?.toReversed() ?? []) {
      if (to === undefined) removeRecord(draft, path);
      else draft.set(fieldPath(draft, path, field), toNode(to));
      isFound = true;
    }
  }
  return isFound;
}

/** The registers name skills, for what they print, and a view. */
function changeInRegisters(world: Draft, { skill, view }: NameChanges): boolean {
  const before = world.root;
  for (const path of outputPaths(world)) {
    const name = String(path.at(-1)).normalize("NFC");
    const to = skill?.get(name);
    if (to !== undefined) world.rename(path, to);
    else if (skill?.has(name)) removeRecord(world, path);
  }
  const registers = fieldPath(world, [], "registers");
  const shown = textOfField(world.get(registers), "view");
  if (shown !== undefined && view?.has(shown)) {
    const [path, to] = [fieldPath(world, registers, "view"), view.get(shown)];
    if (to === undefined) removeRecord(world, path);
    else world.set(path, toNode(to));
  }
  return world.root !== before;
}

/** Renames something wherever it is referred to, or without `to` removes the references. False if there are none. */
export function changeEverywhere(workspace: Workspace, subject: Subject, to: string | undefined): boolean {
  const changes = changesByUse(workspace, subject, to);
  const names = [...new Set([subject.name, ...(changes.key?.keys() ?? [])])];
  const lists = workspace.mayUse(names).flatMap((draft) => nameListsIn(draft, names));
  const lost = new Set<string>();
  const change = (list: NameList): boolean =>
    changeNames(list, changes[list.use] ?? new Map(), (what) => lost.add(what));
  const changedLists = new Set(inWrittenOrder(lists).filter(change));
  const changed = lists.filter((list) => changedLists.has(list));
  if (lost.size > 0) workspace.remarks.add(`What read ${subject.name} went with it: ${inWords([...lost])}.`);
  // From the end, since removing a trigger moves those after it.
  for (const list of changed.toReversed()) settleEmptied(workspace, list);
  const nodes = [...(changes.node ?? [])].filter(([id, renamed]) => changeNodes(workspace, id, renamed));
  for (const error of workspace.errorsNear(subject.name, "unwritable")) {
    workspace.remarks.add(`${error}. This file mentions ${subject.name} and was left as it is.`);
  }
  const word = familyOf(subject.name);
  const scenarios = workspace.filesNaming("scenario", word).filter((draft) => changeInScenario(draft, changes));
  // A scenario is a test, which may now ask for less.
  for (const { file } of to === undefined ? scenarios : []) {
    workspace.remarks.add(`The scenario ${file.path} lost what it said about ${subject.name}.`);
  }
  const lessons = workspace.filesNaming("lesson", word).filter((draft) => changeInLesson(draft, changes));
  for (const { file } of to === undefined ? lessons : []) {
    workspace.remarks.add(`${file.path} still names ${subject.name}. The lesson needs another step in its place.`);
  }
  const session = workspace.project.lesson?.session;
  if (to !== undefined && session !== undefined && workspace.mentions(session, subject.name)) {
    workspace.remarks.add(`The lesson starts from ${session}, a log that still says ${subject.name}. Export it again.`);
  }
  const world = workspace.mayUse([]).find(({ role }) => role === "world");
  const isInRegisters = world !== undefined && changeInRegisters(world, changes);
  return isInRegisters || changed.length + nodes.length + scenarios.length + lessons.length > 0;
}

export const isKeyInUse = (workspace: Workspace, key: string): boolean =>
  workspace
    .mayUse([key])
    .flatMap((draft) => nameListsIn(draft, [key]))
    .some((list) => list.use !== "skill" && list.use !== "source" && usesName(list, key));
