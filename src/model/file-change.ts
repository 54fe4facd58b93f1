import { byCodePoint } from "./key";
import type { ProjectFile } from "./project";

/** One file before and after. Null means that it does not exist. */
export interface FileChange {
  path: string;
  before: Uint8Array | null;
  after: Uint8Array | null;
}

export function sameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  if (a === null || b === null) return a === b;
  return a === b || (a.length === b.length && a.every((byte, index) => byte === b[index]));
}

/** Node positions: the one project file that means nothing to the engine. */
export const LAYOUT_PATH = ".worldbench/layout.json";
export const isLayoutPath = (path: string): boolean => path === LAYOUT_PATH;

/** Sorted by path. Files that did not change keep their identity, by which readers cache. */
export function withChanges(files: readonly ProjectFile[], changes: readonly FileChange[]): ProjectFile[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const { path, after } of changes) {
    if (after === null) byPath.delete(path);
    else byPath.set(path, { path, bytes: after });
  }
  return [...byPath.values()].sort((a, b) => byCodePoint(a.path, b.path));
}

/** A skill's folder under a new name. */
export interface FolderMove {
  from: string;
  to: string;
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Where a file is once the folders have moved, all at the same time. */
export function movedPath(path: string, moves: readonly FolderMove[]): string {
  const move = moves.find(({ from }) => path.startsWith(`${from}/`));
  return move ? move.to + path.slice(move.from.length) : path;
}
