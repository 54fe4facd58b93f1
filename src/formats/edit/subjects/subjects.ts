import {
  declarationsOf,
  doneKey,
  type FactSpec,
  type FieldValue,
  familyOf,
  figure,
  LIMITS,
  matchesPattern,
  movedKey,
  placeholdersOf,
  type Subject,
} from "../../../model";
import { declarableKey } from "../../project/fact-fields";
import { decodeText } from "../../syntax/decoding";
import { Findings } from "../../syntax/findings";
import type { Node } from "../../syntax/tree";
import { addListItem, removeListItem, setField } from "../fields/field-edits";
import { checkedValue, fieldOf } from "../fields/field-values";
import { entryNamed, fieldPath, type Home } from "../fields/slot";
import { changeEverywhere, isKeyInUse, removeRecord } from "../references/everywhere";
import { transitionPaths } from "../references/references";
import { refuse } from "../refused-edit";
import { itemsOf, mapNode, patched, stepInto, toNode } from "../text/patch";
import type { Workspace } from "../workspace";
import { entitiesNamed, findHomes, homesOf, keyedAs, listedAs, refuseMissing, SECTIONS, skillFileHome } from "./homes";
import { newSkillPath, prefersInline } from "./new-skill";
import { renameFolder } from "./skill-folder";

/** A subject that has a name: anything but the world. */
export type Named = Subject & { kind: keyof typeof SECTIONS };

function machinesNamed(workspace: Workspace, { kind, name }: Named): Home[] {
  const world = kind === "fact" ? workspace.existingWorld() : undefined;
  return world ? keyedAs(world, "machines", name) : [];
}

function validName(kind: Named["kind"], typed: string): string {
  const name = typed.trim().normalize("NFC");
  if (name === "") refuse("a name cannot be empty");
  if (/[\p{Cc}\p{Cs}]/u.test(name)) refuse("a name cannot hold a line break or a control character");
  const findings = new Findings("");
  if (kind === "fact") declarableKey({ key: name, line: 1, node: mapNode([]) }, findings, true);
  return findings.diagnostics[0] ? refuse(findings.diagnostics[0].message) : name;
}

function findNamesake(workspace: Workspace, subject: Named): Home | undefined {
  const found = [...findHomes(workspace, subject), ...machinesNamed(workspace, subject)][0];
  if (found || subject.kind !== "skill") return found;
  // An inline skill with an error is not in the project, but holds on to its name.
  const hasErrors =
    workspace.errorsNear(subject.name, "unwritable").length < workspace.errorsNear(subject.name, "any").length;
  const world = hasErrors ? workspace.existingWorld() : undefined;
  return entitiesNamed(workspace, subject.name)[0] ?? (world && listedAs(world, "skills", "name", subject.name)[0]);
}

function freeName(workspace: Workspace, kind: Named["kind"], typed: string): string {
  const name = validName(kind, typed);
  const namesake = findNamesake(workspace, { kind, name });
  return namesake ? refuse(`the name ${name} is taken, in ${namesake.draft.file.path}`) : name;
}

function enrol(workspace: Workspace, { kind, name }: Named, { draft }: Home): void {
  if (kind !== "skill") return;
  workspace.skillPaths.set(name, draft.file.path);
  if (workspace.skillPaths.size > LIMITS.skills) refuse(`a project may have ${figure(LIMITS.skills)} skills`);
}

function appendRecord(workspace: Workspace, { kind, name }: Named, record: Node): Home {
  const draft = workspace.world();
  const section = fieldPath(draft, [], SECTIONS[kind]);
  const path = [...section, kind === "fact" || kind === "view" ? name : itemsOf(draft.get(section)).length];
  draft.set(path, record);
  return { draft, path };
}

