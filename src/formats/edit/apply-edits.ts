import {
  byCodePoint,
  type FileChange,
  type FolderMove,
  type Parsed,
  type ProjectEdit,
  type ProjectFile,
  type Subject,
  sameBytes,
  withChanges,
} from "../../model";
import { excerpt } from "../syntax/text";
import { convertProject } from "./convert";
import { addListItem, removeListItem, replaceListItem, setField } from "./fields/field-edits";
import { fieldOf, type NamedField } from "./fields/field-values";
import type { Home } from "./fields/slot";
import { describeObjectEdit, editObjects } from "./objects/object-edits";
import { attempt, RefusedEdit, refuse } from "./refused-edit";
import { findHomes, homesOf, statesConditions } from "./subjects/homes";
import { movedFiles } from "./subjects/skill-folder";
import {
  addSubject,
  duplicateSubject,
  followRename,
  type Named,
  removeSubject,
  renameSubject,
} from "./subjects/subjects";
import { entriesOf, toNode } from "./text/patch";
import { Workspace } from "./workspace";

export interface EditResult {
  /** Sorted by path, and only of files whose bytes differ. */
  changes: FileChange[];
  /** Folders whose other files, such as scripts and data, are to follow those in `changes`. */
  moves: FolderMove[];
  /** What the user should know about edits that were made, as sentences. */
  remarks: string[];
}

type SubjectEdit = Extract<ProjectEdit, Subject>;
type FieldEdit = Extract<ProjectEdit, { field: string }>;

function named({ kind, name }: Subject): Named {
  return kind === "world" ? refuse("only its goal and initial can be edited") : { kind, name };
}

function homesToEdit(workspace: Workspace, edit: FieldEdit): Home[] {
  if (edit.kind !== "fact" || findHomes(workspace, edit).length > 0) return homesOf(workspace, edit);
  const declares = edit.op === "add-item" || (edit.op === "set" && edit.value !== undefined);
  const template = workspace.project.facts.get(edit.name)?.member?.template;
  // One object's fact keeps the fields of its kind.
  if (template !== undefined) duplicateSubject(workspace, { kind: "fact", name: template }, edit.name);
  if (template !== undefined) return homesOf(workspace, edit);
  return declares ? [addSubject(workspace, named(edit))] : [];
}

function editHome(home: Home, field: NamedField, edit: FieldEdit): void {
  if (edit.op === "set") setField(home, field, edit.value);
  else if (edit.op === "replace-item") replaceListItem(home, field, edit.item, edit.replacement);
  else (edit.op === "add-item" ? addListItem : removeListItem)(home, field, edit.item);
}

function editField(workspace: Workspace, edit: FieldEdit): void {
  const field = fieldOf(edit.kind, edit.field);
  for (const home of homesToEdit(workspace, edit)) {
    const { draft } = home;
    // A file that gains a header is given its name first, and no header if the edit turns out to change nothing.
    const gainsHeader = draft.lacksHeader && entriesOf(draft.root).length === 0;
    if (gainsHeader) draft.set(["name"], toNode(edit.name));
    editHome(home, field, edit);
    if (gainsHeader && entriesOf(draft.root).length === 1) draft.remove(["name"]);
    if (draft.role !== "skill" && draft.role !== "world") {
      const remark = `${edit.name} has no conditions, so it is an entity and no longer a skill.`;
      if (statesConditions(home)) workspace.remarks.delete(remark);
      else workspace.remarks.add(remark);
    }
  }
}

function replacePath(workspace: Workspace, edit: Extract<ProjectEdit, { op: "replace-path" }>): void {
  const escaped = edit.path.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const whole = new RegExp(String.raw`(?<![\w./\\-])${escaped}(?![\w/-]|\.\w)`, "g");
  const replace = (text: string): string => text.replace(whole, () => edit.replacement);
  const [home] = homesOf(workspace, edit);
  const description = home.draft.get(["description"]);
  if (description?.kind === "scalar" && typeof description.value === "string")
    home.draft.set(["description"], toNode(replace(description.value)));
  home.draft.rewriteBody(replace);
}

function applyToSubject(workspace: Workspace, edit: SubjectEdit): void {
  if (edit.op === "add") addSubject(workspace, named(edit), edit.fields);
  else if (edit.op === "remove") removeSubject(workspace, named(edit));
  else if (edit.op === "duplicate") duplicateSubject(workspace, named(edit), edit.as);
  else if (edit.op === "rename") renameSubject(workspace, named(edit), edit.to);
  else if (edit.op === "follow-rename") followRename(workspace, named(edit), edit.to);
  else if (edit.op === "set" && edit.field === "name") renameSubject(workspace, named(edit), String(edit.value ?? ""));
  else if (edit.op === "replace-path") replacePath(workspace, edit);
  else if ("field" in edit) editField(workspace, edit);
}

function applyEdit(workspace: Workspace, edit: ProjectEdit): void {
  try {
    if (edit.op === "convert") convertProject(workspace, edit.form);
    else if (!("kind" in edit)) editObjects(workspace, edit);
    else applyToSubject(workspace, { ...edit, name: edit.name.trim().normalize("NFC") });
  } catch (error) {
    if (!(error instanceof RefusedEdit) || edit.op === "convert") throw error;
    if (!("kind" in edit)) refuse(`cannot ${describeObjectEdit(edit)}: ${error.message}`);
    const verb = "field" in edit || "path" in edit ? "change" : edit.op.replace("follow-", "");
    refuse(`cannot ${verb} the ${`${edit.kind} ${excerpt(edit.name)}`.trim()}: ${error.message}`);
  }
}

/** Converting and edits to objects need to know what the whole project means, so the files are read afresh around them. */
function inRounds(edits: readonly ProjectEdit[]): ProjectEdit[][] {
  const starts = [...edits.keys()].filter(
    (index) => index === 0 || edits.slice(index - 1, index + 1).some((edit) => !("kind" in edit)),
  );
  return starts.map((start, index) => edits.slice(start, starts[index + 1]));
}

/**
 * Makes all the edits or none, each on the result of those before, and leaves every other byte as it is.
 * Files need to be sound only after the last edit, so fields that depend on each other can change together.
 */
export function applyEdits(files: readonly ProjectFile[], edits: readonly ProjectEdit[]): Parsed<EditResult> {
  return attempt(() => {
    const changes = new Map<string, FileChange>();
    const remarks: string[] = [];
    const moves: FolderMove[] = [];
    const take = (change: FileChange): unknown =>
      changes.set(change.path, { ...(changes.get(change.path) ?? change), after: change.after });
    for (const round of inRounds(edits)) {
      const workspace = new Workspace(changes.size === 0 ? files : withChanges(files, [...changes.values()]));
      for (const edit of round) applyEdit(workspace, edit);
      workspace.changes().forEach(take);
      const moved = [...workspace.folderMoves].flatMap(([from, to]) => (from === to ? [] : { from, to }));
      if (moved.length > 0) movedFiles(withChanges(files, [...changes.values()]), moved).forEach(take);
      moves.push(...moved);
      remarks.push(...workspace.remarks);
    }
    const real = [...changes.values()].filter(({ before, after }) => !sameBytes(before, after));
    return { changes: real.sort((a, b) => byCodePoint(a.path, b.path)), moves, remarks };
  });
}
