import { type FileChange, type FolderMove, fileNameOf, folderOf, movedPath, type ProjectFile } from "../../../model";
import { nameEncodings, readEncodings } from "../../project/encodings-file";
import { roleOf } from "../../project/paths";
import type { Workspace } from "../workspace";
import { folderNameFor } from "./new-skill";

function obstacleTo(workspace: Workspace, path: string, now: string, name: string): string | undefined {
  const [folder, to] = [folderOf(path), now.replace(/[^/]*$/, () => name)];
  if (folderNameFor(name) !== name) return `${name} is no name for a folder`;
  if (workspace.hasFolder(to) && to.toLowerCase() !== folder.toLowerCase()) return `there is already a ${to}`;
  // Other skills have folders of their own to keep, and a lesson names its session by path.
  const tenant = workspace
    .paths()
    .find(
      (other) => other !== path && other.startsWith(`${folder}/`) && ["skill", "lesson"].includes(roleOf(other) ?? ""),
    );
  return tenant && `it also holds ${tenant}`;
}

/** A folder that bore its skill's old name takes the new one. `path` is the SKILL.md's, before any move. */
export function renameFolder(workspace: Workspace, path: string, from: string, to: string): void {
  const folder = folderOf(path);
  const now = workspace.folderMoves.get(folder) ?? folder;
  if (roleOf(path) !== "skill" || fileNameOf(now).normalize("NFC") !== from) return;
  const obstacle = obstacleTo(workspace, path, now, to);
  if (obstacle) {
    workspace.remarks.add(`The folder ${now} keeps its name, because ${obstacle}.`);
    return;
  }
  workspace.folderMoves.set(
    folder,
    now.replace(/[^/]*$/, () => to),
  );
  const [naming] = workspace
    .paths()
    .filter((other) => roleOf(other) && !other.startsWith(".worldbench/") && workspace.mentions(other, `${now}/`));
  if (naming)
    workspace.remarks.add(`The folder ${now} is renamed too, but the text of ${naming} still has a path through it.`);
}

/** The changes that put the project's files in their folders' new places. */
export function movedFiles(files: readonly ProjectFile[], moves: readonly FolderMove[]): FileChange[] {
  const moving = files.filter(({ path }) => movedPath(path, moves) !== path);
  const { encodings } = readEncodings(files);
  const named = moving.filter(({ path }) => encodings.has(path));
  const renamed = named.flatMap(
    ({ path }) =>
      [
        [path, undefined],
        [movedPath(path, moves), encodings.get(path)],
      ] as const,
  );
  return [
    ...moving.map(({ path, bytes }) => ({ path, before: bytes, after: null })),
    ...moving.map(({ path, bytes }) => ({ path: movedPath(path, moves), before: null, after: bytes })),
    ...(named.length > 0 ? [nameEncodings(files, renamed)] : []),
  ];
}
