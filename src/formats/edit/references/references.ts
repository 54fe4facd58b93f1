import {
  FACT_FIELDS,
  type FieldSpecs,
  type ReferenceKind,
  referenceKindOf,
  SKILL_FIELDS,
  TRANSITION_FIELDS,
  TRIGGER_FIELDS,
  VIEW_FIELDS,
  WORLD_FIELDS,
} from "../../../model";
import { clauseText } from "../../project/clauses";
import type { Node } from "../../syntax/tree";
import { readItems, removeItem, writeItem } from "../fields/list";
import { fieldPath, removeValue, type Slot, slotOf, textOfField, writeMap } from "../fields/slot";
import { opened } from "../text/difference";
import type { Draft } from "../text/draft";
import { entriesOf, itemsOf, type Path, toNode } from "../text/patch";
import { type Changes, Rekeying, type Respelling } from "./rekey-node";

export interface NameList {
  slot: Slot;
  use: ReferenceKind;
  /** Set where the slot is a skill's map of expressions, and no list. */
  map?: "let" | "cost";
  /** Shared by the lists of one skill: the names that a change has taken from its `let`. */
  lostLets?: Set<string>;
}

/** For each use, the new name of each old one. Undefined takes it away. */
export type NameChanges = Partial<Record<ReferenceKind, Changes>>;

export type Uses = Readonly<Record<string, ReferenceKind>>;

/** What the lists of a table name, or else its single fields. */
export const usesIn = (table: FieldSpecs, shape: "list" | "single" = "list"): Uses =>
  Object.fromEntries(
    Object.entries(table).flatMap(([field, spec]) => {
      const use = referenceKindOf(spec);
      return use && (spec.shape === "list") === (shape === "list") ? [[field, use]] : [];
    }),
  );

export const listsIn = (draft: Draft, path: Path, uses: Uses): NameList[] =>
  Object.entries(uses).map(([field, use]) => ({ slot: slotOf({ draft, path }, field), use }));

export function childPaths(draft: Draft, path: Path, fits: (node: Node) => boolean = () => true): Path[] {
  const node = draft.get(path);
  return [
    ...itemsOf(node).flatMap((item, index) => (fits(item) ? [[...path, index]] : [])),
    ...entriesOf(node).flatMap((entry) => (fits(entry.node) ? [[...path, entry.key]] : [])),
  ];
}

/** Each transition of a machine or state and of the states within it: a target's name, or a map. */
export function transitionPaths(draft: Draft, state: Path): Path[] {
  const below = (field: string): Path[] => childPaths(draft, fieldPath(draft, state, field));
  const own = [...below("on"), ...below("after"), fieldPath(draft, state, "always")].flatMap((path) =>
    draft.get(path)?.kind === "list" ? childPaths(draft, path) : [path],
  );
  return [...own, ...below("states").flatMap((child) => transitionPaths(draft, child))];
}

/** What each skill prints, under `registers`. The key is the skill's name. */
export const outputPaths = (world: Draft): Path[] =>
  childPaths(world, fieldPath(world, fieldPath(world, [], "registers"), "outputs"));

/** A quick test that spares most records of a large file a closer look. */
function mentions(node: Node, words: readonly string[]): boolean {
  if (node.kind === "list") return node.items.some((item) => mentions(item, words));
  if (node.kind === "map") return node.entries.some((entry) => mentions(entry.node, words));
  return words.some((word) => node.text.includes(word));
}

export function skillListsAt(draft: Draft, path: Path): NameList[] {
  const maps = (["let", "cost"] as const).map(
    (map): NameList => ({ slot: slotOf({ draft, path }, map), use: "condition", map }),
  );
  const lostLets = new Set<string>();
  return [...maps, ...listsIn(draft, path, usesIn(SKILL_FIELDS))].map((list) => ({ ...list, lostLets }));
}

