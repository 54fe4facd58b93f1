import { byCodePoint, type ProjectFile } from "../model";
import type { ContentRow, Database, ProjectRow, RevisionRow } from "./database";
import { removeSession } from "./sessions";

export const draftFolderOf = ({ id, origin }: ProjectRow): string => (origin.kind === "folder" ? origin.path : id);

export async function sha256(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>);
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An edit replaces a file's object, so only changed files are hashed again. */
const hashes = new WeakMap<ProjectFile, string>();

async function hashOf(file: ProjectFile): Promise<string> {
  const hash = hashes.get(file) ?? (await sha256(file.bytes));
  hashes.set(file, hash);
  return hash;
}

export async function revisionOf(
  projectId: string,
  files: readonly ProjectFile[],
): Promise<[RevisionRow, ContentRow[]]> {
  const sorted = files.toSorted((a, b) => byCodePoint(a.path, b.path));
  const hashed = await Promise.all(sorted.map(async (file) => ({ ...file, hash: await hashOf(file) })));
  const listing = hashed.map(({ path, hash }) => ({ path, hash }));
  return [
    {
      projectId,
      hash: await sha256(new TextEncoder().encode(JSON.stringify(listing))),
      files: listing,
      namesEncodings: true,
    },
    // IndexedDB stores the whole buffer behind a view, so a partial view is copied.
    hashed.map(({ hash, bytes }) => ({
      projectId,
      hash,
      bytes: bytes.length < bytes.buffer.byteLength ? bytes.slice() : bytes,
    })),
  ];
}

export async function addProject(
  database: Database,
  fields: Pick<ProjectRow, "name" | "origin">,
  files: readonly ProjectFile[],
): Promise<ProjectRow> {
  const id = crypto.randomUUID();
  const [revision, contents] = await revisionOf(id, files);
  const project = { ...fields, id, revision: revision.hash, renames: [], createdAt: Date.now() };
  await database.transaction("rw", database.projects, database.revisions, database.contents, async () => {
    await database.contents.bulkPut(contents);
    await database.revisions.put(revision);
    await database.projects.add(project);
  });
  return project;
}

/** Keeps the scripts and data of a copy's skills, apart from its files, so that only its zip holds them. */
export async function keepResources(
  database: Database,
  projectId: string,
  files: readonly ProjectFile[],
  leftOut: NonNullable<ProjectRow["resources"]>["leftOut"],
): Promise<void> {
  const [revision, contents] = await revisionOf(projectId, files);
  await database.transaction("rw", database.projects, database.revisions, database.contents, async () => {
    await database.contents.bulkPut(contents);
    await database.revisions.put(revision);
    await database.projects.update(projectId, { resources: { revision: revision.hash, leftOut } });
  });
}

export function readRevision(database: Database, projectId: string, hash: string): Promise<ProjectFile[]> {
  return database.transaction("r", database.revisions, database.contents, async () => {
    const listing = (await database.revisions.get([projectId, hash]))?.files ?? [];
    const contents = await database.contents.bulkGet(listing.map((file) => [projectId, file.hash]));
    return listing.map(({ path, hash }, index) => {
      const content = contents[index];
      if (!content) throw new Error(`The stored copy of ${path} is missing.`);
      const file = { path, bytes: content.bytes };
      hashes.set(file, hash);
      return file;
    });
  });
}

export function removeProject(database: Database, projectId: string): Promise<void> {
  return database.transaction("rw", database.tables, async () => {
    for (const id of await database.sessions.where({ projectId }).primaryKeys()) await removeSession(database, id);
    await database.revisions.where({ projectId }).delete();
    await database.contents.where({ projectId }).delete();
    const project = await database.projects.get(projectId);
    if (project) await database.drafts.where({ folder: draftFolderOf(project) }).delete();
    await database.projects.delete(projectId);
  });
}