export function addSubject(
  workspace: Workspace,
  typed: Named,
  fields: Readonly<Record<string, FieldValue>> = {},
): Home {
  const { kind } = typed;
  const name = freeName(workspace, kind, typed.name);
  const given = Object.entries(fields).filter(([field, value]) => field !== "name" && value !== undefined);
  let home: Home;
  if (kind === "skill" && !prefersInline(workspace)) {
    const draft = workspace.create(newSkillPath(workspace, name), new TextEncoder().encode("---\n---\n"));
    draft.set(["name"], toNode(name));
    home = skillFileHome(workspace, draft);
    const descriptionFirst = given.toSorted(([a], [b]) => Number(b === "description") - Number(a === "description"));
    for (const [field, value] of descriptionFirst) setField(home, fieldOf(kind, field), value);
  } else {
    const entries = given.map(([field, value]): [string, Node] => [field, checkedValue(fieldOf(kind, field), value)]);
    if (kind === "skill" || kind === "trigger") entries.unshift(["name", toNode(name)]);
    home = appendRecord(workspace, { kind, name }, mapNode(entries));
  }
  enrol(workspace, { kind, name }, home);
  return home;
}

function copyRecord({ draft, path }: Home, kind: Named["kind"], name: string): Home {
  const [section, record] = [path.slice(0, -1), draft.get(path) as Node];
  const isKeyed = kind === "fact" || kind === "view";
  const copy = [...section, isKeyed ? name : itemsOf(draft.get(section)).length];
  const nameKey = entryNamed(record, draft.role === "world" ? "name" : "id")?.key ?? "name";
  draft.set(
    copy,
    isKeyed ? record : patched(record, { op: "set", steps: [stepInto(record, nameKey)], node: toNode(name) }),
  );
  return { draft, path: copy };
}

export function duplicateSubject(workspace: Workspace, subject: Named, as: string): void {
  const { kind } = subject;
  if (kind === "fact" && findHomes(workspace, subject).length === 0 && isKeyInUse(workspace, subject.name)) {
    addSubject(workspace, { kind, name: as });
    return;
  }
  const [home] = homesOf(workspace, subject);
  const name = freeName(workspace, kind, as);
  let copy: Home;
  if (home.draft.role === "skill") {
    const { path, bytes, encoding } = home.draft.finish();
    // No encoding is named for the new path, so the copy of such a file is UTF-8.
    const content = encoding === undefined ? bytes : new TextEncoder().encode(decodeText(bytes, encoding).text);
    const draft = workspace.create(newSkillPath(workspace, name, path), content);
    draft.set(fieldPath(draft, [], "name"), toNode(name));
    copy = skillFileHome(workspace, draft);
  } else copy = copyRecord(home, kind, name);
  // A copy must not claim that the original is done.
  if (kind === "skill") removeListItem(copy, fieldOf(kind, "postconditions"), doneKey(subject.name));
  enrol(workspace, { kind, name }, copy);
}

/** A fact that is declared for a whole kind has no name of its own to change. */
function refuseMember({ project }: Workspace, { kind, name }: Named): void {
  const member = kind === "fact" ? project.facts.get(name)?.member : undefined;
  if (member) refuse(`it is one of ${member.template}. Change that, or the object ${member.objects.join(" or ")}`);
}

export function removeSubject(workspace: Workspace, subject: Named): void {
  const { kind, name } = subject;
  const homes = [...findHomes(workspace, subject), ...machinesNamed(workspace, subject)];
  refuseMember(workspace, subject);
  if (homes.length === 0 && kind !== "fact") refuseMissing(workspace, subject);
  for (const { draft, path } of homes) {
    if (draft.role === "skill") workspace.delete(draft.file.path);
    else if (draft.role === "world") removeRecord(draft, path);
  }
  if (kind === "skill") workspace.skillPaths.delete(name);
  for (const [id, standIn] of kind === "skill" ? workspace.project.standIns : []) {
    if (standIn === name) workspace.remarks.add(`${name} stood for ${id}, which is now a skill of its own.`);
  }
  const wasUsed = changeEverywhere(workspace, subject, undefined);
  if (homes.length === 0 && !wasUsed) refuseMissing(workspace, subject);
}

/** A machine's transitions may name their targets from its top: `#mode.idle`. */
function renameInTargets({ draft, path: machine }: Home, from: string, to: string): void {
  for (const transition of transitionPaths(draft, machine)) {
    const path = draft.get(transition)?.kind === "map" ? fieldPath(draft, transition, "target") : transition;
    const node = draft.get(path);
    if (node?.kind === "scalar" && node.text.startsWith(`#${from}.`)) {
      draft.set(path, toNode(`#${to}${node.text.slice(from.length + 1)}`));
    }
  }
}

