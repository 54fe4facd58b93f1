import type { ToolCallEvent } from "../../model";
import { type EditPart, type FileEdit, fileEditsOf, linesOf } from "../../model/file-edits";
import { type DiffRow, diffRows } from "../widgets/diff-rows";

/** What a call asked to have done to one file, as the rows of a diff. */
export interface ShownEdit extends Pick<FileEdit, "path" | "action"> {
  rows: DiffRow[];
}

const GAP: DiffRow = { sign: "…", text: "" };

const signed = (sign: string, text: string): DiffRow[] => linesOf(text).map((line) => ({ sign, text: line }));

/** A piece of a file does not say where it lies, so its rows have no line numbers. */
function replacementRows(before: string, after: string): DiffRow[] {
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const rows = diffRows(ended(before), ended(after))?.map(({ sign, text }) => ({ sign, text }));
  return rows?.length ? rows : [...signed("-", before), ...signed("+", after)];
}

/** Of the body of a unified diff, or of one file's part of a patch. */
function hunkRows(lines: readonly string[]): DiffRow[] {
  return lines.flatMap((line, index) => {
    if (line.startsWith("@@")) return index === 0 ? [] : { sign: "…", text: line.replace(/^@@( -.*? @@)? ?/, "") };
    if (line.startsWith("*** Move to: ")) return { sign: "…", text: line.slice(4) };
    return /^([-+ ]|$)/.test(line) ? { sign: line[0] ?? " ", text: line.slice(1) } : [];
  });
}

const rowsOf = (part: EditPart): DiffRow[] =>
  "diff" in part ? hunkRows(part.diff) : replacementRows(part.before, part.after);

function changesFiles({ tool, args }: ToolCallEvent, { form }: FileEdit): boolean {
  if (form === "content") return /write|create|edit/i.test(tool);
  return form === "replacement" || /apply_?patch|^patch /.test(`${tool} ${args.command}`);
}

export const editsOf = (call: ToolCallEvent): ShownEdit[] =>
  fileEditsOf(call.args)
    .filter((edit) => changesFiles(call, edit))
    .map(({ path, action, parts }) => ({
      path,
      action,
      rows: parts.flatMap((part) => [GAP, ...rowsOf(part)]).slice(1),
    }));
