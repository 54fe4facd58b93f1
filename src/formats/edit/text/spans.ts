import { visit } from "jsonc-parser";
import { isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode, type Scalar } from "yaml";
import { parseYaml } from "../../syntax/yaml-parse";
import { repairYaml } from "../../syntax/yaml-repair";

export interface Range {
  start: number;
  end: number;
}

/** From its key or dash to the end of its value. */
export interface Child extends Range {
  key: (Range & { text: string }) | undefined;
  /** Just past the colon or dash. */
  markEnd: number;
  value: Span;
}

export interface Collection extends Range {
  kind: "map" | "list";
  isFlow: boolean;
  children: Child[];
}

/** Where a value is in the text, without the comments and white space around it. */
export type Span = Collection | (Range & { kind: "scalar" | "alias" });

export const isCollection = (span: Span | undefined): span is Collection =>
  span?.kind === "map" || span?.kind === "list";

const nothingAt = (offset: number): Span => ({ kind: "scalar", start: offset, end: offset });

/** The offset past what a sticky pattern matches at `offset`, if it does. */
export function past(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

function scalarSpan({ range, tag }: Scalar.Parsed, source: string, markEnd: number): Span {
  // The reader takes `!door.open` for text, where YAML sees a tag.
  const start = tag?.startsWith("!") ? source.indexOf("!", markEnd) : range[0];
  const { length } = source.slice(start, range[1]).replace(/(?<![ \t\n])[ \t\n]+$/, "");
  return length === 0 ? nothingAt(markEnd) : { kind: "scalar", start, end: start + length };
}

function pairSpan({ key, value }: Pair<ParsedNode, ParsedNode | null>, source: string, from: number): Child {
  const name = yamlSpan(key, source, from);
  const markEnd = past(/\s*:/y, source, name.end) ?? name.end;
  const span = yamlSpan(value, source, markEnd);
  const text = isScalar(key) ? (key.source ?? "") : "";
  return { start: name.start, end: span.end, key: { start: name.start, end: name.end, text }, markEnd, value: span };
}

function itemSpan(item: ParsedNode, source: string, from: number, isFlow: boolean): Child {
  const markEnd = isFlow ? from : (past(/(?:\s|#[^\n]*\n)*-/y, source, from) ?? from);
  const value = yamlSpan(item, source, markEnd);
  return { start: isFlow ? value.start : markEnd - 1, end: value.end, key: undefined, markEnd, value };
}

function yamlSpan(node: ParsedNode | null, source: string, markEnd: number): Span {
  if (node === null) return nothingAt(markEnd);
  if (isAlias(node)) return { kind: "alias", start: node.range[0], end: node.range[1] };
  if (isScalar(node)) return scalarSpan(node, source, markEnd);
  const isFlow = Boolean(node.flow);
  // A pair in a flow list, such as [state: x], is a map with no braces and no range.
  const hasBrackets = isFlow && /[[{]/.test(source[node.range?.[0] ?? -1] ?? "");
  let end = node.range?.[0] ?? markEnd;
  const children = node.items.map((item) => {
    const child = isMap(node)
      ? pairSpan(item as Pair<ParsedNode, ParsedNode>, source, end)
      : itemSpan(item as ParsedNode, source, end, isFlow);
    end = child.end;
    return child;
  });
  const [start, stop] = hasBrackets ? node.range : [children[0]?.start ?? markEnd, end];
  return { kind: isSeq(node) ? "list" : "map", isFlow, start, end: stop, children };
}

/** A repair changes a line's indent or quotes its value, and keeps every line a line. */
function offsetsBeforeRepair(
  text: string,
  repaired: string,
  lineOf: (offset: number) => number,
): (at: number) => number {
  const startsOf = (source: string): number[] => [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const [starts, repairedStarts] = [startsOf(text), startsOf(repaired)];
  const [lines, repairedLines] = [text.split("\n"), repaired.split("\n")];
  const indentOf = (line: string): number => line.search(/[^ \t\u00A0\u3000]|$/);
  return (offset) => {
    const row = lineOf(offset) - 1;
    const [line = "", repairedLine = ""] = [lines[row], repairedLines[row]];
    const column = offset - (repairedStarts[row] ?? 0);
    const shifted = Math.max(0, column - indentOf(repairedLine) + indentOf(line));
    return (starts[row] ?? 0) + (column === repairedLine.length ? line.trimEnd().length : shifted);
  };
}

function moved(span: Span, move: (offset: number) => number): Span {
  const range = <T extends Range>(each: T): T => ({ ...each, start: move(each.start), end: move(each.end) });
  if (!isCollection(span)) return range(span);
  const children = span.children.map((child) => ({
    ...range(child),
    key: child.key && range(child.key),
    markEnd: move(child.markEnd),
    value: moved(child.value, move),
  }));
  return { ...range(span), children };
}

/** As lenient as the reader. Undefined for text that is not YAML. */
export function yamlSpans(text: string): Span | undefined {
  const strict = parseYaml(text);
  const source = strict.fault ? repairYaml(text).text : text;
  const { documents, fault, lineOf } = strict.fault ? parseYaml(source) : strict;
  if (fault) return undefined;
  const root = documents.find(({ contents }) => !isScalar(contents) || contents.value !== null);
  const span = yamlSpan(root?.contents ?? null, source, 0);
  return source === text ? span : moved(span, offsetsBeforeRepair(text, source, lineOf));
}

/** The text must be valid, as the reader takes it. */
export function jsonSpans(text: string): Span {
  const document: Collection = { kind: "list", isFlow: true, start: 0, end: 0, children: [] };
  const open = [document];
  let key: Child["key"];
  const add = (value: Span): void => {
    const { start, end } = value;
    open.at(-1)?.children.push({ start: key?.start ?? start, end, key, markEnd: start, value });
    key = undefined;
  };
  const begin = (kind: Collection["kind"], start: number): void => {
    const collection: Collection = { kind, isFlow: true, start, end: start, children: [] };
    add(collection);
    open.push(collection);
  };
  const close = (offset: number, length: number): void => {
    const [collection, child] = [open.pop(), open.at(-1)?.children.at(-1)];
    if (collection && child) collection.end = child.end = offset + length;
  };
  visit(
    text,
    {
      onObjectBegin: (start) => begin("map", start),
      onArrayBegin: (start) => begin("list", start),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(name, start, length) {
        key = { start, end: start + length, text: name };
      },
      onLiteralValue: (_value, start, length) => add({ kind: "scalar", start, end: start + length }),
    },
    { allowTrailingComma: true },
  );
  return document.children[0]?.value ?? nothingAt(0);
}
