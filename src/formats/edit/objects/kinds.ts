// Adds, renames and removes kinds and their objects.
import {
  declarationsOf,
  fillPlaceholders,
  formatLiteral,
  inWords,
  nearestName,
  ObjectSpelling,
  objectNamesOf,
  readsOfExpression,
  type Value,
} from "../../../model";
import { isObjectName, isPlaceholderName, kindNameOf } from "../../project/object-fields";
import { wordsIn } from "../../syntax/list-text";
import type { Node } from "../../syntax/tree";
import { readItems, writeItem } from "../fields/list";
import { fieldPath, removeValue, type Slot, slotOf, textOfField } from "../fields/slot";
import { removeRecord } from "../references/everywhere";
import { childPaths, listsIn, nameListsIn } from "../references/references";
import type { Respelling } from "../references/rekey-node";
import { refuse } from "../refused-edit";
import { homesOf, keyedAs } from "../subjects/homes";
import type { Draft } from "../text/draft";
import { listNode, type Path, toNode } from "../text/patch";
import type { Workspace } from "../workspace";
import {
  asObject,
  changeParameters,
  objectAt,
  quoted,
  replaceObject,
  respellKeys,
  respellLists,
  respellScript,
  respellSkill,
  withLiteral,
} from "./respell";

export function placeholderName(typed: string): string {
  const name = typed.trim().normalize("NFC");
  return isPlaceholderName(name) ? name : refuse("a name starts with a letter, and has only letters, digits, _ and -");
}

function objectName(typed: Value): Value {
  const object = asObject(typed);
  if (/[\p{Cc}\p{Cs}]/u.test(String(object))) refuse("a name cannot hold a line break or a control character");
  return isObjectName(String(object)) ? object : refuse("an object's name cannot be empty or hold *");
}

export function refuseUnknown(what: string, name: string, known: Iterable<string>): never {
  const nearest = nearestName(name, known);
  return refuse(`there is no ${what} named ${name}${nearest ? `. Did you mean ${nearest}?` : ""}`);
}

function kindSlot(workspace: Workspace, kind: string): Slot {
  const [home] = keyedAs(workspace.world(), "objects", kind);
  return home ? { ...home, isPortable: false } : refuseUnknown("kind", kind, workspace.project.objects.keys());
}

const factPaths = (world: Draft): Path[] => childPaths(world, fieldPath(world, [], "facts"));
const statedLists = (world: Draft): ReturnType<typeof listsIn> =>
  listsIn(world, [], { goal: "condition", initial: "effect" });

/** Makes the kind if it is new. */
export function addObjects(workspace: Workspace, typed: string, objects: readonly Value[]): void {
  const [kind, world] = [placeholderName(typed), workspace.world()];
  const added = [...new Map(objects.map(objectName).map((object) => [String(object), object])).values()];
  if (keyedAs(world, "objects", kind).length === 0) {
    world.set([...fieldPath(world, [], "objects"), kind], listNode(added.map(toNode)));
    return;
  }
  const slot = kindSlot(workspace, kind);
  for (const object of added) {
    const items = readItems(slot);
    if (!items.some((item) => objectAt(item) === String(object))) writeItem(slot, items.length, toNode(object));
  }
}

export function renameKind(workspace: Workspace, from: string, typed: string): void {
  const { project } = workspace;
  const [{ draft: world, path }, to] = [kindSlot(workspace, from), placeholderName(typed)];
  if (to === from) return;
  if (project.objects.has(to)) refuse(`there is a kind named ${to} already`);
  world.rename(path, to);
  const text = (old: string): string => fillPlaceholders(old, (kind) => (kind === from ? `{${to}}` : undefined));
  const respelling: Respelling = { key: text, say: text, operand: (_key, old) => text(old) };
  const renamed = (node: Node): Node => (kindNameOf(node) === from ? toNode(to) : node);
  respellLists(statedLists(world), respelling);
  for (const fact of factPaths(world)) {
    const values = fieldPath(world, fact, "values");
    const node = world.get(values);
    if (node) world.set(values, renamed(node));
  }
  respellKeys(world, fieldPath(world, [], "facts"), text);
  for (const { name, parameters } of project.skills.values()) {
    if (!parameters.some(({ kind }) => kind === from)) continue;
    for (const home of homesOf(workspace, { kind: "skill", name }))
      changeParameters(home, (entries) => entries.map(([parameter, node]) => [parameter, renamed(node)]));
  }
  for (const draft of workspace.filesNaming("scenario", from)) respellScript(draft, project, respelling);
  remarkOnUnread(workspace, from);
}

