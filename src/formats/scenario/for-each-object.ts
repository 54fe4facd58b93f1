// An item of a scenario that holds `{kind}` is read once for each object, as if it were written out.
import { choicesOf, fillKinds, kindsInLines, type Objects, placeholdersOf } from "../../model";
import { kindChecker, positionOfText } from "../project/object-fields";
import type { Findings } from "../syntax/findings";
import type { Node, ScalarNode } from "../syntax/tree";

/** Braces mean something else in an expression, a sentence or a skill's name. */
const PROSE = ["rule", "say", "summary", "text", "output", "skill", "before"];

function scalarsIn(node: Node): ScalarNode[] {
  if (node.kind === "scalar") return placeholdersOf(node.text).length > 0 ? [node] : [];
  const children =
    node.kind === "list" ? node.items : node.entries.flatMap(({ key, node }) => (PROSE.includes(key) ? [] : node));
  return children.flatMap(scalarsIn);
}

function replaced(node: Node, scalars: ReadonlyMap<Node, Node>): Node {
  if (node.kind === "scalar") return scalars.get(node) ?? node;
  if (node.kind === "list") return { ...node, items: node.items.map((item) => replaced(item, scalars)) };
  return { ...node, entries: node.entries.map((entry) => ({ ...entry, node: replaced(entry.node, scalars) })) };
}

/** Gives a reader of the items of one list. It stops at the first object whose item has an error. */
export function forEachObject<T>(
  objects: Objects,
  section: string,
  findings: Findings,
  read: (node: Node) => T | undefined,
): (node: Node) => T[] | undefined {
  const isSound = kindChecker(objects, section, findings);
  return (node) => {
    // In a project without objects, braces are text.
    const scalars = objects.size === 0 ? [] : scalarsIn(node);
    const kinds = kindsInLines(scalars.map(({ text }) => text));
    const where = (kind: string): Node => scalars.find(({ text }) => text.includes(`{${kind}}`)) ?? node;
    if (!isSound(kinds, (kind) => positionOfText(where(kind), `{${kind}}`))) return undefined;
    const items: T[] = [];
    for (const choice of choicesOf(objects, kinds)) {
      const errorsBefore = findings.errorCount;
      const filled = scalars.map((scalar): [Node, Node] => {
        const value = fillKinds(scalar.text, choice);
        return [scalar, { ...scalar, value, text: String(value), origin: undefined }];
      });
      const item = read(scalars.length === 0 ? node : replaced(node, new Map(filled)));
      if (item === undefined || findings.errorCount > errorsBefore) return undefined;
      items.push(item);
    }
    return items;
  };
}
