import { indentOfLine, inserted, lineEnd, lineStart, replaced, spansLines, startsLine } from "./lines";
import type { Path } from "./patch";
import { type Child, isCollection, type Range, type Span, yamlSpans } from "./spans";

/** What is said about one field: on the lines just above it, and among its own. */
export interface FieldComments {
  above: string[];
  within: string[];
}

function scalarsIn({ key, value }: Child): Range[] {
  return [...(key ? [key] : []), ...(isCollection(value) ? value.children.flatMap(scalarsIn) : [value])];
}

export function commentsIn(text: string, child: Child): string[] {
  const stop = lineEnd(text, child.end);
  let from = child.start;
  return [...scalarsIn(child), { start: stop, end: stop }].flatMap(({ start, end }) => {
    const between = text.slice(from, start);
    from = end;
    return between.match(/#[^\n]*/g) ?? [];
  });
}

/** The fields along a path that have lines of their own, each with where the field before it ends. */
function blockFields(text: string, path: Path): { child: Child; from: number }[] {
  const found: { child: Child; from: number }[] = [];
  let span: Span | undefined = yamlSpans(text);
  for (const step of path) {
    const children: Child[] = isCollection(span) && !span.isFlow ? span.children : [];
    const index = children.findIndex(({ key }) => key?.text === step);
    const child = children[index];
    if (!child || !startsLine(text, child.start)) break;
    found.push({ child, from: children[index - 1]?.end ?? found.at(-1)?.child.markEnd ?? -1 });
    span = child.value;
  }
  return found;
}

/** Takes out the comment lines above a field. Those within it go when the field is removed. */
export function liftComments(text: string, path: Path): [rest: string, comments: FieldComments] {
  const field = blockFields(text, path)[path.length - 1];
  if (!field) return [text, { above: [], within: [] }];
  const [from, end] = [field.from < 0 ? 0 : lineEnd(text, field.from) + 1, lineStart(text, field.child.start)];
  const lines = text.slice(from, end).split("\n").slice(0, -1);
  const above = lines.slice(lines.findLastIndex((line) => !line.trim().startsWith("#")) + 1);
  const start = end - above.reduce((length, line) => length + line.length + 1, 0);
  const comments = { above: above.map((line) => line.trim()), within: commentsIn(text, field.child) };
  return [replaced(text, { start, end }, ""), comments];
}

/** A lone comment from within a field ends its first line. The others go above it. */
export function placeComments(text: string, path: Path, { above, within }: FieldComments): string {
  const fields = blockFields(text, path);
  const child = fields.at(-1)?.child;
  if (above.length + within.length === 0) return text;
  if (!child) return [text.trimEnd(), ...above, ...within, ""].join("\n");
  const isBlock = isCollection(child.value) && !child.value.isFlow;
  const trails = within.length === 1 && fields.length === path.length && (isBlock || !spansLines(text, child));
  const trailed = trails ? inserted(text, lineEnd(text, child.start), ` ${within[0]}`) : text;
  const lines = [...above, ...(trails ? [] : within)].map(
    (comment) => `${indentOfLine(text, child.start)}${comment}\n`,
  );
  return inserted(trailed, lineStart(text, child.start), lines.join(""));
}
