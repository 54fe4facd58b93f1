import type { FieldValue } from "../../../model";
import type { Entry, Node } from "../../syntax/tree";

/** Keys as the file spells them, and positions in lists. */
export type Path = readonly (string | number)[];

/** A child of a list or map. An index one past the last child stands for a new one. */
export interface Step {
  index: number;
  key: string | undefined;
}

export type Action =
  /** `isFirst` puts a new field above the others. An alias is written over only with `replacesAlias`. */
  | { op: "set"; node: Node; isQuoted?: boolean; isFirst?: boolean; replacesAlias?: boolean }
  | { op: "remove"; keepsComments?: boolean }
  | { op: "rename"; key: string };

/** One change to a file's data, which is then made to its text. */
export type Patch = Action & { steps: readonly Step[] };

/** The line of whatever is not in the file yet. */
const UNWRITTEN = 0;

export const listNode = (items: Node[]): Node => ({ kind: "list", line: UNWRITTEN, items });

export const mapNode = (entries: readonly [string, Node][]): Node => ({
  kind: "map",
  line: UNWRITTEN,
  entries: entries.map(([key, node]) => ({ key, line: UNWRITTEN, node })),
});

export function toNode(value: FieldValue | null): Node {
  if (value === null || typeof value !== "object")
    return { kind: "scalar", line: UNWRITTEN, value, text: String(value) };
  if (Array.isArray(value)) return listNode(value.map(toNode));
  return mapNode(Object.entries(value).map(([key, each]) => [key, toNode(each)]));
}

export const entriesOf = (node: Node | undefined): readonly Entry[] => (node?.kind === "map" ? node.entries : []);
export const itemsOf = (node: Node | undefined): readonly Node[] => (node?.kind === "list" ? node.items : []);

export const childOf = (node: Node | undefined, step: string | number): Node | undefined =>
  typeof step === "number" ? itemsOf(node)[step] : entriesOf(node).find(({ key }) => key === step)?.node;

export const nodeAt = (root: Node, path: Path): Node | undefined => path.reduce<Node | undefined>(childOf, root);

export function stepInto(node: Node | undefined, step: string | number): Step {
  if (typeof step === "number") return { index: step, key: undefined };
  const index = entriesOf(node).findIndex(({ key }) => key === step);
  return { index: index < 0 ? entriesOf(node).length : index, key: step };
}

/** Shares whatever the patch leaves alone, and changes nothing in place. */
export function patched(node: Node | undefined, patch: Patch, depth = 0): Node {
  const { index, key } = patch.steps[depth] as Step;
  const isLast = depth === patch.steps.length - 1;
  const line = node?.line ?? UNWRITTEN;
  const replacing = (child: Node | undefined): Node[] => {
    if (!isLast) return [patched(child, patch, depth + 1)];
    if (patch.op === "set") return [patch.node];
    return patch.op === "rename" && child ? [child] : [];
  };
  if (key === undefined) {
    return { kind: "list", line, items: itemsOf(node).toSpliced(index, 1, ...replacing(itemsOf(node)[index])) };
  }
  const entry = entriesOf(node)[index];
  const name = isLast && patch.op === "rename" ? patch.key : key;
  const entries = replacing(entry?.node).map((child) => ({ key: name, line: entry?.line ?? UNWRITTEN, node: child }));
  return { kind: "map", line, entries: entriesOf(node).toSpliced(index, 1, ...entries) };
}

/** Whether two trees say the same, wherever and however they are written. */
export function sameData(a: Node | undefined, b: Node | undefined): boolean {
  if (a === b || a === undefined || b === undefined || a.kind !== b.kind) return a === b;
  if (a.kind === "scalar" && b.kind === "scalar") {
    return typeof a.value === typeof b.value && (a.value === null || a.text === b.text);
  }
  if (a.kind === "list") {
    const others = itemsOf(b);
    return a.items.length === others.length && a.items.every((item, index) => sameData(item, others[index]));
  }
  const [ours, others] = [entriesOf(a), entriesOf(b)];
  return (
    ours.length === others.length &&
    ours.every(({ key, node }, index) =>
      sameData(node, others[index]?.key === key ? others[index].node : childOf(b, key)),
    )
  );
}
