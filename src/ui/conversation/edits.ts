import type { ToolCallEvent } from "../../model";
import { type DiffRow, diffRows } from "../widgets/diff-rows";

/** What a call asked to have done to one file. */
export interface FileEdit {
  path: string;
  action: "edit" | "write" | "delete";
  rows: DiffRow[];
}

type Fields = Record<string, unknown>;

const PATHS = ["file_path", "filePath", "path", "notebook_path", "target_file"];
const OLD_TEXTS = ["old_string", "oldString", "oldText", "old_text", "old_str"];
const NEW_TEXTS = ["new_string", "newString", "newText", "new_text", "new_str"];
const CONTENTS = ["content", "file_text", "new_source"];
const PATCHES = ["input", "patch", "patchText", "command"];
const WRITING_TOOL = /write|create|edit/i;
const PATCH_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const REPLACE_BLOCK = /^[-<]{3,} SEARCH\n(.*?)^={3,}\n(.*?)^[+>]{3,} REPLACE/gms;
const GAP: DiffRow = { sign: "…", text: "" };

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const textIn = (fields: Fields, names: readonly string[]): string | undefined =>
  names.map((name) => fields[name]).find((value) => typeof value === "string");
const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));
const signed = (sign: string, text: string): DiffRow[] => linesOf(text).map((line) => ({ sign, text: line }));
const actionOf = (verb: unknown): FileEdit["action"] =>
  /^(add|create)/i.test(String(verb)) ? "write" : /^delete/i.test(String(verb)) ? "delete" : "edit";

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

const unifiedRows = (diff: string): DiffRow[] => hunkRows(linesOf(diff.slice(Math.max(0, diff.search(/^@@/m)))));

/** The format of `apply_patch`. */
function patchEdits(patch: string): FileEdit[] {
  const files: { header: RegExpExecArray; lines: string[] }[] = [];
  for (const line of linesOf(patch)) {
    if (line.startsWith("*** End Patch")) break;
    const header = PATCH_HEADER.exec(line);
    if (header) files.push({ header, lines: [] });
    else files.at(-1)?.lines.push(line);
  }
  return files.map(({ header: [, verb, path = ""], lines }) => ({
    path,
    action: actionOf(verb),
    rows: hunkRows(lines),
  }));
}

/** One file of Codex's record of a patch, or the operation of the Responses API. */
function changeEdit(path: string, change: Fields): FileEdit {
  const action = actionOf(change.type);
  const diff = textIn(change, ["unified_diff", "diff"]);
  const content = textIn(change, CONTENTS) ?? "";
  return {
    path,
    action,
    rows: diff === undefined ? signed(action === "delete" ? "-" : "+", content) : unifiedRows(diff),
  };
}

function replacementsOf(args: Fields): [before: string, after: string][] {
  const blocks = [...(textIn(args, ["diff"]) ?? "").matchAll(REPLACE_BLOCK)];
  if (blocks.length > 0) return blocks.map(([, before = "", after = ""]) => [before, after]);
  return (Array.isArray(args.edits) ? args.edits.map(fieldsOf) : [args]).flatMap((edit) => {
    const [before, after] = [textIn(edit, OLD_TEXTS), textIn(edit, NEW_TEXTS)];
    return before === undefined && after === undefined ? [] : [[before ?? "", after ?? ""] as [string, string]];
  });
}

/** The edits that a call asks for. Agents name their tools differently, so they are told by their arguments. */
export function editsOf({ tool, args }: ToolCallEvent): FileEdit[] {
  const patch = PATCHES.map((name) => args[name]).find(
    (text) =>
      typeof text === "string" && /^\*\*\* Begin Patch/m.test(text) && /apply_?patch|^patch /.test(`${tool} ${text}`),
  );
  if (typeof patch === "string") return patchEdits(patch);
  if (tool === "apply_patch") {
    const operation = fieldsOf(args.operation);
    if (typeof operation.path === "string") return [changeEdit(operation.path, operation)];
    return Object.entries(fieldsOf(args.changes)).map(([path, change]) => changeEdit(path, fieldsOf(change)));
  }
  const path = textIn(args, PATHS);
  if (path === undefined) return [];
  const rows = replacementsOf(args).flatMap(([before, after]) => [GAP, ...replacementRows(before, after)]);
  if (rows.length > 0) return [{ path, action: "edit", rows: rows.slice(1) }];
  const content = WRITING_TOOL.test(tool) ? textIn(args, CONTENTS) : undefined;
  return content === undefined ? [] : [{ path, action: "write", rows: signed("+", content) }];
}
