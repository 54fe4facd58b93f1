import { type FileChange, type FolderMove, folderOf, isLayoutPath, type ProjectFile, sameBytes } from "../model";
import type { Rename } from "../world";
import type { Database, DraftRow, ProjectRow, SetAside } from "./database";
import { draftFolderOf, revisionOf, sha256 } from "./projects";

/** Says which version of the disk's file a draft is a change to. It conflicts with any other. */
export type Rebase = Pick<DraftRow, "path" | "base" | "group">;

export interface ProjectChange {
  changes: readonly FileChange[];
  renames?: readonly Rename[];
  /** Skills' folders that go where `changes` takes their files. */
  moves?: readonly FolderMove[];
  /** The change was read from the user's disk, so it leaves nothing to save. */
  isFromDisk?: boolean;
  /** For settling a conflict in one of the changed files, or for bringing it back. */
  rebase?: Rebase;
  setAside?: readonly (Pick<SetAside, "side"> & ProjectFile)[];
}

async function keepDrafts(database: Database, folder: string, change: ProjectChange): Promise<void> {
  const { changes, isFromDisk, rebase } = change;
  const stored = await database.drafts.bulkGet(changes.map(({ path }) => [folder, path]));
  const held = changes.map(({ path }, index) => (path === rebase?.path ? rebase : stored[index]));
  const joined = new Set(held.flatMap((draft) => (draft ? [draft.group] : [])));
  const [group] = joined.size > 0 ? joined : [crypto.randomUUID()];
  if (joined.size > 1) {
    const linked = database.drafts.where({ folder }).filter((draft) => joined.has(draft.group));
    await linked.modify({ group });
  }
  const drafts = changes.map(({ path, before, after }, index): DraftRow => {
    const draft = held[index];
    const movedTo = stored[index]?.movedTo;
    return {
      folder,
      path,
      group,
      ...(movedTo && { movedTo }),
      bytes: after,
      base: isFromDisk ? after : draft ? draft.base : before,
    };
  });
  const isSettled = ({ bytes, base }: DraftRow): boolean => sameBytes(bytes, base);
  await database.drafts.bulkDelete(drafts.filter(isSettled).map(({ path }) => [folder, path]));
  await database.drafts.bulkPut(drafts.filter((draft) => !isSettled(draft)));
  for (const move of change.moves ?? []) await keepMove(database, folder, move);
}

/** Notes a move on the draft of the SKILL.md that is on the disk, however often its skill is renamed before a save. */
async function keepMove(database: Database, folder: string, { from, to }: FolderMove): Promise<void> {
  const drafts = await database.drafts.where({ folder }).toArray();
  const skills = drafts.filter(({ path, base }) => base !== null && /\/skill\.md$/i.test(path));
  const moving = skills.find(({ path, movedTo }) => (movedTo ?? folderOf(path)) === from);
  for (const draft of skills.filter((each) => each === moving || each.movedTo === to)) {
    const { movedTo: _, ...staying } = draft;
    await database.drafts.put(draft === moving && to !== folderOf(draft.path) ? { ...draft, movedTo: to } : staying);
  }
}

/** Keeps what the project's row names, and the revisions that sessions were recorded under. */
async function dropUnused(database: Database, project: ProjectRow, discarded: readonly string[] = []): Promise<void> {
  const { id: projectId, revision, resources, setAside = [] } = project;
  const sessions = await database.sessions.where({ projectId }).toArray();
  const used = new Set([revision, resources?.revision, ...sessions.map((session) => session.revision)]);
  const revisions = await database.revisions.where({ projectId }).toArray();
  const contentsOf = (isUsed: boolean): string[] =>
    revisions.filter(({ hash }) => used.has(hash) === isUsed).flatMap(({ files }) => files.map(({ hash }) => hash));
  const kept = new Set([...contentsOf(true), ...setAside.map(({ hash }) => hash)]);
  await database.contents.bulkDelete(
    [...contentsOf(false), ...discarded].filter((hash) => !kept.has(hash)).map((hash) => [projectId, hash]),
  );
  await database.revisions.bulkDelete(
    revisions.filter(({ hash }) => !used.has(hash)).map(({ hash }) => [projectId, hash]),
  );
}

