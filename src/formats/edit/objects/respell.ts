// Applies a respelling to whatever in a project's files can name a kind, an object or a parameter.
import {
  actionKey,
  actionOfKey,
  type Expression,
  type ObjectSpelling,
  type Project,
  parseLiteral,
  type Value,
} from "../../../model";
import { openParameters } from "../../project/object-fields";
import { Findings } from "../../syntax/findings";
import type { Node } from "../../syntax/tree";
import { readItems, removeItem, writeItem } from "../fields/list";
import {
  fieldPath,
  type Home,
  removeValue,
  type Slot,
  slotOf,
  textOfField,
  writeMap,
  writeValue,
} from "../fields/slot";
import { changeNames, childPaths, listsIn, type NameList, skillListsAt, type Uses } from "../references/references";
import type { Respelling } from "../references/rekey-node";
import { refuse } from "../refused-edit";
import { homesOf } from "../subjects/homes";
import { opened } from "../text/difference";
import type { Draft } from "../text/draft";
import { entriesOf, mapNode, type Path, toNode } from "../text/patch";
import type { Workspace } from "../workspace";

const TEXT_LITERAL = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

/** An expression's source with each literal of one text replaced. The keys of `fact()` are left alone. */
export const withLiteral = ({ source, facts }: Expression, text: string, spell: (quote: string) => string): string =>
  source.replace(TEXT_LITERAL, (literal, offset) =>
    literal.slice(1, -1) === text && !facts.some(({ start }) => start === offset)
      ? spell(literal[0] as string)
      : literal,
  );

