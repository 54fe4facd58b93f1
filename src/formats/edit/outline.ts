import { indentOfLine, replaced } from "./lines";
import type { Patch, Step } from "./patch";
import { isCollection, jsonSpans, type Span } from "./spans";
import { splice } from "./splice";
import type { Syntax } from "./style";

/** A top-level field: its own line, then the lines of each item or entry below it. */
interface Section {
  head: string;
  parts: string[];
}

/** Cuts before each line that starts a child of the outermost block. The first piece is what comes before them. */
function cutBlock(text: string): string[] {
  const [, indent, dash] = /^([ \t]*)(?:(-\s)|[^\s#-])/m.exec(text) ?? [];
  if (indent === undefined) return [text];
  const starts = [...text.matchAll(new RegExp(`^${indent}${dash ? "-\\s" : "[^\\s#\\]}-]"}`, "gm"))];
  const offsets = [0, ...starts.map(({ index }) => index)];
  return offsets.map((offset, index) => text.slice(offset, offsets[index + 1]));
}

function toSection(text: string): Section {
  const keyLine = /^[\w-]+:[ \t]*(?:#[^\n]*)?\n(?!\s*[[{])/.exec(text)?.[0];
  if (keyLine === undefined) return { head: text, parts: [] };
  const [comments, ...parts] = cutBlock(text.slice(keyLine.length));
  return { head: keyLine + comments, parts };
}

const textOf = ({ head, parts }: Section): string => head + parts.join("");

/** Parses only the part that the patch is in, and its neighbours when their style or their number matters. */
function spliceSection(section: Section, syntax: Syntax, patch: Patch): boolean {
  const [field, part, ...inner] = patch.steps as [Step, Step, ...Step[]];
  const first = inner.length > 0 ? part.index : Math.max(0, part.index - 2);
  const near = section.parts.slice(first, part.index + (inner.length > 0 ? 1 : 2));
  const steps = [field, { ...part, index: part.index - first }, ...inner];
  const result = splice(textOf({ head: section.head, parts: near }), syntax, { ...patch, steps });
  if (result === undefined) return false;
  const { head, parts } = toSection(result);
  section.head = head;
  section.parts.splice(first, near.length, ...parts);
  return true;
}

function spliceYaml(text: string, syntax: Syntax, patches: readonly Patch[]): string | undefined {
  const [top = "", ...fields] = cutBlock(text);
  let preamble = top;
  const sections = fields.map(toSection);
  for (const patch of patches) {
    const index = Math.min(patch.steps[0]?.index ?? 0, sections.length - 1);
    const section = sections[index];
    if (section === undefined) return undefined;
    if (patch.steps.length > 1 && section.parts.length > 0) {
      if (spliceSection(section, syntax, patch)) continue;
      return undefined;
    }
    const result = splice(textOf(section), syntax, patch);
    if (result === undefined) return undefined;
    const [comments = "", ...rest] = cutBlock(result);
    // Comments that outlive their field now follow the one above.
    const above = sections[index - 1];
    if (above === undefined) preamble += comments;
    else if (comments !== "") sections[index - 1] = toSection(textOf(above) + comments);
    sections.splice(index, 1, ...rest.map(toSection));
  }
  return preamble + sections.map(textOf).join("");
}

const childSpan = (span: Span | undefined, { index }: Step): Span | undefined =>
  isCollection(span) ? span.children[index]?.value : undefined;

/** Patches within the records of a section leave each other's places alone, so one parse serves them all. */
function spliceJsonRecords(text: string, patches: readonly Patch[]): string | undefined {
  const root = jsonSpans(text);
  const records = new Map<Span, string>();
  for (const patch of patches) {
    const span = patch.steps.slice(0, 2).reduce<Span | undefined>(childSpan, root);
    if (span === undefined) return undefined;
    const record = records.get(span) ?? indentOfLine(text, span.start) + text.slice(span.start, span.end);
    const result = splice(record, "json", { ...patch, steps: patch.steps.slice(2) });
    if (result === undefined) return undefined;
    records.set(span, result);
  }
  const lastFirst = [...records].sort(([a], [b]) => b.start - a.start);
  return lastFirst.reduce((result, [span, record]) => replaced(result, span, record.trimStart()), text);
}

function spliceJson(source: string, patches: readonly Patch[]): string | undefined {
  let text: string | undefined = source;
  let withinRecords: Patch[] = [];
  const flushed = (): string | undefined =>
    text && withinRecords.length > 0 ? spliceJsonRecords(text, withinRecords) : text;
  for (const patch of patches) {
    if (patch.steps.length > 2) withinRecords.push(patch);
    else {
      text = flushed();
      text &&= splice(text, "json", patch);
      withinRecords = [];
    }
  }
  return flushed();
}

/**
 * Makes many patches to a long file without parsing all of it for each. It goes by the look of lines, so the result
 * must be read again, and undefined means only that this short cut does not apply.
 */
export function spliceByOutline(text: string, syntax: Syntax, patches: readonly Patch[]): string | undefined {
  return syntax === "json" ? spliceJson(text, patches) : spliceYaml(text, syntax, patches);
}
