import { indentOfLine } from "./lines";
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

/** Adds, replaces or removes a top-level field, or patches one that is not a block. */
function spliceField(sections: Section[], syntax: Syntax, patch: Patch): boolean {
  const position = patch.steps[0]?.index ?? 0;
  // The first section holds only what comes before the first field.
  const index = Math.min(position + 1, sections.length - 1);
  const [above, section] = [sections[index - 1], sections[index]];
  if (above === undefined || section === undefined) return false;
  const unseen = index === position ? section.parts.splice(0, section.parts.length - 1) : [];
  const result = splice(textOf(section), syntax, patch);
  if (result === undefined) return false;
  const [comments = "", ...rest] = cutBlock(result);
  const fields = rest.map(toSection);
  if (fields[0]) fields[0].parts = [...unseen, ...fields[0].parts];
  sections.splice(index, 1, ...fields);
  if (above.parts.length === 0) above.head += comments;
  else above.parts.push(above.parts.pop() + comments);
  return true;
}

function spliceYaml(text: string, syntax: Syntax, patches: readonly Patch[]): string | undefined {
  const [preamble = "", ...fields] = cutBlock(text);
  const sections = [{ head: preamble, parts: [] }, ...fields.map(toSection)];
  const isDone = patches.every((patch) => {
    const section = sections[(patch.steps[0]?.index ?? 0) + 1];
    const isInBlock = section !== undefined && section.parts.length > 0 && patch.steps.length > 1;
    return isInBlock ? spliceSection(section, syntax, patch) : spliceField(sections, syntax, patch);
  });
  return isDone ? sections.map(textOf).join("") : undefined;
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
  let [result, copied] = ["", 0];
  for (const [{ start, end }, record] of [...records].sort(([a], [b]) => a.start - b.start)) {
    result += text.slice(copied, start) + record.trimStart();
    copied = end;
  }
  return result + text.slice(copied);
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
  if (patches.some((patch) => patch.op === "set" && patch.isFirst)) return undefined;
  return syntax === "json" ? spliceJson(text, patches) : spliceYaml(text, syntax, patches);
}
