import type { ObjectEdit } from "../../../model";
import type { Workspace } from "../workspace";
import { addObjects, removeKind, removeObject, renameKind, renameObject } from "./kinds";
import { generalise, removeParameter, renameParameter, setParameter } from "./parameters";

/** It goes by `workspace.project`, so it must be the only edit of its workspace. */
export function editObjects(workspace: Workspace, edit: ObjectEdit): void {
  if (edit.op === "add-objects") addObjects(workspace, edit.of, edit.objects);
  else if (edit.op === "rename-kind") renameKind(workspace, edit.name, edit.to);
  else if (edit.op === "remove-kind") removeKind(workspace, edit.name);
  else if (edit.op === "rename-object") renameObject(workspace, edit.name, edit.to);
  else if (edit.op === "remove-object") removeObject(workspace, edit.name, edit.of);
  else if (edit.op === "set-parameter") setParameter(workspace, edit);
  else if (edit.op === "rename-parameter") renameParameter(workspace, edit);
  else if (edit.op === "remove-parameter") removeParameter(workspace, edit);
  else generalise(workspace, edit);
}

/** Completes "cannot …". */
export function describeObjectEdit(edit: ObjectEdit): string {
  if (edit.op === "add-objects") return `add to the kind ${edit.of}`;
  if (edit.op === "generalise") return `make ${edit.object} a parameter of ${edit.skill}`;
  return `${edit.op.replace("-", " the ")} ${edit.name}`;
}
