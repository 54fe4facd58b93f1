// A rule that could not be read would guard nothing, so a project that may have lost one holds no live agent.
import type { Diagnostic, Project, ProjectFile } from "../../model";
import { isRuleError, roleOf } from "./paths";

export const mayCostARule = (diagnostic: Diagnostic): boolean =>
  isRuleError(diagnostic) && roleOf(diagnostic.file) !== "layout";

/** A list or a map that is never closed is read as text, with a warning. In the world file, it is an edit half made. */
function isHalfTyped({ code, file, line }: Diagnostic, files: readonly ProjectFile[]): boolean {
  if (code !== "unquoted-text" || roleOf(file) !== "world") return false;
  const lines = new TextDecoder().decode(files.find(({ path }) => path === file)?.bytes).split("\n");
  return /^[\s-]*([\w.-]+:\s+)?[[{][^\]}]*$/.test(lines[line - 1] ?? "");
}

/** Each as `file:line: message`. Empty if the project is fit to guard. */
export function lostRulesIn({ diagnostics }: Project, files: readonly ProjectFile[]): string[] {
  const unclosed = diagnostics
    .filter((each) => isHalfTyped(each, files))
    .map((each) => ({ ...each, message: "a list or a map begins here and is not closed" }));
  return [...diagnostics.filter(mayCostARule), ...unclosed].map(
    ({ file, line, message }) => `${file}:${line}: ${message}`,
  );
}