export const quoted = (value: Value, quote = '"'): string =>
  typeof value === "string" && quote === "'" && !/['\\]/.test(value) ? `'${value}'` : JSON.stringify(value);

/** Gives whether anything changed. */
export const respellLists = (lists: readonly NameList[], respelling: Respelling): boolean =>
  lists
    .filter(({ use }) => ["condition", "effect", "key"].includes(use))
    .filter((list) => changeNames(list, respelling)).length > 0;

export const respellSkill = (workspace: Workspace, name: string, respelling: Respelling): boolean =>
  homesOf(workspace, { kind: "skill", name }).filter(({ draft, path }) =>
    respellLists(skillListsAt(draft, path), respelling),
  ).length > 0;

/** Changes a skill's `for`, whether that is written out or as text. */
export function changeParameters(home: Home, change: (entries: [string, Node][]) => [string, Node][]): void {
  const slot = slotOf(home, "for");
  const old = slot.draft.get(slot.path);
  const entries = entriesOf(old && openParameters(old, "for", new Findings(""))).map(
    ({ key, node }): [string, Node] => [key, node],
  );
  const changed = change(entries);
  const renamed =
    changed.length === entries.length ? changed.findIndex(([name], index) => name !== entries[index]?.[0]) : -1;
  const [from, to] = [entries[renamed]?.[0], changed[renamed]?.[0]];
  if (changed.length === 0) removeValue(slot);
  else if (from === undefined || to === undefined) writeMap(slot, mapNode(changed));
  // A name keeps its place, since the order of parameters is that of an action's arguments.
  else if (old?.kind === "map") slot.draft.rename([...slot.path, from], to);
  else
    writeValue(
      slot,
      old && opened(old) !== old ? toNode(textOf(old).replace(nameInMap(from), `$1${to}`)) : mapNode(changed),
    );
}

const textOf = (node: Node): string => (node.kind === "scalar" ? node.text : "");
const nameInMap = (name: string): RegExp => new RegExp(`([{,]\\s*["']?)${name}(?=["']?\\s*:)`, "u");

export const objectAt = (node: Node | undefined): string | undefined =>
  node?.kind === "scalar" ? node.text.trim().normalize("NFC") : undefined;

/** Replaces an object in a list, or without `to` takes it out. */
export function replaceObject(slot: Slot, from: string, to: Value | undefined): void {
  for (const [index, item] of [...readItems(slot).entries()].reverse()) {
    if (objectAt(item) !== from) continue;
    if (to === undefined) removeItem(slot, index, true);
    else writeItem(slot, index, toNode(to));
  }
}

/** Respells the keys of a map, such as `facts` or `truth`. */
export function respellKeys(draft: Draft, path: Path, respell: (key: string) => string): void {
  for (const { key } of entriesOf(draft.get(path))) {
    const to = respell(key.normalize("NFC"));
    if (to === key.normalize("NFC")) continue;
    if (draft.get([...path, to])) refuse(`${key} would become ${to}, which ${draft.file.path} has already`);
    draft.rename([...path, key], to);
  }
}

/** The fields of scenarios and lessons that hold conditions, effects or keys, at whatever depth. */
const SCRIPT_LISTS: Uses = {
  ...Object.fromEntries(
    ["goal", "when", "that", "always", "never", "eventually", "conditions", "holds"].map((name) => [name, "condition"]),
  ),
  ...Object.fromEntries(["set", "effect", "effects"].map((name) => [name, "effect"])),
  ...Object.fromEntries(["vary", "keys", "active_states"].map((name) => [name, "key"])),
};

function mapsWithin(draft: Draft, path: Path): Path[] {
  const isOwn = (child: Path): boolean => !Object.hasOwn(SCRIPT_LISTS, String(child.at(-1))) || child.includes("hints");
  const below = childPaths(draft, path, ({ kind }) => kind !== "scalar").filter(isOwn);
  return [...(draft.get(path)?.kind === "map" ? [path] : []), ...below.flatMap((child) => mapsWithin(draft, child))];
}

/** Each record of a scenario or a lesson that has `args`, with the skill that it names. */
export const argumentPaths = (draft: Draft): { skill: string | undefined; path: Path }[] =>
  mapsWithin(draft, [])
    .filter((path) => draft.get([...path, "args"])?.kind === "map")
    .map((path) => ({ skill: textOfField(draft.get(path), "skill"), path: [...path, "args"] }));

export const eventPathsOf = (draft: Draft, skill: string): Path[] =>
  childPaths(draft, fieldPath(draft, [], "events"), (event) => textOfField(event, "skill") === skill);

function respellValues(draft: Draft, maps: readonly Path[], project: Project, spelling: ObjectSpelling): void {
  const change = (path: Path, respell: (value: Value) => Value): void => {
    const text = objectAt(draft.get(path));
    if (text !== undefined && respell(text) !== text) draft.set(path, toNode(respell(text)));
    else respellKeys(draft, path, (value) => String(respell(value)));
  };
  for (const path of childPaths(draft, fieldPath(draft, [], "truth")))
    change(path, (value) => spelling.value(String(path.at(-1)), value));
  for (const path of maps) {
    const key = textOfField(draft.get(path), "key");
    for (const field of key === undefined ? [] : ["value", "likelihood"])
      change([...path, field], (value) => spelling.value(key as string, value));
    for (const argument of childPaths(draft, [...path, "args"])) change(argument, (value) => spelling.object(value));
  }
  respellKeys(draft, fieldPath(draft, [], "skills"), (key) => {
    const action = actionOfKey(project, key);
    if (!action?.args) return key;
    const args = Object.entries(action.args).map(([name, value]) => [name, spelling.object(value)]);
    return actionKey({ ...action, args: Object.fromEntries(args) });
  });
}

/** For a scenario or a lesson. `spelling` is given when objects change, and reaches values and arguments too. */
export function respellScript(draft: Draft, project: Project, respelling: Respelling, spelling?: ObjectSpelling): void {
  const key = (text: string): string => respelling.key(text) ?? text;
  const maps = mapsWithin(draft, []);
  if (spelling) respellValues(draft, maps, project, spelling);
  for (const path of maps) {
    const lists = listsIn(draft, path, SCRIPT_LISTS).filter(({ slot }) => draft.get(slot.path)?.kind !== "map");
    respellLists(lists, respelling);
    for (const field of ["key", "fact", "ramp", "point", "selected"]) {
      const [, lead = "", text = ""] = /^(fact\s+)?(\S+)$/.exec(objectAt(draft.get([...path, field])) ?? "") ?? [];
      if (key(text) !== text) draft.set([...path, field], toNode(lead + key(text)));
    }
    respellKeys(draft, [...path, "status"], key);
  }
  for (const part of ["truth", "lifetimes"]) respellKeys(draft, fieldPath(draft, [], part), key);
  // A sensor with no fact reads that of its own name.
  const sensors = fieldPath(draft, [], "sensors");
  respellKeys(draft, sensors, (name) => (textOfField(draft.get([...sensors, name]), "fact") ? name : key(name)));
}

export const asObject = (typed: Value): Value =>
  typeof typed === "string" ? parseLiteral(typed.trim().normalize("NFC")) : typed;
