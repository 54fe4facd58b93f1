import type { Diagnostic } from "../../model";

export type FileRole =
  | "world"
  | "graph"
  | "skill"
  | "document"
  | "markdown"
  | "scenario"
  | "lesson"
  | "test"
  | "test-log"
  | "layout"
  | "encodings";

const ROLES: readonly [FileRole, RegExp][] = [
  ["world", /(^|\/)world\.(ya?ml|json)$/i],
  ["graph", /(^|\/)entity-graph\.json$/i],
  ["skill", /(^|\/)skill\.md$/i],
  ["document", /\.ctxfst\.md$/i],
  ["markdown", /\.(md|markdown)$/i],
  ["scenario", /\.scenario\.ya?ml$/i],
  ["lesson", /(^|\/)lesson\.ya?ml$/i],
  ["test", /\.findings\.ya?ml$/i],
  ["test-log", /\.findings\.jsonl$/i],
  ["layout", /^\.worldbench\/layout\.json$/],
  ["encodings", /^\.worldbench\/encodings\.json$/],
];

const SKIPPED_PATH = /(^|\/)((node_modules|\.git|__MACOSX)(\/|$)|\._)/;

/** Also true of the `._` files in which macOS keeps another file's attributes. */
export const isSkippedPath = (path: string): boolean => SKIPPED_PATH.test(path);

export const roleOf = (path: string): FileRole | undefined =>
  isSkippedPath(path) ? undefined : ROLES.find(([, pattern]) => pattern.test(path))?.[0];

/** Whether a file is worth reading. Any Markdown is, since it may have a CtxFST header. */
export const isProjectPath = (path: string): boolean => roleOf(path) !== undefined;

export const scenarioNameOf = (path: string): string =>
  path.replace(/^scenarios\//, "").replace(/\.scenario\.ya?ml$/i, "");

/** Either file of a recording that was kept as a test. Neither says anything about the project. */
export const isTestPath = (path: string): boolean => roleOf(path)?.startsWith("test") === true;

export const testPathFor = (name: string): string => `tests/${name}.findings.yaml`;
export const testNameOf = (path: string): string => path.replace(/^tests\//, "").replace(/\.findings\.ya?ml$/i, "");
export const testLogPathOf = (path: string): string => path.replace(/\.ya?ml$/i, ".jsonl");

/** Whether it is an error that may have cost a rule, so that a recording would pass unchecked. */
export const isRuleError = ({ severity, file }: Diagnostic): boolean =>
  severity === "error" && !["scenario", "lesson"].includes(roleOf(file) ?? "");
