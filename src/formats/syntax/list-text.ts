// A list that is written as one text with commas, as the portable form has it. An item may be a map in braces.
import type { Node, ScalarNode } from "./tree";

/** The commas of Chinese and Japanese, which YAML takes for text. */
export const WIDE_COMMA = /[，、]/;

/** A key may also start with a brace, as `{id}:seen` does, but has no colon or quote within it. */
export const MAP_TEXT = /^\s*\{\s*(?:["']|[\p{L}\p{N}_-]+\s*:|\}\s*$)/u;

/** Commas within a quoted value do not separate. An apostrophe within a word opens no quote. */
const MARK = /"[^"]*"|(?<![\p{L}\p{N}])'[^']*'|[,，、\n]/gu;
const MARK_IN_MAP = /"(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}])'(?:[^']|'')*'|[{}]/gsu;

function nextMark(
  pattern: RegExp,
  text: string,
  from: number,
): { mark: string; start: number; end: number } | undefined {
  pattern.lastIndex = from;
  const found = pattern.exec(text);
  return found ? { mark: found[0], start: found.index, end: pattern.lastIndex } : undefined;
}

function endOfMap(text: string, start: number): number {
  let depth = 0;
  for (let next = nextMark(MARK_IN_MAP, text, start); next; next = nextMark(MARK_IN_MAP, text, next.end)) {
    if (next.mark === "{") depth++;
    else if (next.mark === "}" && --depth === 0) return next.end;
  }
  return text.length;
}

function endOfItem(text: string, start: number): number {
  const from = text[start] === "{" && MAP_TEXT.test(text.slice(start)) ? endOfMap(text, start) : start;
  for (let next = nextMark(MARK, text, from); next; next = nextMark(MARK, text, next.end)) {
    const lineEnd = next.mark.indexOf("\n");
    if (next.mark.length === 1 || lineEnd >= 0) return next.start + Math.max(0, lineEnd);
  }
  return text.length;
}

/** Where the items are. Line ends separate too, but not within a map. */
export function commaSeparated(typed: string): { start: number; end: number }[] {
  const isBracketed = typed.trimStart().startsWith("[") && typed.trimEnd().endsWith("]");
  const text = isBracketed ? typed.trimEnd().slice(0, -1).replace("[", " ") : typed;
  const items: { start: number; end: number }[] = [];
  const visible = /[^\s,，、]/g;
  for (let first = nextMark(visible, text, 0); first; ) {
    const { start } = first;
    const end = endOfItem(text, start);
    items.push({ start, end: start + text.slice(start, end).trimEnd().length });
    first = nextMark(visible, text, end);
  }
  return items;
}

export const splitAtCommas = (list: ScalarNode): ScalarNode[] =>
  commaSeparated(list.text).flatMap(({ start, end }) => {
    const typed = list.text.slice(start, end);
    const text = typed.replace(/^"([^"]*)"$|^'([^']*)'$/, "$1$2");
    const origin = { source: text, within: list, offset: start + Number(text !== typed) };
    return text === "" ? [] : { kind: "scalar", line: list.line, value: text, text, origin };
  });

const hasWideComma = (node: Node): boolean => node.kind === "scalar" && node.hasWideComma === true;

/** The items of a list of short texts, in brackets or not. Any other node is its own one item. */
export function wordsIn(node: Node): readonly Node[] {
  if (node.kind === "scalar") return splitAtCommas(node);
  if (node.kind === "map") return [node];
  if (!node.items.some(hasWideComma)) return node.items;
  return node.items.flatMap((item) => (hasWideComma(item) ? splitAtCommas(item as ScalarNode) : item));
}