function remarkOnUnread(workspace: Workspace, name: string): void {
  for (const error of workspace.errorsNear(name, "any"))
    workspace.remarks.add(`${error}. This file mentions ${name}, and what has an error in it may not have followed.`);
}

/** A kind that is in use stays, since no one change to its users is the right one. */
export function removeKind(workspace: Workspace, kind: string): void {
  const { skills } = workspace.project;
  const { draft: world, path } = kindSlot(workspace, kind);
  const mark = `{${kind}}`;
  const isStated = (slot: Slot): boolean => JSON.stringify(readItems(slot)).includes(mark);
  const users = [
    ...[...skills.values()].flatMap(({ name, parameters }) =>
      parameters.some((each) => each.kind === kind) ? `the skill ${name}` : [],
    ),
    ...declarationsOf(workspace.project).flatMap(({ key, valuesKind }) =>
      valuesKind === kind || key.includes(mark) ? `the fact ${key}` : [],
    ),
    ...statedLists(world).flatMap(({ slot, use }) =>
      isStated(slot) ? (use === "effect" ? "initial" : "the goal") : [],
    ),
    ...workspace
      .filesNaming("scenario", kind)
      .flatMap(({ file }) => (workspace.mentions(file.path, mark) ? file.path : [])),
  ];
  if (users.length > 0) refuse(`it is still used by ${inWords(users)}`);
  removeRecord(world, path);
}

