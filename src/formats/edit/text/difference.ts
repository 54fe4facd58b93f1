// Turns one value into another by the smallest changes, so that what stays keeps its spelling, comments and anchors.
import { Findings } from "../../syntax/findings";
import { type Node, toPlain } from "../../syntax/tree";
import { openMapText } from "../../syntax/yaml-tree";
import type { Draft } from "./draft";
import { type Action, childOf, entriesOf, nodeAt, type Path, patched, sameData, stepInto, toNode } from "./patch";
import { splice } from "./splice";

/** To be made in order. Undefined removes what is there. */
type Difference = [path: Path, node: Node | undefined];

function listDifferences(old: readonly Node[], items: readonly Node[], path: Path): Difference[] {
  const found: Difference[] = [];
  let next = 0;
  for (const [index, item] of items.entries()) {
    // Drops as many old items as are spare, unless one of them is this very item.
    const spare = old.slice(next, old.length - (items.length - index) + 1);
    const dropped = Math.max(
      0,
      spare.findIndex((each) => sameData(each, item)),
    );
    for (let count = 0; count < dropped; count++) found.push([[...path, index], undefined]);
    found.push(...differences(old[next + dropped], item, [...path, index]));
    next += dropped + 1;
  }
  return [...found, ...old.slice(next).map((): Difference => [[...path, items.length], undefined])];
}

function differences(old: Node | undefined, node: Node, path: Path): Difference[] {
  if (old?.kind === "list" && node.kind === "list") return listDifferences(old.items, node.items, path);
  if (old?.kind === "map" && node.kind === "map" && node.entries.some(({ key }) => childOf(old, key))) {
    const gone = old.entries.filter(({ key }) => !childOf(node, key) && !key.startsWith("x-"));
    return [
      ...node.entries.flatMap(({ key, node: child }) => differences(childOf(old, key), child, [...path, key])),
      ...gone.map(({ key }): Difference => [[...path, key], undefined]),
    ];
  }
  // A block ends with a line end, which readers drop, and an expression may be written as a bare number.
  const isSame =
    old?.kind === "scalar" && node.kind === "scalar" && [old.text, old.text.replace(/\n$/, "")].includes(node.text);
  return isSame || sameData(old, node) ? [] : [[path, node]];
}

/** Whether changing a map field by field, with new ones at its end, gives the order that is wanted. */
export function keepsOrder(old: Node | undefined, node: Node): boolean {
  const kept = entriesOf(old).filter(({ key }) => childOf(node, key));
  return kept.every(({ key }, index) => entriesOf(node)[index]?.key === key);
}

export function reshape(draft: Draft, path: Path, node: Node): void {
  for (const [at, child] of differences(draft.get(path), node, path)) {
    if (child) draft.set(at, child);
    else draft.remove(at);
  }
}

/** A map that is written as text, as a map. Any other node, and text that is not sound, is given back. */
export const opened = (node: Node): Node => openMapText(node, "", new Findings("")) ?? node;

/** A map as text. It keeps what it can of `old`, which may be the text that it replaces. */
export function mapText(node: Node, old: Node | undefined): string {
  const fresh = JSON.stringify(toPlain(node));
  if (old?.kind !== "scalar") return fresh;
  let [text, tree]: [string | undefined, Node] = [old.text, opened(old)];
  for (const [path, child] of differences(tree, node, [])) {
    if (text === undefined || path.length === 0) return fresh;
    const steps = path.map((step, depth) => stepInto(nodeAt(tree, path.slice(0, depth)), step));
    const action: Action = child ? { op: "set", node: child } : { op: "remove" };
    text = splice(text, /^\{\s*"/.test(old.text) && !old.text.includes("'") ? "json" : "yaml", { ...action, steps });
    tree = patched(tree, { ...action, steps });
  }
  return text !== undefined && sameData(opened(toNode(text)), tree) ? text : fresh;
}
