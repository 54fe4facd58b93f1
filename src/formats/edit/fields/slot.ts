import { isPortableField, PORTABLE_PREFIX } from "../../project/skill-file";
import { lettersOf, standardName } from "../../syntax/collections";
import { type Entry, type Node, toPlain } from "../../syntax/tree";
import { mapText, opened, reshape } from "../text/difference";
import type { Draft } from "../text/draft";
import { entriesOf, itemsOf, type Path, toNode } from "../text/patch";

/** The map that holds the fields of one skill, fact, trigger or view, or of the world. */
export interface Home {
  draft: Draft;
  path: Path;
  /** Whether new fields of the contract go under `metadata`. */
  isPortable?: boolean;
}

/** Where a field is, or would be written. */
export interface Slot {
  draft: Draft;
  path: Path;
  isPortable: boolean;
}

/** In any spelling that the reader accepts. */
export function entryNamed(map: Node | undefined, name: string): Entry | undefined {
  const entries = entriesOf(map);
  return entries.find(({ key }) => key === name) ?? entries.find(({ key }) => lettersOf(key) === lettersOf(name));
}

export const fieldPath = (draft: Draft, path: Path, name: string): Path => [
  ...path,
  entryNamed(draft.get(path), name)?.key ?? name,
];

export function textOfField(map: Node | undefined, name: string): string | undefined {
  const node = entryNamed(map, name)?.node;
  return node?.kind === "scalar" ? node.text.trim().normalize("NFC") : undefined;
}

/** The fields of a SKILL.md's contract that are under `metadata`. */
export function portableEntriesOf(draft: Draft): Entry[] {
  const entries = draft.role === "skill" ? entriesOf(draft.get(fieldPath(draft, [], "metadata"))) : [];
  return entries.filter(({ key }) => isPortableField(key, entries));
}

const portableKey = (name: string): string => `ctxfst-${name.replaceAll("_", "-")}`;

export function slotOf({ draft, path, isPortable }: Home, name: string): Slot {
  const own = entryNamed(draft.get(path), name);
  if (own) return { draft, path: [...path, own.key], isPortable: false };
  const portable = portableEntriesOf(draft).find(
    ({ key }) => lettersOf(key.replace(PORTABLE_PREFIX, "")) === lettersOf(name),
  );
  if (portable || (isPortable && name !== "name" && name !== "description")) {
    return { draft, path: [...fieldPath(draft, [], "metadata"), portable?.key ?? portableKey(name)], isPortable: true };
  }
  return { draft, path: [...path, name], isPortable: false };
}

/** Changes a map that is there field by field, whether it is written out or as text. */
export function writeMap(slot: Slot, node: Node): void {
  const old = slot.draft.get(slot.path);
  if (old?.kind === "map") reshape(slot.draft, slot.path, node);
  else if (old && opened(old) !== old) writeValue(slot, toNode(mapText(node, old)));
  else writeValue(slot, node);
}

/** The portable form holds nothing but text. */
export function writeValue({ draft, path, isPortable }: Slot, node: Node): void {
  const text = node.kind === "scalar" ? node.text : JSON.stringify(toPlain(node));
  draft.set(path, isPortable ? toNode(text) : node, isPortable);
}

/** Takes away a list or map that has lost its last child, unless it is written as empty brackets by choice. */
export function removeIfEmptied(draft: Draft, path: Path): void {
  const entry = entriesOf(draft.get(path.slice(0, -1))).find(({ key }) => key === path.at(-1));
  if (entry === undefined || entry.node.kind === "scalar") return;
  const { node, line } = entry;
  const hasBrackets = node.line === line && line > 0;
  if (entriesOf(node).length + itemsOf(node).length === 0 && !hasBrackets) draft.remove(path, true);
}

export function removeValue({ draft, path, isPortable }: Slot, keepsComments = false): void {
  if (draft.get(path) === undefined) return;
  const [above, ours] = [path.slice(0, -1), portableEntriesOf(draft)];
  draft.remove(path, keepsComments);
  if (!isPortable) return;
  // Without a prefix, a field under metadata counts only beside preconditions or postconditions.
  const still = new Set([path.at(-1), ...portableEntriesOf(draft).map(({ key }) => key)]);
  for (const { key } of ours.filter((entry) => !still.has(entry.key))) {
    draft.rename([...above, key], portableKey(standardName(key)));
  }
  removeIfEmptied(draft, above);
}