/** Respells an object in conditions, effects, keys and arguments. Gives who named it. */
function respellObject(workspace: Workspace, from: string, to: Value): string[] {
  const { project } = workspace;
  const spelling = new ObjectSpelling(project, new Map([[from, String(to)]]));
  const respelling = (isArgument: boolean): Respelling => ({
    key: (key) => spelling.key(key),
    operand: (key, old) => (spelling.value(key, asObject(old)) === asObject(old) ? old : formatLiteral(to)),
    source(expression) {
      const { keys, args } = readsOfExpression(expression);
      const isAbout =
        (isArgument && args.size > 0) || keys.some((key) => key.includes("*") || spelling.holdsObjects(key));
      return isAbout ? withLiteral(expression, from, (quote) => quoted(to, quote)) : expression.source;
    },
  });
  const users = [...project.skills.values()].flatMap(({ name, parameters, place }) => {
    const isNamed = workspace.mentions(place.file, from.split(/[\s,=<>!{}%"'\\]/)[0] as string);
    return isNamed && respellSkill(workspace, name, respelling(parameters.length > 0)) ? `the skill ${name}` : [];
  });
  const world = workspace.world();
  const others = nameListsIn(world, [""]).filter(({ slot }) => !/^skills$/i.test(String(slot.path[0])));
  for (const list of others) {
    if (respellLists([list], respelling(false)))
      users.push(list.slot.path.slice(0, list.slot.path.length > 1 ? 1 : undefined).join());
  }
  for (const draft of (["scenario", "lesson"] as const).flatMap((role) => workspace.filesNaming(role, from))) {
    const before = draft.root;
    respellScript(draft, project, respelling(false), spelling);
    if (draft.root !== before) users.push(draft.file.path);
  }
  return [...new Set(users)];
}

/** In the declarations of facts and in the lists of parameters. Without `to`, it is taken out. */
function replaceInDeclarations(workspace: Workspace, from: string, to: Value | undefined): void {
  const [{ project }, world] = [workspace, workspace.world()];
  const spelling = new ObjectSpelling(project, new Map([[from, String(to ?? `${from}~`)]]));
  for (const path of factPaths(world)) {
    const key = String(path.at(-1)).normalize("NFC");
    if (to === undefined && spelling.key(key) !== key) removeRecord(world, path);
    else if (spelling.holdsObjects(key)) {
      const [values, initial] = ["values", "initial"].map((field) => slotOf({ draft: world, path }, field)) as [
        Slot,
        Slot,
      ];
      const node = world.get(values.path);
      if (node && kindNameOf(node) === undefined) replaceObject(values, from, to);
      if (textOfField(world.get(path), "initial") !== from) continue;
      if (to !== undefined) world.set(initial.path, toNode(to));
      else {
        removeValue(initial);
        workspace.remarks.add(`${key} started as ${from}, and now starts unknown.`);
      }
    }
  }
  respellKeys(world, fieldPath(world, [], "facts"), (key) => spelling.key(key));
  const replaced = (node: Node): Node => {
    if (kindNameOf(node) !== undefined) return node;
    const items = node.kind === "map" ? [] : wordsIn(node);
    return listNode(items.flatMap((item) => (objectAt(item) !== from ? item : to === undefined ? [] : toNode(to))));
  };
  for (const { name, parameters } of project.skills.values()) {
    if (!parameters.some(({ kind, values }) => kind === undefined && values.map(String).includes(from))) continue;
    for (const home of homesOf(workspace, { kind: "skill", name }))
      changeParameters(home, (entries) => entries.map(([parameter, node]) => [parameter, replaced(node)]));
  }
}

const kindsWith = ({ project }: Workspace, object: string): string[] =>
  [...project.objects].flatMap(([kind, objects]) => (objects.map(String).includes(object) ? kind : []));

export function renameObject(workspace: Workspace, from: string, typed: Value): void {
  const [names, to] = [objectNamesOf(workspace.project), objectName(typed)];
  if (!names.has(from)) refuseUnknown("object", from, names);
  if (String(to) === from) return;
  if (names.has(String(to))) refuse(`there is an object named ${to} already`);
  for (const kind of kindsWith(workspace, from)) replaceObject(kindSlot(workspace, kind), from, to);
  respellObject(workspace, from, to);
  replaceInDeclarations(workspace, from, to);
  remarkOnUnread(workspace, from);
}

/**
 * With its last kind go its facts, and what `initial` and the goal say of it. It stays while a skill or a scenario names
 * it, since dropping a precondition would open a gate, and dropping an expectation would pass a test.
 */
export function removeObject(workspace: Workspace, name: string, only: string | undefined): void {
  const { project } = workspace;
  const kinds = kindsWith(workspace, name);
  if (!objectNamesOf(project).has(name)) refuseUnknown("object", name, objectNamesOf(project));
  if (only !== undefined && !kinds.includes(only)) refuse(`it is not of the kind ${only}`);
  for (const kind of only === undefined ? kinds : [only]) replaceObject(kindSlot(workspace, kind), name, undefined);
  if (only !== undefined && kinds.length > 1) return;
  const spelling = new ObjectSpelling(project, new Map([[name, `${name}~`]]));
  const dropping: Respelling = {
    key: (key) => (spelling.key(key) === key ? key : undefined),
    operand: (key, old) => (spelling.value(key, asObject(old)) === asObject(old) ? old : undefined),
  };
  for (const list of statedLists(workspace.world())) {
    const what = list.use === "effect" ? "The initial facts" : "The goal";
    if (respellLists([list], dropping))
      workspace.remarks.add(`${what} no longer ${list.use === "effect" ? "name" : "names"} ${name}.`);
  }
  // Any change that a rename would still make is a use.
  const users = respellObject(workspace, name, `${name}~`);
  if (users.length > 0) refuse(`it is still named by ${inWords(users)}`);
  replaceInDeclarations(workspace, name, undefined);
}
