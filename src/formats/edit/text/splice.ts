import type { Node } from "../../syntax/tree";
import { indentOfLine, inserted, replaced, spansLines, startsLine } from "./lines";
import { mapNode, type Patch, type Step } from "./patch";
import { renderBlock, renderInline, renderSpread, renderText, type Style } from "./render";
import { type Child, type Collection, isCollection, jsonSpans, type Span, yamlSpans } from "./spans";
import { appendToBlock, removeFromBlock, replaceInBlock } from "./splice-block";
import { appendToFlow, removeFromFlow } from "./splice-flow";
import { replaceScalar } from "./splice-scalar";
import { commonQuote, quoteOf, type Syntax, styleAround } from "./style";

interface Target {
  parent: Collection;
  /** The child whose value `parent` is. */
  holder: Child | undefined;
  /** Undefined when it is yet to be written. */
  child: Child | undefined;
}

const childAt = ({ children }: Collection, { key, index }: Step): Child | undefined =>
  key === undefined ? children[index] : children.find((child) => child.key?.text === key);

function locate(root: Span, steps: readonly Step[]): Target | undefined {
  let target: Target | undefined;
  for (const step of steps) {
    const parent: Span | undefined = target ? target.child?.value : root;
    if (!isCollection(parent)) return undefined;
    target = { parent, holder: target?.child, child: childAt(parent, step) };
  }
  return target;
}

/** How many of the steps lead through text of their own, before an alias or a merged key takes over. */
export function writtenDepth(text: string, steps: readonly Step[]): number {
  const root = yamlSpans(text);
  return steps.findLastIndex((_step, index) => root && locate(root, steps.slice(0, index + 1))) + 1;
}

function replace(text: string, parent: Collection, child: Child, node: Node, style: Style): string {
  const { value } = child;
  const isWritten = value.end > value.start;
  if (node.kind === "scalar" && value.kind === "scalar" && isWritten) {
    return replaceScalar(text, child, node, style, parent.isFlow);
  }
  if (!parent.isFlow) return replaceInBlock(text, child, node, style);
  const isSpread = style.isJson && spansLines(text, parent);
  const rendered = isSpread
    ? renderSpread(node, style, indentOfLine(text, child.start))
    : renderInline(node, style, true);
  const colon = child.key?.end === child.markEnd ? ":" : "";
  return replaced(text, value, isWritten ? rendered : `${colon} ${rendered}`);
}

function startDocument(text: string, node: Node, style: Style): string {
  const content = style.isJson ? renderSpread(node, style, "") : renderBlock(node, style, "");
  return text === "" || text.endsWith("\n") ? `${text}${content}\n` : `${text}\n${content}`;
}

function set(text: string, { parent, child }: Target, patch: Patch & { op: "set" }, around: Style): string {
  const values = parent.children.map(({ value }) => value);
  const habit = parent.kind === "list" || patch.isQuoted ? commonQuote(text, values) : "";
  const holdsQuotes = patch.isQuoted && patch.node.kind === "scalar" && patch.node.text.includes('{"');
  const style: Style = { ...around, quote: around.quote || (holdsQuotes ? "'" : habit) || (patch.isQuoted ? '"' : "") };
  if (child) return replace(text, parent, child, patch.node, style);
  const [first] = parent.children;
  if (patch.isFirst && first) {
    const field = `${renderText(patch.steps.at(-1)?.key ?? "", style.keyQuote, true)}: ${renderInline(patch.node, style, true)}`;
    const gap = startsLine(text, first.start) ? `\n${indentOfLine(text, first.start)}` : " ";
    return inserted(text, first.start, `${field}${parent.isFlow ? "," : ""}${gap}`);
  }
  return (parent.isFlow ? appendToFlow : appendToBlock)(
    text,
    parent,
    { key: patch.steps.at(-1)?.key, node: patch.node },
    style,
  );
}

/** The text with one patch made. Undefined where the patch's place is not written out in it. */
export function splice(text: string, syntax: Syntax, patch: Patch): string | undefined {
  const root = syntax === "json" ? jsonSpans(text) : yamlSpans(text);
  if (root === undefined) return undefined;
  const target = locate(root, patch.steps);
  const style = styleAround(text, syntax, root, target?.parent ?? root);
  if (patch.op === "set") {
    if (target?.child?.value.kind === "alias" && !patch.replacesAlias) return undefined;
    if (target) return set(text, target, patch, style);
    if (isCollection(root)) return undefined;
    const quote = patch.isQuoted ? '"' : style.quote;
    return startDocument(text, mapNode([[patch.steps[0]?.key ?? "", patch.node]]), { ...style, quote });
  }
  if (target?.child === undefined) return undefined;
  const { parent, child } = target;
  if (patch.op === "rename") {
    return child.key && replaced(text, child.key, renderText(patch.key, quoteOf(text, child.key), parent.isFlow));
  }
  if (parent.isFlow) return removeFromFlow(text, parent, child);
  return removeFromBlock(text, { ...target, child }, patch.keepsComments ?? false);
}
