// The edits that a call asks for. Agents name their tools differently, so edits are told by their arguments.

/** A text and what replaces it, or the lines of a diff with their signs. */
export type EditPart = { before: string; after: string } | { diff: string[] };

export interface FileEdit {
  path: string;
  action: "edit" | "write" | "delete";
  /** What the arguments hold. Tools that change no file also take a path with `content`, or a text with a `patch`. */
  form: "patch" | "replacement" | "content";
  parts: EditPart[];
}

type Fields = Record<string, unknown>;

const PATHS = ["file_path", "filePath", "path", "notebook_path", "target_file"];
const OLD_TEXTS = ["old_string", "oldString", "oldText", "old_text", "old_str"];
const NEW_TEXTS = ["new_string", "newString", "newText", "new_text", "new_str"];
const CONTENTS = ["content", "file_text", "new_source"];
const PATCHES = ["input", "patch", "patchText", "command"];
const PATCH_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/;
const REPLACE_BLOCK = /^[-<]{3,} SEARCH\n(.*?)^={3,}\n(.*?)^[+>]{3,} REPLACE/gms;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});
const textIn = (fields: Fields, names: readonly string[]): string | undefined =>
  names.map((name) => fields[name]).find((value) => typeof value === "string");
const actionOf = (verb: unknown): FileEdit["action"] =>
  /^(add|create)/i.test(String(verb)) ? "write" : /^delete/i.test(String(verb)) ? "delete" : "edit";

export const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));

/** The format of `apply_patch`. */
function patchEdits(patch: string): FileEdit[] {
  const edits: FileEdit[] = [];
  let diff: string[] = [];
  for (const line of linesOf(patch)) {
    if (line.startsWith("*** End Patch")) break;
    const [, verb, path] = PATCH_HEADER.exec(line) ?? [];
    if (path === undefined) {
      diff.push(line);
      continue;
    }
    diff = [];
    edits.push({ path, action: actionOf(verb), form: "patch", parts: [{ diff }] });
  }
  return edits;
}

/** One file of Codex's record of a patch, or the operation of the Responses API. */
function changeEdit(path: string, change: Fields): FileEdit {
  const action = actionOf(change.type);
  const diff = textIn(change, ["unified_diff", "diff"]);
  const content = textIn(change, CONTENTS) ?? "";
  const whole = action === "delete" ? { before: content, after: "" } : { before: "", after: content };
  const part = diff === undefined ? whole : { diff: linesOf(diff.slice(Math.max(0, diff.search(/^@@/m)))) };
  return { path, action, form: "patch", parts: [part] };
}

function replacementsOf(args: Fields): EditPart[] {
  const blocks = [...(textIn(args, ["diff"]) ?? "").matchAll(REPLACE_BLOCK)];
  if (blocks.length > 0) return blocks.map(([, before = "", after = ""]) => ({ before, after }));
  return (Array.isArray(args.edits) ? args.edits.map(fieldsOf) : [args]).flatMap((edit) => {
    const [before, after] = [textIn(edit, OLD_TEXTS), textIn(edit, NEW_TEXTS)];
    return before === undefined && after === undefined ? [] : { before: before ?? "", after: after ?? "" };
  });
}

export function fileEditsOf(args: Fields): FileEdit[] {
  const patch = PATCHES.map((name) => args[name]).find(
    (text) => typeof text === "string" && /^\*\*\* Begin Patch/m.test(text),
  );
  if (typeof patch === "string") return patchEdits(patch);
  const operation = fieldsOf(args.operation);
  if (typeof operation.path === "string") return [changeEdit(operation.path, operation)];
  const path = textIn(args, PATHS);
  if (path === undefined)
    return Object.entries(fieldsOf(args.changes)).map(([path, change]) => changeEdit(path, fieldsOf(change)));
  const parts = replacementsOf(args);
  if (parts.length > 0) return [{ path, action: "edit", form: "replacement", parts }];
  const after = textIn(args, CONTENTS);
  return after === undefined ? [] : [{ path, action: "write", form: "content", parts: [{ before: "", after }] }];
}