/** Notes on each session that has no namings yet that it is older than the project's next rename. */
async function dateSessions(database: Database, { id: projectId, renames }: ProjectRow): Promise<void> {
  await database.sessions
    .where({ projectId })
    .filter(({ namings }) => namings === undefined)
    .modify({ namings: [{ position: 0, count: renames.length, isUndated: true }] });
}

const isSameVersion = (a: SetAside, b: SetAside): boolean => a.path === b.path && a.hash === b.hash;

export function discardSetAside(database: Database, projectId: string, version: SetAside): Promise<void> {
  return database.transaction("rw", database.tables, async () => {
    const project = await database.projects.get(projectId);
    if (!project) return;
    const updated = { ...project, setAside: project.setAside?.filter((other) => !isSameVersion(other, version)) };
    await database.projects.put(updated);
    await dropUnused(database, updated, [version.hash]);
  });
}

/** Makes `files` the project's current revision, unless another tab has changed it since `project` was read. */
export async function changeProject(
  database: Database,
  project: ProjectRow,
  files: readonly ProjectFile[],
  change: ProjectChange,
): Promise<ProjectRow | undefined> {
  const [revision, contents] = await revisionOf(project.id, files);
  const written = new Set(change.changes.map(({ path }) => path));
  const losers = await Promise.all(
    (change.setAside ?? []).map(async (file) => ({ ...file, hash: await sha256(file.bytes), at: Date.now() })),
  );
  return database.transaction("rw", database.tables, async () => {
    const stored = await database.projects.get(project.id);
    if (stored?.revision !== project.revision) return undefined;
    const updated = { ...stored, revision: revision.hash, renames: [...stored.renames, ...(change.renames ?? [])] };
    for (const { bytes, ...loser } of losers) {
      updated.setAside = [...(updated.setAside ?? []).filter((other) => !isSameVersion(other, loser)), loser];
      await database.contents.put({ projectId: project.id, hash: loser.hash, bytes });
    }
    await database.contents.bulkPut(contents.filter((_, index) => written.has(revision.files[index]?.path ?? "")));
    await database.revisions.put(revision);
    await database.projects.put(updated);
    if (change.renames?.length) await dateSessions(database, stored);
    await keepDrafts(database, draftFolderOf(project), change);
    await dropUnused(database, updated);
    return updated;
  });
}

export const readDrafts = (database: Database, project: ProjectRow): Promise<DraftRow[]> =>
  database.drafts.where({ folder: draftFolderOf(project) }).sortBy("path");

/** Records that the disk went from `before` to `after`. A file that differs from it now is a draft, on the new base. */
export function markSaved(database: Database, project: ProjectRow, saved: readonly FileChange[]): Promise<void> {
  const folder = draftFolderOf(project);
  return database.transaction("rw", database.drafts, async () => {
    for (const { path, before, after } of saved) {
      const draft = (await database.drafts.get([folder, path])) ?? { folder, path, bytes: before };
      if (sameBytes(after, draft.bytes)) await database.drafts.delete([folder, path]);
      else await database.drafts.put({ ...draft, base: after, movedTo: undefined });
    }
  });
}

/** Whether two revisions differ in more than where the nodes are drawn. */
export async function differsInMeaning(database: Database, projectId: string, a: string, b: string): Promise<boolean> {
  if (a === b) return false;
  const revisions = await database.revisions.bulkGet([
    [projectId, a],
    [projectId, b],
  ]);
  const [first, second] = revisions.map((row) => JSON.stringify(row?.files.filter(({ path }) => !isLayoutPath(path))));
  return first !== second;
}
