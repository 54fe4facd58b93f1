import type { Node } from "../../syntax/tree";
import { commentsIn } from "./comments";
import { indentTo, inserted, lineEnd, lineStart, replaced, spansLines, startsLine, withoutLines } from "./lines";
import { type Addition, renderAfterKey, renderBlock, renderInline, renderText, type Style } from "./render";
import { type Child, type Collection, isCollection, type Range, type Span } from "./spans";

const isFlowMap = (span: Span): boolean => span.kind === "map" && span.isFlow;

const followsBlankLine = (text: string, { start }: Range): boolean => text.endsWith("\n\n", lineStart(text, start));

export function appendToBlock(text: string, parent: Collection, { key, node }: Addition, style: Style): string {
  const last = parent.children.at(-1) as Child;
  const indent = indentTo(text, last.start);
  const inline = node.kind === "map" && isFlowMap(last.value) ? ` ${renderInline(node, style, false)}` : undefined;
  const gap = /^-( +)[^\s#]/.exec(text.slice(last.start, last.value.start + 1))?.[1] ?? " ";
  const addition =
    key === undefined
      ? `-${gap}${inline?.trimStart() ?? renderBlock(node, style, `${indent} ${gap}`)}`
      : `${renderText(key, style.keyQuote, false)}:${inline ?? renderAfterKey(node, style, indent)}`;
  const isSpaced = node.kind === "map" && parent.children.length > 1 && followsBlankLine(text, last);
  return inserted(text, lineEnd(text, last.end), `${isSpaced ? "\n\n" : "\n"}${indent}${addition}`);
}

/** Comments on the line of the key stay where they are. */
export function replaceInBlock(text: string, child: Child, node: Node, style: Style): string {
  const indent = indentTo(text, child.start);
  const { markEnd, value, end } = child;
  const keepsBrackets = isCollection(value) && value.isFlow;
  if (keepsBrackets) return replaced(text, value, renderInline(node, style, false));
  const rendered = child.key ? renderAfterKey(node, style, indent) : ` ${renderBlock(node, style, `${indent}  `)}`;
  const isBelow = spansLines(text, { start: markEnd, end: value.start });
  const emptied = isBelow ? withoutLines(text, value) : replaced(text, { start: markEnd, end }, "");
  return inserted(emptied, rendered.startsWith("\n") ? lineEnd(emptied, markEnd) : markEnd, rendered);
}

/** `holder` is the child whose value `parent` is. YAML has no empty block, so it is given empty brackets. */
export function removeFromBlock(
  text: string,
  { parent, holder, child }: { parent: Collection; holder: Child | undefined; child: Child },
  keepsComments: boolean,
): string {
  const next = parent.children[parent.children.indexOf(child) + 1];
  const empty = parent.kind === "map" ? "{}" : "[]";
  if (!startsLine(text, child.start)) {
    if (next === undefined) return replaced(text, child, empty);
    const isAdjacent = text.slice(child.end, next.start).trim() === "";
    return replaced(text, { start: child.start, end: isAdjacent ? next.start : child.end }, "");
  }
  const kept = keepsComments ? commentsIn(text, child).map((comment) => indentTo(text, child.start) + comment) : [];
  const endsParagraph = next === undefined || text.startsWith("\n\n", lineEnd(text, child.end));
  const takesBlankLine =
    child.value.kind === "map" && kept.length === 0 && endsParagraph && followsBlankLine(text, child);
  const start = lineStart(text, child.start) - (takesBlankLine ? 1 : 0);
  const rest = withoutLines(text, { start, end: child.end }, kept);
  return holder && parent.children.length === 1 ? inserted(rest, holder.markEnd, ` ${empty}`) : rest;
}
