import { indentOfLine, inserted, lineEnd, replaced, spansLines, startsLine, withoutLines } from "./lines";
import { type Addition, renderInline, renderSpread, renderText, type Style } from "./render";
import { type Child, type Collection, past } from "./spans";

const COMMA = /(?:\s|(?:#|\/\/)[^\n]*\n|\/\*(?:(?!\*\/).)*\*\/)*,/sy;
const REST_OF_LINE = /[ \t]*(?:(?:#|\/\/)[^\n]*|\/\*(?:(?!\*\/)[^\n])*\*\/[ \t]*)?(?=\n)/y;

/** A child that ends its line, but for a comma and a comment, and also starts one. */
const ownsLines = (text: string, { start, end }: Child): boolean =>
  startsLine(text, start) && past(REST_OF_LINE, text, past(/[ \t]*,/y, text, end) ?? end) !== undefined;

function appendToEmpty(text: string, parent: Collection, style: Style, render: (indent?: string) => string): string {
  const inside = parent.start + 1;
  const indent = indentOfLine(text, parent.start);
  const spread = render(indent + style.unit);
  if (style.isJson && spread.includes("\n"))
    return inserted(text, inside, `\n${indent}${style.unit}${spread}\n${indent}`);
  if (text[inside] === " ") return inserted(text, inside, ` ${render()}`);
  const padding = parent.kind === "map" ? style.padding : "";
  return inserted(text, inside, padding + render() + padding);
}

export function appendToFlow(text: string, parent: Collection, { key, node }: Addition, style: Style): string {
  const label = key === undefined ? "" : `${renderText(key, style.keyQuote, true)}: `;
  const render = (indent?: string): string =>
    label + (indent === undefined ? renderInline(node, style, true) : renderSpread(node, style, indent));
  const [previous, last] = [parent.children.at(-2), parent.children.at(-1)];
  if (last === undefined) return appendToEmpty(text, parent, style, render);
  if (!ownsLines(text, last)) {
    const isTight = previous !== undefined && text.slice(previous.end, last.start) === ",";
    return inserted(text, last.end, `${isTight ? "," : ", "}${render()}`);
  }
  const indent = indentOfLine(text, last.start);
  const isSpread = spansLines(text, last) || (style.isJson && last.value.kind !== "map");
  const line = `\n${indent}${render(isSpread ? indent : undefined)}`;
  const comma = past(COMMA, text, last.end);
  if (comma !== undefined) return inserted(text, lineEnd(text, comma), `${line},`);
  return inserted(inserted(text, lineEnd(text, last.end), line), last.end, ",");
}

export function removeFromFlow(text: string, parent: Collection, child: Child): string {
  const previous = parent.children[parent.children.indexOf(child) - 1];
  const comma = past(COMMA, text, child.end);
  const isOnOwnLines = ownsLines(text, child);
  if (comma !== undefined && isOnOwnLines) return withoutLines(text, { start: child.start, end: comma });
  if (previous === undefined || (comma !== undefined && startsLine(text, child.start))) {
    if (isOnOwnLines) return withoutLines(text, child);
    return replaced(text, { start: child.start, end: past(/[ \t]*/y, text, comma ?? child.end) ?? child.end }, "");
  }
  const commaBefore = past(COMMA, text, previous.end) ?? child.start;
  if (!isOnOwnLines && text.slice(commaBefore, child.start).trim() === "") {
    return replaced(text, { start: commaBefore - 1, end: child.end }, "");
  }
  const without = isOnOwnLines ? withoutLines(text, child) : replaced(text, child, "");
  return replaced(without, { start: commaBefore - 1, end: commaBefore }, "");
}
