import type { Range } from "./spans";

export const replaced = (text: string, { start, end }: Range, replacement: string): string =>
  text.slice(0, start) + replacement + text.slice(end);

export const inserted = (text: string, offset: number, addition: string): string =>
  replaced(text, { start: offset, end: offset }, addition);

export const lineStart = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

const leadOf = (text: string, offset: number): string => text.slice(lineStart(text, offset), offset);

export const startsLine = (text: string, offset: number): boolean => leadOf(text, offset).trim() === "";

/** White space that reaches the same column, with the line's own tabs. */
export const indentTo = (text: string, offset: number): string => leadOf(text, offset).replace(/\S/g, " ");

export const indentOfLine = (text: string, offset: number): string => /^\s*/.exec(leadOf(text, offset))?.[0] ?? "";

export const spansLines = (text: string, { start, end }: Range): boolean => lineEnd(text, start) < end;

/** Puts `kept` in place of every line that the range touches. A file without a final line end stays without one. */
export function withoutLines(text: string, range: Range, kept: readonly string[] = []): string {
  const [start, end] = [lineStart(text, range.start), lineEnd(text, range.end)];
  if (kept.length > 0) return replaced(text, { start, end }, kept.join("\n"));
  return replaced(text, end < text.length ? { start, end: end + 1 } : { start: Math.max(0, start - 1), end }, "");
}
