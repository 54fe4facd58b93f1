import { type ProjectEdit, type ProjectFile, withChanges } from "../../model";
import { fileOf } from "../formats.testkit";
import { applyEdits, decodeText } from "../index";

type Texts = Record<string, string>;

export const filesOf = (texts: Record<string, string | Uint8Array>): ProjectFile[] =>
  Object.entries(texts).map(([path, content]) => fileOf(path, content));

export function edited(files: readonly ProjectFile[], ...edits: ProjectEdit[]): ProjectFile[] {
  const result = applyEdits(files, edits);
  if (!result.ok) throw new Error(result.problem);
  return withChanges(files, result.value.changes);
}

export const textsAfter = (texts: Texts, ...edits: ProjectEdit[]): Texts =>
  Object.fromEntries(edited(filesOf(texts), ...edits).map(({ path, bytes }) => [path, decodeText(bytes).text]));

/** The remarks, or the refusal. */
export function saidOf(texts: Record<string, string | Uint8Array>, ...edits: ProjectEdit[]): string[] | string {
  const result = applyEdits(filesOf(texts), edits);
  return result.ok ? result.value.remarks : result.problem;
}

export const skillFile = (name: string, fields = ""): string => `---\nname: ${name}\n${fields}---\n\nAbout ${name}.\n`;

export const needs = (name: string, item: string, op: "add-item" | "remove-item" = "add-item"): ProjectEdit => ({
  op,
  kind: "skill",
  name,
  field: "preconditions",
  item,
});
