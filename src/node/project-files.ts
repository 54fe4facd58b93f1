import { closeSync, type Dirent, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { mayBeSessionPath } from "../formats/folder/folder-listing";
import { isProjectPath, isSkippedPath, roleOf } from "../formats/project/paths";
import { byCodePoint, type Diagnostic, inWords, LIMITS, type ProjectFile } from "../model";
import { InputError, systemCause } from "./input-error";

/** A project as it is on disk, and what could not be read of it. */
export interface FoundFiles {
  files: ProjectFile[];
  diagnostics: Diagnostic[];
}

/** One byte past the limit is enough for the reader to refuse a file. */
function readCapped(location: string): Uint8Array {
  if (statSync(location).size <= LIMITS.projectFileBytes) return readFileSync(location);
  const bytes = new Uint8Array(LIMITS.projectFileBytes + 1);
  const descriptor = openSync(location, "r");
  try {
    readSync(descriptor, bytes);
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

const DANGLING = "a symbolic link leads to nothing";

/** One finding for each cause. A folder or a note may well hold nothing of the project's, so those are no error. */
function unreadPaths(cause: string, paths: readonly string[]): Diagnostic {
  const source = paths.find((path) => isProjectPath(path) && /(skill|\.ctxfst)\.md$|\.(ya?ml|json)$/i.test(path));
  const file = source ?? paths[0] ?? "";
  const others = paths.filter((path) => path !== file);
  const message = `not read: ${cause}${others.length > 0 ? `. Nor, for the same reason, ${inWords(others)}` : ""}`;
  return { severity: source ? "error" : "warning", code: "unreadable", file, line: 1, message };
}

/** Follows links, since skills are often linked in, but reads each real file once and under its own path if it can. */
function readFolder(root: string): FoundFiles {
  const files: ProjectFile[] = [];
  const unread = new Map<string, string[]>();
  const seen = new Set([root]);
  const links: { path: string; location: string }[] = [];

  const attempt = (path: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code === "ENOENT" ? DANGLING : systemCause(error);
      if (!unread.get(cause)?.push(path)) unread.set(cause, [path]);
    }
  };
  const visit = (path: string, location: string, kind: Pick<Dirent, "isDirectory" | "isFile">): void => {
    // A lesson names its session and a test its log, so the name is needed, but not the bytes.
    const isSource = isProjectPath(path) && roleOf(path) !== "test-log";
    if (kind.isFile() && !isSource && mayBeSessionPath(path)) files.push({ path, bytes: new Uint8Array() });
    const isWanted = kind.isDirectory() || (kind.isFile() && isSource);
    if (!isWanted || seen.has(location)) return;
    seen.add(location);
    if (kind.isDirectory()) list(`${path}/`, location);
    else files.push({ path, bytes: readCapped(location) });
  };
  const list = (prefix: string, folder: string): void => {
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => byCodePoint(a.name, b.name));
    for (const entry of entries.filter(({ name }) => !isSkippedPath(name))) {
      const [path, location] = [prefix + entry.name, join(folder, entry.name)];
      if (entry.isSymbolicLink()) links.push({ path, location });
      else attempt(path, () => visit(path, location, entry));
    }
  };

  list("", root);
  for (const { path, location } of links) {
    attempt(path, () => {
      const target = realpathSync.native(location);
      const isAboveRoot = root.startsWith(join(target, sep));
      // A world file counts only at the top, so a link there is read even if its target was met further down.
      if (/^[^/]+\.(ya?ml|json)$/i.test(path)) seen.delete(target);
      if (!isAboveRoot) visit(path, target, statSync(target));
    });
  }
  return { files, diagnostics: [...unread].map(([cause, paths]) => unreadPaths(cause, paths)) };
}

export const notAProject = (location: string): InputError =>
  new InputError(
    `${location} is not a project: give a folder, or a world.yaml, world.json, SKILL.md, .ctxfst.md or entity-graph.json`,
  );

/** `location` is a folder, or one project file. */
export function readProjectFiles(location: string): FoundFiles {
  try {
    if (statSync(location).isDirectory()) return readFolder(realpathSync.native(location));
    const path = basename(location);
    if (isProjectPath(path)) return { files: [{ path, bytes: readCapped(location) }], diagnostics: [] };
  } catch (error) {
    throw new InputError(`cannot read the project ${location}: ${systemCause(error)}`);
  }
  throw notAProject(location);
}