/** A key that is renamed out of a pattern keeps what that gave it: its family's fields, and its place in views. */
function keepPatterns(workspace: Workspace, from: string, to: string, isDeclared: boolean): void {
  const { families, views } = workspace.project;
  const declarerOf = (key: string): FactSpec | undefined => families.find((family) => matchesPattern(family.key, key));
  const family = isDeclared || from.includes("*") ? undefined : declarerOf(from);
  const [home] = family && family !== declarerOf(to) ? findHomes(workspace, { kind: "fact", name: family.key }) : [];
  if (home) copyRecord(home, "fact", to);
  for (const { name, keys } of views) {
    const shows = (key: string): boolean => keys.some((pattern) => matchesPattern(pattern, key));
    if (keys.includes(from) || !shows(from) || shows(to)) continue;
    for (const view of findHomes(workspace, { kind: "view", name })) addListItem(view, fieldOf("view", "keys"), to);
  }
}

/** The other declarations of a template's pattern, such as one object's own, go where the template goes. */
function renameAlike(workspace: Workspace, template: string, to: string): void {
  const family = familyOf(template);
  for (const { key } of declarationsOf(workspace.project)) {
    if (key === template || !matchesPattern(family, key)) continue;
    const name = freeName(workspace, "fact", movedKey(key, family, familyOf(to)));
    for (const { draft, path } of findHomes(workspace, { kind: "fact", name: key })) draft.rename(path, name);
  }
}

/** A flag may take the name of another fact, which is how two spellings of one key are joined. */
function renameFact(workspace: Workspace, subject: Named, to: string): void {
  const machines = machinesNamed(workspace, subject);
  const homes = [...findHomes(workspace, subject), ...machines];
  refuseMember(workspace, subject);
  if (placeholdersOf(subject.name).join() !== placeholdersOf(to).join())
    refuse("the new name needs the same kinds in braces, in the same order");
  if (homes.length > 0) freeName(workspace, "fact", to);
  const [entity] = entitiesNamed(workspace, subject.name).length > 0 ? entitiesNamed(workspace, to) : [];
  if (entity) refuse(`the name ${to} is taken, in ${entity.draft.file.path}`);
  const isJoin = isKeyInUse(workspace, to) || findNamesake(workspace, { kind: "fact", name: to }) !== undefined;
  if (isJoin) workspace.remarks.add(`${to} was already in use, and ${subject.name} is now the same fact.`);
  for (const machine of machines) renameInTargets(machine, subject.name, to);
  for (const { draft, path } of homes) draft.rename(path, to);
  if (to.includes("{")) renameAlike(workspace, subject.name, to);
  if (!changeEverywhere(workspace, subject, to) && homes.length === 0) refuseMissing(workspace, subject);
  if (!isJoin && !to.includes("{")) keepPatterns(workspace, subject.name, to, homes.length > 0);
}

export function renameSubject(workspace: Workspace, subject: Named, typed: string): void {
  const { kind, name } = subject;
  const to = validName(kind, typed);
  if (to === name) return;
  if (kind === "fact") {
    validName(kind, name);
    renameFact(workspace, subject, to);
    return;
  }
  const [home] = homesOf(workspace, subject);
  const { draft, path } = home;
  freeName(workspace, kind, to);
  if (kind === "view") draft.rename(path, to);
  else if (draft.role === "skill" || draft.role === "world") draft.set(fieldPath(draft, path, "name"), toNode(to));
  changeEverywhere(workspace, subject, to);
  if (kind !== "skill") return;
  workspace.skillPaths.delete(name);
  enrol(workspace, { kind, name: to }, home);
  renameFolder(workspace, draft.file.path, name, to);
}

/** Finishes the rename of a skill whose own file has the new name already. */
export function followRename(workspace: Workspace, subject: Named, to: string): void {
  if (findHomes(workspace, subject).length > 0) refuse("a skill has that name again");
  const [{ draft }] = homesOf(workspace, { ...subject, name: to });
  changeEverywhere(workspace, subject, to);
  renameFolder(workspace, draft.file.path, subject.name, to);
}
