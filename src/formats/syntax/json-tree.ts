import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../../model";
import type { Findings } from "./findings";
import { excerpt } from "./text";
import { type ListNode, type MapNode, type Node, TOO_DEEP } from "./tree";

/** Leaves the parser, which would otherwise go on guessing after the first fault. */
class Stop extends Error {}

/** Comments and trailing commas are allowed, as in an editor's settings. */
export function readJsonTree(text: string, findings: Findings): Node | undefined {
  const document: ListNode = { kind: "list", line: 1, items: [] };
  const open: (ListNode | MapNode)[] = [document];
  let [key, keyLine] = ["", 1];
  let keyColumn: number | undefined;
  const add = (node: Node): void => {
    const parent = open[open.length - 1] ?? document;
    if (parent.kind === "list") parent.items.push(node);
    else parent.entries.push({ key, line: keyLine, column: keyColumn, node });
  };
  const stop = (line: number, code: string, message: string): never => {
    findings.error(line, code, message);
    throw new Stop();
  };
  const begin = (node: ListNode | MapNode): void => {
    if (open.length > LIMITS.yamlNesting) stop(node.line, "limit", TOO_DEEP);
    add(node);
    open.push(node);
  };
  // A copy has no spare room, which is most of a large file's tree.
  const end = (): void => {
    const node = open.pop();
    if (node?.kind === "list") node.items = node.items.slice();
    else if (node) node.entries = node.entries.slice();
  };
  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, row) => begin({ kind: "map", line: row + 1, entries: [] }),
        onArrayBegin: (_offset, _length, row) => begin({ kind: "list", line: row + 1, items: [] }),
        onObjectEnd: end,
        onArrayEnd: end,
        onObjectProperty(name, _offset, _length, row, column) {
          keyColumn = name.includes("{") ? column + 2 : undefined;
          key = name;
          keyLine = row + 1;
        },
        onLiteralValue(value, offset, length, row, column) {
          const origin = { source: text.slice(offset, offset + length), column: column + 1 };
          add({
            kind: "scalar",
            line: row + 1,
            value,
            text: typeof value === "string" ? value : origin.source,
            origin,
          });
        },
        onError(code, offset, length, row) {
          const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
          const found = length === 0 ? "the end of the file" : excerpt(text.slice(offset, offset + length));
          stop(row + 1, "bad-json", `not valid JSON: ${cause.toLowerCase()} at ${found}`);
        },
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (error instanceof Stop) return undefined;
    throw error;
  }
  return document.items[0] ?? { kind: "scalar", line: 1, value: null, text: "" };
}
