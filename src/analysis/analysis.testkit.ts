import { applyEdits, readProject } from "../formats";
import { fileOf } from "../formats/formats.testkit";
import { type Diagnostic, type ProjectEdit, type ProjectFile, withChanges } from "../model";
import { lintProject } from "./index";

export const filesOf = (texts: Record<string, string>): ProjectFile[] =>
  Object.entries(texts).map(([path, text]) => fileOf(path, text));

export const skillFile = (name: string, body = "", header = ""): Record<string, string> => ({
  [`${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Does ${name}.\n${header}---\n${body}\n`,
});

export const lint = (files: readonly ProjectFile[]): Diagnostic[] => lintProject(readProject(files), files);

export function edited(files: readonly ProjectFile[], edits: readonly ProjectEdit[]): readonly ProjectFile[] {
  const result = applyEdits(files, edits);
  if (!result.ok) throw new Error(result.problem);
  return withChanges(files, result.value.changes);
}
