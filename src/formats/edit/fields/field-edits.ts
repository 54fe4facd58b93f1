import type { FieldValue } from "../../../model";
import { isEmpty, type Node } from "../../syntax/tree";
import { refuse } from "../refused-edit";
import { keepsOrder, opened } from "../text/difference";
import { entriesOf, itemsOf, listNode, sameData, toNode } from "../text/patch";
import { checkedItems, checkedValue, isList, itemNode, meaningOf, type NamedField, namesKind } from "./field-values";
import { readItems, removeItem, writeItem } from "./list";
import { type Home, removeValue, type Slot, slotOf, writeMap, writeValue } from "./slot";

/** No owners means that nobody may write a fact, while no such field means that anyone may. */
const mattersEmpty = ({ name }: NamedField): boolean => name === "owners";

/** An item that cannot be read is found by its text, so that it can be mended. */
function isSameItem(field: NamedField, a: Node | undefined, b: Node): boolean {
  const meaning = meaningOf(field, listNode([b]));
  return sameData(a, b) || (a !== undefined && meaning !== undefined && meaningOf(field, listNode([a])) === meaning);
}

function positionsOf(slot: Slot, field: NamedField, item: Node): number[] {
  if (!isList(field)) refuse(`${field.name} is not a list`);
  if (namesKind(field, slot.draft.get(slot.path))) refuse("its values are the objects of a kind, so change those");
  return readItems(slot).flatMap((each, index) => (isSameItem(field, each, item) ? [index] : []));
}

function checkedItem(field: NamedField, item: string): Node {
  if (!isList(field)) refuse(`${field.name} is not a list`);
  return checkedItems(field, listNode([itemNode(field, item)]))[0] ?? refuse(`an item of ${field.name} is empty`);
}

/** Item by item, so that those which stay keep their spelling and their comments. */
function setList(slot: Slot, field: NamedField, items: readonly Node[]): void {
  const isAt = (index: number, item: Node): boolean => isSameItem(field, readItems(slot)[index], item);
  for (const [index, item] of items.entries()) {
    const later = positionsOf(slot, field, item).find((position) => position > index) ?? index;
    for (let left = later - index; left > 0 && !items.slice(index).some((each) => isAt(index, each)); left--) {
      removeItem(slot, index);
    }
    if (!isAt(index, item)) writeItem(slot, index, item);
  }
  for (let index = readItems(slot).length - 1; index >= items.length; index--) {
    removeItem(slot, index, mattersEmpty(field));
  }
  if (items.length === 0 && mattersEmpty(field)) writeValue(slot, listNode([]));
}

export function setField(home: Home, field: NamedField, value: FieldValue | undefined): void {
  const slot = slotOf(home, field.name);
  const [old, node] = [slot.draft.get(slot.path), value === undefined ? undefined : checkedValue(field, value)];
  if (node === undefined || (["let", "for"].includes(field.name) && entriesOf(opened(node)).length === 0))
    removeValue(slot);
  else if (namesKind(field, node) || namesKind(field, old)) writeValue(slot, node);
  else if (isList(field)) setList(slot, field, itemsOf(node));
  else if (old === undefined || isEmpty(old) || meaningOf(field, old) !== meaningOf(field, node)) {
    // A description that is written as a block ends with a line end, which readers drop.
    const isBlock = field.name === "description" && old?.kind === "scalar" && old.text.endsWith("\n");
    const isInOrder = !["let", "for"].includes(field.name) || keepsOrder(old && opened(old), node);
    if (node.kind === "map" && isInOrder) writeMap(slot, node);
    else writeValue(slot, isBlock && value !== "" ? toNode(`${String(value).trimEnd()}\n`) : node);
  }
}

export function addListItem(home: Home, field: NamedField, item: string): void {
  const [slot, node] = [slotOf(home, field.name), checkedItem(field, item)];
  if (positionsOf(slot, field, node).length === 0) writeItem(slot, readItems(slot).length, node);
}

export function removeListItem(home: Home, field: NamedField, item: string): void {
  const slot = slotOf(home, field.name);
  for (const index of positionsOf(slot, field, itemNode(field, item)).reverse()) {
    removeItem(slot, index, mattersEmpty(field));
  }
}

export function replaceListItem(home: Home, field: NamedField, item: string, replacement: string): void {
  const [slot, old, node] = [slotOf(home, field.name), itemNode(field, item), checkedItem(field, replacement)];
  const [index] = positionsOf(slot, field, old);
  if (index === undefined) refuse(`${field.name} has no item ${item}`);
  if (isSameItem(field, old, node)) return;
  if (positionsOf(slot, field, node).length === 0) writeItem(slot, index, node);
  removeListItem(home, field, item);
}
