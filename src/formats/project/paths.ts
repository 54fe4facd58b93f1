export type FileRole =
  "world" | "graph" | "skill" | "document" | "markdown" | "scenario" | "lesson" | "layout" | "encodings";

const ROLES: readonly [FileRole, RegExp][] = [
  ["world", /(^|\/)world\.(ya?ml|json)$/i],
  ["graph", /(^|\/)entity-graph\.json$/i],
  ["skill", /(^|\/)skill\.md$/i],
  ["document", /\.ctxfst\.md$/i],
  ["markdown", /\.(md|markdown)$/i],
  ["scenario", /\.scenario\.ya?ml$/i],
  ["lesson", /(^|\/)lesson\.ya?ml$/i],
  ["layout", /^\.worldbench\/layout\.json$/],
  ["encodings", /^\.worldbench\/encodings\.json$/],
];

const SKIPPED_FOLDERS = new Set(["node_modules", ".git", "__MACOSX"]);

export const isSkippedFolder = (name: string): boolean => SKIPPED_FOLDERS.has(name);

/** Also true of the `._` files in which macOS keeps another file's attributes. */
export const isSkippedPath = (path: string): boolean =>
  path.split("/").some((name) => isSkippedFolder(name) || name.startsWith("._"));

export const roleOf = (path: string): FileRole | undefined =>
  isSkippedPath(path) ? undefined : ROLES.find(([, pattern]) => pattern.test(path))?.[0];

/** Whether a file is worth reading. Any Markdown is, since it may have a CtxFST header. */
export const isProjectPath = (path: string): boolean => roleOf(path) !== undefined;

export const scenarioNameOf = (path: string): string =>
  path.replace(/^scenarios\//, "").replace(/\.scenario\.ya?ml$/i, "");
