// Adds an item to JSON with comments, and takes it out again, leaving every other character as it was.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { InputError } from "../../node/input-error";

const endOf = ({ offset, length }: Node): number => offset + length;

/** `file` names the text in an error. */
export function parseSettings(text: string, file: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    throw new InputError(`${file}:${text.slice(0, error.offset).split("\n").length}: not valid JSON: ${cause}`);
  }
  if (root?.type !== "object") throw new InputError(`${file}: the settings must be a JSON object`);
  return root;
}

/** Of a key that is given twice, JSON readers take the last. */
export const memberOf = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === "object"
    ? object.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
    : undefined;

/** The offset of the comma after an item, if one follows it. */
function commaAfter(text: string, item: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(item));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";

/** Appends to a list, or with `key` to an object, in the text's own indentation and line ends. */
export function withItem(text: string, container: Node, value: unknown, key?: string): string {
  const lineEnd = /\r?\n/.exec(text)?.[0] ?? "\n";
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const last = container.children?.at(-1);
  const isOnOwnLine = last !== undefined && text.slice(container.offset, last.offset).includes("\n");
  const indent = isOnOwnLine ? indentAt(text, last.offset) : indentAt(text, container.offset) + unit;
  const lines = `\n${key === undefined ? "" : `"${key}": `}${JSON.stringify(value, null, unit)}`;
  const item = lines.replaceAll("\n", lineEnd + indent);
  // After any comment, which stays beside what it is about.
  const at = text.slice(0, endOf(container) - 1).trimEnd().length;
  if (!last) return text.slice(0, at) + item + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${item},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${item}${text.slice(at)}`;
}

/** Undoes `withItem`. `value` is an item of a list, or a member's value. */
export function withoutItem(text: string, value: Node): string {
  const item = value.parent?.type === "property" ? value.parent : value;
  const siblings = item.parent?.children ?? [];
  const before = siblings[siblings.indexOf(item) - 1];
  const ownComma = commaAfter(text, item);
  const comma = ownComma ?? (before && commaAfter(text, before));
  const end = ownComma === endOf(item) ? ownComma + 1 : endOf(item);
  const head = text.slice(0, item.offset).trimEnd();
  // What follows on the item's line must not end up inside a comment on the line above.
  const keepsLine =
    /\/\/.*$/.test(head.slice(before ? endOf(before) : item.parent?.offset)) && !/^[ \t]*\r?\n/.test(text.slice(end));
  const start = keepsLine ? item.offset : head.length;
  const cut = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  return cut(0, start) + cut(end, text.length);
}

/** A list or an object that `withItem` wrote is left over two lines when it is emptied. One that was `{}` is `{}` again. */
export const isEmptied = (text: string, node: Node): boolean =>
  /^[[{]\r?\n\s*[\]}]$/.test(text.slice(node.offset, endOf(node)));
