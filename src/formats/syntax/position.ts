// Leads from a place in a scalar's text back to the file, through quotes, escapes and folded lines.
import { LINE_END } from "./text";
import type { ScalarNode } from "./tree";

export interface Position {
  line: number;
  column?: number;
}

/** What spells one character, in each kind of quotes. */
const CHARACTER: Record<string, RegExp> = {
  '"': /\\(?:x\w{2}|u\w{4}|U\w{8}|.)|./gs,
  "'": /''|./gs,
};

/** How many UTF-16 units that are not white space a spelling stands for. */
function visibleIn(spelling: string): number {
  if (!/^\\[xuU]./.test(spelling)) return /^(?:\\?\s|\\[ntrvf_LP])/.test(spelling) ? 0 : 1;
  return String.fromCodePoint(Number.parseInt(spelling.slice(2), 16)).trim().length;
}

/** Folding changes only white space, so the nth visible character of a text is the nth of its source. */
function offsetInSource(source: string, text: string, offset: number): number {
  if (source === text) return offset;
  const opening = /^(?:[|>][^\n]*|["'])?/.exec(source)?.[0] ?? "";
  const body = source.slice(opening.length, opening in CHARACTER ? -1 : undefined);
  let [left, end] = [text.slice(0, offset).replace(/\s/g, "").length, 0];
  for (const { 0: spelling, index } of body.matchAll(CHARACTER[opening] ?? /./gs)) {
    const visible = visibleIn(spelling);
    if (visible > left) return opening.length + index;
    left -= visible;
    if (visible > 0) end = index + spelling.length;
  }
  return opening.length + end;
}

/** `offset` is into the node's text. */
export function positionIn({ line, text, origin }: ScalarNode, offset: number): Position {
  if (!origin) return { line };
  const at = offsetInSource(origin.source, text, offset);
  if ("within" in origin) return positionIn(origin.within, origin.offset + at);
  const lines = origin.source.slice(0, at).split(LINE_END);
  return {
    line: line + lines.length - 1,
    column: (lines.length > 1 ? 1 : origin.column) + (lines.at(-1)?.length ?? 0),
  };
}
