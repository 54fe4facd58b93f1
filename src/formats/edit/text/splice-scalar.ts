import { Findings } from "../../syntax/findings";
import type { Node } from "../../syntax/tree";
import { readYamlTree } from "../../syntax/yaml-tree";
import { indentTo, replaced, spansLines } from "./lines";
import { childOf } from "./patch";
import { renderInline, type Style } from "./render";
import type { Child } from "./spans";
import { quoteOf } from "./style";

function readScalar(source: string): string | undefined {
  const node = childOf(readYamlTree(`key: ${source}\n`, new Findings("")), "key");
  return node?.kind === "scalar" && typeof node.value === "string" ? node.text : undefined;
}

/** The ways to change just the words that differ, which leave the other lines of a wrapped text as they are. */
function reworded(source: string, before: string, after: string): string[] {
  let [head, tail] = [0, 0];
  const shared = Math.min(before.length, after.length);
  while (head < shared && before[head] === after[head]) head++;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [from, to] = [head, before.length - tail].map((offset) => before.slice(0, offset).replace(/\s/g, "").length);
  // Wrapping moves only white space, so the nth visible character of the text is the nth of its source.
  const opening = /^(?:[|>][^\n]*|["'])?/.exec(source)?.[0].length ?? 0;
  const visible = [...source.slice(opening).matchAll(/\S/g)].map(({ index }) => opening + index);
  const sides = (count = 0): number[] => [(visible[count - 1] ?? opening - 1) + 1, visible[count] ?? source.length];
  const addition = after.slice(head, after.length - tail);
  return sides(from).flatMap((start) => sides(to).map((end) => replaced(source, { start, end }, addition)));
}

/** Puts each word in the place of the one that it replaces, for a change in many places that adds no word. */
function wordByWord(source: string, after: string): string {
  const opening = /^(?:[|>][^\n]*|["'])?/.exec(source)?.[0] ?? "";
  const closing = /^["']$/.test(opening) ? opening : "";
  const spelt = closing === '"' ? after.replace(/["\\]/g, "\\$&") : closing ? after.replaceAll("'", "''") : after;
  const words = spelt.match(/\S+/g) ?? [];
  const body = source.slice(opening.length, source.length - closing.length);
  return opening + body.replace(/\S+/g, () => words.shift() ?? "") + closing;
}

/** A wrapped text stays wrapped, if it can say the same that way. */
function rewrapped(text: string, child: Child, wanted: string, style: Style): string | undefined {
  const source = text.slice(child.value.start, child.value.end);
  const before = readScalar(source);
  if (before === undefined || /[^\P{Cc}\n]/u.test(wanted)) return undefined;
  const indent = /\n([ \t]+)\S/.exec(source)?.[1] ?? indentTo(text, child.start) + style.unit;
  const lines = wanted.replace(/\n$/, "").replace(/^(?=.)/gm, indent);
  const blocks = /^[|>]/.test(source) ? [source.replace(/\n.*/s, ""), "|-", "|"].map((top) => `${top}\n${lines}`) : [];
  return [wordByWord(source, wanted), ...reworded(source, before, wanted), ...blocks].find(
    (candidate) => readScalar(candidate) === wanted,
  );
}

export function replaceScalar(text: string, child: Child, node: Node, style: Style, inFlow: boolean): string {
  const { value } = child;
  const isWrapped = !inFlow && node.kind === "scalar" && spansLines(text, value);
  const wrapped = isWrapped && typeof node.value === "string" ? rewrapped(text, child, node.text, style) : undefined;
  // Text that gains a map as JSON reads better in single quotes.
  const gainsMap =
    !style.isJson &&
    node.kind === "scalar" &&
    node.text.includes('{"') &&
    !text.slice(value.start, value.end).includes("{\\");
  const quote = gainsMap ? "'" : quoteOf(text, value) || (style.isJson ? '"' : "");
  return replaced(text, value, wrapped ?? renderInline(node, { ...style, quote }, inFlow));
}