/** Every list of the file that may hold one of the names. */
export function nameListsIn(draft: Draft, names: readonly string[]): NameList[] {
  // The end of a name is the same in `state: x`, and its ASCII part in any Unicode form.
  const words = names.map((name) => /[\w.-]*$/.exec(name.slice(-40))?.[0] ?? "");
  const records = (section: string): Path[] =>
    childPaths(draft, fieldPath(draft, [], section), (node) => mentions(node, words));
  const within = (section: string, uses: Uses): NameList[] =>
    records(section).flatMap((path) => listsIn(draft, path, uses));
  const skillLists = (path: Path): NameList[] => skillListsAt(draft, path);
  if (draft.role === "skill") return skillLists([]);
  if (draft.role === "graph") return records("nodes").flatMap(skillLists);
  if (draft.role !== "world") {
    return [...records("entities").flatMap(skillLists), ...within("chunks", { entities: "node", state_refs: "node" })];
  }
  const transitions = records("machines").flatMap((path) => transitionPaths(draft, path));
  const outputParts = outputPaths(draft).flatMap((path) =>
    draft.get(path)?.kind === "list" ? childPaths(draft, path) : [path],
  );
  return [
    ...listsIn(draft, [], { ...usesIn(WORLD_FIELDS), initial: "effect" }),
    ...within("facts", usesIn(FACT_FIELDS)),
    ...records("skills").flatMap(skillLists),
    ...within("triggers", usesIn(TRIGGER_FIELDS)),
    ...transitions.flatMap((path) => listsIn(draft, path, usesIn(TRANSITION_FIELDS))),
    ...within("views", usesIn(VIEW_FIELDS)),
    ...outputParts.flatMap((path) => listsIn(draft, path, { when: "condition" })),
  ];
}

/** What each item becomes: itself, another, or nothing. A map is one item. */
function changedItems(
  { slot, use, map, lostLets }: NameList,
  changes: Changes | Respelling,
): [old: Node, changed: Node | undefined][] {
  const rekeying = new Rekeying(changes, lostLets);
  const whole = slot.draft.get(slot.path);
  if (map) return whole ? [[whole, map === "let" ? rekeying.lets(whole) : rekeying.cost(whole)]] : [];
  return readItems(slot).map((item) => {
    if (use === "condition" || use === "effect") return [item, rekeying.clause(item, use)];
    const name = clauseText(item)?.trim().normalize("NFC") ?? "";
    const to = use === "key" || "key" in changes ? rekeying.key(name) : changes.has(name) ? changes.get(name) : name;
    return [item, to === name ? item : to === undefined ? undefined : toNode(to)];
  });
}

export const usesName = ({ lostLets: _, ...list }: NameList, name: string): boolean =>
  changedItems(list, new Map([[name, undefined]])).some(([old, changed]) => changed !== old);

/** A name that maps to undefined is taken out of the list. Gives whether the list held any of the names. */
export function changeNames(list: NameList, changes: Changes | Respelling, onLoss?: (what: string) => void): boolean {
  const { slot, map, lostLets } = list;
  const items = changedItems(list, changes);
  const found = [...items.entries()].filter(([, [old, changed]]) => changed !== old);
  for (const [index, [old, changed]] of found.reverse()) {
    const text = changed && clauseText(changed);
    // Two shifts of one counter both count.
    const isRepeat =
      text !== undefined &&
      !/[+-]=/.test(text) &&
      items.some(([item], other) => other !== index && clauseText(item) === text);
    if (map && changed) writeMap(slot, changed);
    else if (map) removeValue(slot);
    else if (changed === undefined || isRepeat) removeItem(slot, index);
    else writeItem(slot, index, changed);
    const name = changed || map ? undefined : textOfField(opened(old), "name");
    if (name) onLoss?.(`the rule ${name}`);
    if (map === "cost" && !changed) onLoss?.("a computed cost");
  }
  for (const name of map === "let" ? (lostLets ?? []) : []) onLoss?.(`${name} in let`);
  return found.length > 0;
}
