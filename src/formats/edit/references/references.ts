import {
  FACT_FIELDS,
  type FieldSpecs,
  parseEffect,
  parseFactCondition,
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
import { formatClause } from "../fields/field-values";
import { readItems, removeItem, writeItem } from "../fields/list";
import { fieldPath, type Slot, slotOf } from "../fields/slot";
import type { Draft } from "../text/draft";
import { entriesOf, itemsOf, type Path, toNode } from "../text/patch";

export interface NameList {
  slot: Slot;
  use: ReferenceKind;
}

/** For each use, the new name of each old one. Undefined takes it away. */
export type NameChanges = Partial<Record<ReferenceKind, ReadonlyMap<string, string | undefined>>>;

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

/** Every list of the file that may hold one of the names. */
export function nameListsIn(draft: Draft, names: readonly string[]): NameList[] {
  // The end of a name is the same in `state: x`, and its ASCII part in any Unicode form.
  const words = names.map((name) => /[\w.-]*$/.exec(name.slice(-40))?.[0] ?? "");
  const records = (section: string): Path[] =>
    childPaths(draft, fieldPath(draft, [], section), (node) => mentions(node, words));
  const within = (section: string, uses: Uses): NameList[] =>
    records(section).flatMap((path) => listsIn(draft, path, uses));
  const skillUses = usesIn(SKILL_FIELDS);
  if (draft.role === "skill") return listsIn(draft, [], skillUses);
  if (draft.role === "graph") return within("nodes", skillUses);
  if (draft.role !== "world") {
    return [...within("entities", skillUses), ...within("chunks", { entities: "node", state_refs: "node" })];
  }
  const transitions = records("machines").flatMap((path) => transitionPaths(draft, path));
  const outputParts = outputPaths(draft).flatMap((path) =>
    draft.get(path)?.kind === "list" ? childPaths(draft, path) : [path],
  );
  return [
    ...listsIn(draft, [], usesIn(WORLD_FIELDS)),
    ...within("facts", usesIn(FACT_FIELDS)),
    ...within("skills", skillUses),
    ...within("triggers", usesIn(TRIGGER_FIELDS)),
    ...transitions.flatMap((path) => listsIn(draft, path, usesIn(TRANSITION_FIELDS))),
    ...within("views", usesIn(VIEW_FIELDS)),
    ...outputParts.flatMap((path) => listsIn(draft, path, { when: "condition" })),
  ];
}

/** The name that an item uses, and how the item reads with another in its place. */
function readReference(item: Node, use: ReferenceKind): { name: string; renamed(to: string): string } | undefined {
  const text = clauseText(item)?.trim();
  if (text === undefined) return undefined;
  if (use !== "condition" && use !== "effect") return { name: text.normalize("NFC"), renamed: (to) => to };
  const clause = (use === "effect" ? parseEffect : parseFactCondition)(text, { stale: true, placeholders: true });
  if (!clause.ok) return undefined;
  const { key } = clause.value;
  const lead = /^(?:(?:not|stale|unknown)\s+(?=[^\s=<>!]))?/i.exec(text)?.[0] ?? "";
  const renamed = (to: string): string =>
    text.startsWith(key, lead.length)
      ? lead + to + text.slice(lead.length + key.length)
      : formatClause({ ...clause.value, key: to });
  return { name: key, renamed };
}

export const usesName = ({ slot, use }: NameList, name: string): boolean =>
  readItems(slot).some((item) => readReference(item, use)?.name === name);

/** A name that maps to undefined is taken out of the list. Gives whether the list held any of the names. */
export function changeNames({ slot, use }: NameList, changes: ReadonlyMap<string, string | undefined>): boolean {
  const items = readItems(slot);
  const references = items.map((item) => readReference(item, use));
  const found = [...references.entries()].filter(([, reference]) => reference && changes.has(reference.name));
  for (const [index, reference] of found.reverse()) {
    const to = changes.get(reference?.name ?? "");
    const text = to === undefined ? undefined : reference?.renamed(to);
    if (text === undefined || items.some((item, other) => other !== index && clauseText(item) === text))
      removeItem(slot, index);
    else writeItem(slot, index, toNode(text));
  }
  return found.length > 0;
}
