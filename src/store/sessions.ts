import { figure, isCallOrMessage, LIMITS, type WorldEvent } from "../model";
import { chunksOf, mergeTail, toChunks } from "./chunks";
import type { Database, ProjectRow, SessionRow } from "./database";

export type NewSession = Pick<SessionRow, "projectId" | "name" | "revision"> &
  Partial<Pick<SessionRow, "parent" | "recordingId" | "isShared" | "isUntimed">>;

/** An unfinished session to which nothing has been written for this long belongs to a tab that was closed. */
const ABANDONED_AFTER_MS = 10 * 60_000;

export function newRow(fields: NewSession & Partial<SessionRow>): SessionRow {
  return { length: 0, ...fields, id: crypto.randomUUID(), createdAt: Date.now(), updatedAt: Date.now() };
}

export async function projectRow(database: Database, projectId: string): Promise<ProjectRow> {
  const row = await database.projects.get(projectId);
  if (!row) throw new Error("This project has been deleted, perhaps in another tab.");
  return row;
}

export async function readSession(database: Database, id: string): Promise<SessionRow> {
  const session = await database.sessions.get(id);
  if (!session) throw new Error("This session has been deleted, perhaps in another tab.");
  return session;
}

/** Another tab may have deleted the project, or edited it and dropped this revision. Call it inside a transaction. */
export async function heldRevision(database: Database, projectId: string, revision: string): Promise<string> {
  if ((await database.revisions.where("[projectId+hash]").equals([projectId, revision]).count()) > 0) return revision;
  return (await projectRow(database, projectId)).revision;
}

/** Dates the events that are about to be appended, unless those before them have the same date. */
function namingsFor({ namings, length }: SessionRow, count: number | undefined): Pick<SessionRow, "namings"> {
  const last = namings?.at(-1);
  if (!count || (last?.count === count && !last.isUndated)) return {};
  return { namings: [...(namings ?? [{ position: 0, count, isUndated: true }]), { position: length, count }] };
}

/** Appends only if the log is still `position` events long; undefined means that another tab got there first.
 * `revision` is the project under which the events happened, and `renameCount` the length of its history of names. */
export function appendEvents(
  database: Database,
  id: string,
  position: number,
  events: readonly WorldEvent[],
  revision?: string,
  renameCount?: number,
): Promise<SessionRow | undefined> {
  const { sessions, chunks, projects, revisions } = database;
  return database.transaction("rw", [sessions, chunks, projects, revisions], async () => {
    const session = await readSession(database, id);
    if (session.length !== position) return undefined;
    const isSameRevision = revision === undefined || revision === session.revision;
    const updated = {
      ...session,
      ...namingsFor(session, renameCount),
      revision: isSameRevision ? session.revision : await heldRevision(database, session.projectId, revision),
      ...(events.some(isCallOrMessage) && { hasConversation: true }),
      length: position + events.length,
      updatedAt: Date.now(),
    };
    if (updated.length > LIMITS.sessionEvents) {
      throw new Error(`A session holds at most ${figure(LIMITS.sessionEvents)} events.`);
    }
    await database.chunks.bulkAdd(toChunks(id, position + 1, events));
    await mergeTail(database, id, position, updated.length);
    await database.sessions.put(updated);
    return updated;
  });
}

/** How long after its opening tick a session that was started in the page can have been stored. */
const STORED_WITHIN_MS = 60_000;

/** Whether a session came from elsewhere, by import or in a share, and so must stay as it came. A fork is the user's own. */
export function isRecording(session: SessionRow, firstEvent: WorldEvent | undefined): boolean {
  if (session.parent) return false;
  if (session.recordingId !== undefined) return true;
  if (session.isShared !== undefined) return session.isShared;
  // What the page starts is a run, or opens with a tick of that moment.
  if (firstEvent === undefined || firstEvent.type === "scenario") return false;
  return firstEvent.type !== "tick" || Math.abs(session.createdAt - firstEvent.at) > STORED_WITHIN_MS;
}

export function removeSession(database: Database, id: string): Promise<void> {
  const { sessions, chunks, recordings, pieces } = database;
  return database.transaction("rw", [sessions, chunks, recordings, pieces], async () => {
    const recordingId = (await sessions.get(id))?.recordingId;
    await sessions.delete(id);
    await chunksOf(database, id).delete();
    if (recordingId !== undefined && (await sessions.where({ recordingId }).count()) === 0) {
      await recordings.delete(recordingId);
      await pieces.where({ recordingId }).delete();
    }
  });
}

export function removeAbandonedSessions(database: Database): Promise<void> {
  return database.transaction("rw", database.tables, async () => {
    const unfinished = await database.sessions.filter(({ isUnfinished }) => isUnfinished === true).toArray();
    const isFresh = ({ updatedAt }: SessionRow): boolean => Date.now() - updatedAt <= ABANDONED_AFTER_MS;
    // The early episodes of a long import wait for the last.
    if (unfinished.some(isFresh)) return;
    for (const { id } of unfinished) await removeSession(database, id);
  });
}
