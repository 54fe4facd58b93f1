import type { Node, ScalarNode } from "../../syntax/tree";
import { entriesOf, itemsOf } from "./patch";

export type Quote = "" | "'" | '"';

/** A new child: of a map if it has a key, else of a list. */
export interface Addition {
  key: string | undefined;
  node: Node;
}

/** How new text is written, as learnt from the text around it. */
export interface Style {
  isJson: boolean;
  /** One level of indentation. */
  unit: string;
  /** From a key to the dashes of its list. */
  listIndent: string;
  /** Whether lists of words are written [a, b]. */
  flowLists: boolean;
  /** Within the braces of a flow map. */
  padding: string;
  quote: Quote;
  keyQuote: Quote;
}

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;
/** Whatever YAML 1.1 or 1.2 may take for a truth value, null, a number, a date or a merge. */
const NOT_TEXT =
  /^(?:y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(?:inf|nan)|[-+]?(?:0[box][\da-f_]+|[\d.][\d_:.]*(?:e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?(?:[t\s].*)?)$/i;
const NOT_PLAIN = /^$|^[\s\-?:,[\]{}#&*!|>'"%@`]|^\.\.\.|[\s:]$|:\s|\s#/;
const NOT_PLAIN_IN_FLOW = /[,，、[\]{}?]/;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Quoted as preferred, and also wherever it would not be read back as the same text. */
export function renderText(text: string, quote: Quote, inFlow: boolean): string {
  const isPrintable = !UNPRINTABLE.test(text);
  if (isPrintable && quote === "'") return `'${text.replaceAll("'", "''")}'`;
  const isMisread = NOT_TEXT.test(text) || NOT_PLAIN.test(text) || (inFlow && NOT_PLAIN_IN_FLOW.test(text));
  if (isPrintable && quote === "" && !isMisread) return text;
  // Single quotes spare an expression its escapes.
  if (isPrintable && quote === "" && /["\\]/.test(text) && !text.includes("'")) return `'${text}'`;
  return JSON.stringify(text).replace(new RegExp(UNPRINTABLE, "gu"), escaped);
}

function renderScalar({ value, text }: ScalarNode, style: Style, inFlow: boolean): string {
  if (typeof value === "string") return renderText(text, style.quote, inFlow);
  return value === null ? "null" : text;
}

/** On one line. */
export function renderInline(node: Node, style: Style, inFlow: boolean): string {
  if (node.kind === "scalar") return renderScalar(node, style, inFlow);
  const parts = flowParts(node, style, (child) => renderInline(child, style, true)).join(", ");
  if (node.kind === "list") return `[${parts}]`;
  return parts === "" ? "{}" : `{${style.padding}${parts}${style.padding}}`;
}

function flowParts(node: Node, style: Style, render: (child: Node) => string): string[] {
  if (node.kind === "list") return node.items.map(render);
  return entriesOf(node).map(({ key, node: child }) => `${renderText(key, style.keyQuote, true)}: ${render(child)}`);
}

function fitsOneLine(node: Node, flowLists: boolean): boolean {
  if (node.kind === "list") return node.items.every(({ kind }) => flowLists && kind === "scalar");
  return entriesOf(node).length === 0;
}

/** In brackets, with a line for each field. `indent` is that of the line on which it starts. */
export function renderSpread(node: Node, style: Style, indent: string): string {
  if (fitsOneLine(node, true)) return renderInline(node, style, true);
  const inner = indent + style.unit;
  const parts = flowParts(node, style, (child) => renderSpread(child, style, inner));
  const [open, close] = node.kind === "list" ? "[]" : "{}";
  return `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** What follows the colon of a key that is indented by `indent`. */
export function renderAfterKey(node: Node, style: Style, indent: string): string {
  if (fitsOneLine(node, style.flowLists)) return ` ${renderInline(node, style, false)}`;
  const inner = indent + (node.kind === "list" ? style.listIndent : style.unit);
  return `\n${inner}${renderBlock(node, style, inner)}`;
}

/** Its first line is left for the caller to indent. */
export function renderBlock(node: Node, style: Style, indent: string): string {
  if (fitsOneLine(node, false)) return renderInline(node, style, false);
  const items = itemsOf(node).map((item) => `- ${renderBlock(item, style, `${indent}  `)}`);
  const entries = entriesOf(node).map(
    ({ key, node: child }) => `${renderText(key, style.keyQuote, false)}:${renderAfterKey(child, style, indent)}`,
  );
  return [...items, ...entries].join(`\n${indent}`);
}
