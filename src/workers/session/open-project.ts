import { isProjectPath, isTestPath, readProject } from "../../formats";
import { isLayoutPath, type Project, type ProjectFile, sameBytes, withChanges } from "../../model";
import * as store from "../../store";
import { loadStatechartsFor, renamesMadeBy } from "../../world";

/** A project at one revision. */
export interface OpenProject {
  row: store.ProjectRow;
  /** Differs from the row's when a session is shown as it was recorded. */
  revision: string;
  files: readonly ProjectFile[];
  project: Project;
  /** The built-in rules, while the open session is read under them. Edits still go to the project. */
  builtIn?: Pick<OpenProject, "files" | "project">;
}

/** Whether a file has a say in what a log means. */
export const holdsRules = (path: string): boolean => isProjectPath(path) && !isLayoutPath(path) && !isTestPath(path);

/** What a log is read under. The project's renames do not reach the built-in rules. */
export const rulesInForce = (source: OpenProject): OpenProject =>
  source.builtIn ? { ...source, ...source.builtIn, row: { ...source.row, renames: [] } } : source;

export async function loadProject(
  database: store.Database,
  projectId: string,
  recorded?: string,
): Promise<OpenProject> {
  const row = await store.projectRow(database, projectId);
  const revision = recorded ?? row.revision;
  const files = await store.readMigratedRevision(database, row.id, revision);
  const project = readProject(files);
  await loadStatechartsFor(project);
  return { row, revision, files, project };
}

/** Stores a change whole, or throws and stores nothing. */
export async function changedProject(
  database: store.Database,
  open: OpenProject,
  change: store.ProjectChange,
): Promise<OpenProject> {
  if (open.revision !== open.row.revision) {
    throw new Error(
      "This session is shown with the project as it was recorded. Switch to the current project to edit.",
    );
  }
  const held = new Map(open.files.map(({ path, bytes }) => [path, bytes]));
  const outdated = change.changes.find(({ path, before }) => !sameBytes(before, held.get(path) ?? null));
  if (outdated) throw new Error(`${outdated.path} has been changed elsewhere since then, so it was left as it is.`);
  const files = withChanges(open.files, change.changes);
  const isLayoutOnly = change.changes.every(({ path }) => isLayoutPath(path));
  const project = isLayoutOnly ? open.project : readProject(files);
  await loadStatechartsFor(project);
  const renames = renamesMadeBy(change.renames ?? [], open.row.renames, open.project, project);
  const row = await store.changeProject(database, open.row, files, { ...change, renames });
  if (!row) throw new Error("Another tab has just changed this project. Try again.");
  return { ...open, row, revision: row.revision, files, project };
}
