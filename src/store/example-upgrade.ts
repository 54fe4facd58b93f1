import type { ProjectFile } from "../model";
import type { Database, ProjectRow } from "./database";
import { readMigratedRevision } from "./guessed-encodings";
import { changeProject } from "./project-changes";

/** One file of an example, as an earlier version shipped it. */
export interface ShippedFile {
  example: string;
  path: string;
  /** SHA-256 of its bytes. */
  hash: string;
}

/** The stored examples in which that file is still as it was shipped. */
export async function projectsHolding(database: Database, { example, path, hash }: ShippedFile): Promise<ProjectRow[]> {
  const projects = await database.projects
    .filter(({ origin }) => origin.kind === "example" && origin.example === example)
    .toArray();
  const revisions = await database.revisions.bulkGet(projects.map(({ id, revision }) => [id, revision]));
  return projects.filter((_, index) =>
    revisions[index]?.files.some((file) => file.path === path && file.hash === hash),
  );
}

/** Makes a new revision, so sessions can still be shown as they were recorded. It leaves nothing to save. */
export async function replaceShipped(database: Database, shipped: ShippedFile, bytes: Uint8Array): Promise<void> {
  const { path } = shipped;
  for (const project of await projectsHolding(database, shipped)) {
    const stored = await readMigratedRevision(database, project.id, project.revision);
    const files = stored.map((file): ProjectFile => (file.path === path ? { path, bytes } : file));
    const before = stored.find((file) => file.path === path)?.bytes ?? null;
    await changeProject(database, project, files, { changes: [{ path, before, after: bytes }], isFromDisk: true });
  }
}
