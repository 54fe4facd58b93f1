import { LIMITS, type Value } from "../../model";
import { excerpt } from "./text";

export interface ScalarNode {
  kind: "scalar";
  line: number;
  value: Value | null;
  /** As typed, without quotes: `1.10` and `007` keep their zeros. */
  text: string;
  /** Set when ` #` ended an unquoted value. */
  hasComment?: boolean;
  /** Set where text with commas is the proper way to write a list. */
  isListText?: boolean;
  /** Set on an unquoted item in brackets that holds a full-width comma. */
  hasWideComma?: boolean;
  /** Its spelling, with quotes and escapes, and where that starts: on its line, or in the text of another scalar. */
  origin?: { source: string } & ({ column: number } | { within: ScalarNode; offset: number });
}

export interface Entry {
  key: string;
  line: number;
  /** Where the key's text starts, if the key has a `{`. */
  column?: number;
  node: Node;
}

export interface ListNode {
  kind: "list";
  line: number;
  items: Node[];
}

/** A key given twice is listed twice, for the reader of the map to report. */
export interface MapNode {
  kind: "map";
  line: number;
  entries: Entry[];
}

/** YAML or JSON data in which every value knows its line in the file. */
export type Node = ScalarNode | ListNode | MapNode;

export const TOO_DEEP = `the data is nested deeper than the limit of ${LIMITS.yamlNesting} levels`;

export const isEmpty = (node: Node): boolean => node.kind === "scalar" && node.value === null;

export function toPlain(node: Node): unknown {
  if (node.kind === "scalar") return node.value;
  return node.kind === "list" ? node.items.map(toPlain) : plainEntries(node.entries);
}

export const plainEntries = (entries: readonly Entry[]): Record<string, unknown> =>
  Object.fromEntries(entries.map(({ key, node }) => [key, toPlain(node)]));

/** Completes "…, but it is …". */
export function describeNode(node: Node): string {
  if (node.kind !== "scalar") return `a ${node.kind}`;
  return node.value === null ? "empty" : `"${excerpt(node.text)}"`;
}
