import { LIMITS, type WorldEvent } from "../model";
import { chunksOf, eventsIn, mergeTail, toChunks } from "./chunks";
import type { Database, RecordingRow, SessionRow } from "./database";

export type NewSession = Pick<SessionRow, "projectId" | "name" | "revision">;

/** An import that has written nothing for this long belongs to a tab that was closed. */
const ABANDONED_AFTER_MS = 10 * 60_000;
const CHUNKS_PER_READ = 64;

function newRow(fields: NewSession & Partial<SessionRow>): SessionRow {
  return { length: 0, ...fields, id: crypto.randomUUID(), createdAt: Date.now(), updatedAt: Date.now() };
}

async function existing(database: Database, id: string): Promise<SessionRow> {
  const session = await database.sessions.get(id);
  if (!session) throw new Error("This session has been deleted, perhaps in another tab.");
  return session;
}

export function addSession(database: Database, fields: NewSession, events: readonly WorldEvent[]): Promise<SessionRow> {
  const session = newRow({ ...fields, length: events.length });
  return database.transaction("rw", database.sessions, database.chunks, async () => {
    await database.sessions.add(session);
    await database.chunks.bulkAdd(toChunks(session.id, 1, events));
    return session;
  });
}

/** Appends only if the log is still `position` events long; undefined means that another tab got there first.
 * `revision` is the project under which the events happened. */
export function appendEvents(
  database: Database,
  id: string,
  position: number,
  events: readonly WorldEvent[],
  revision?: string,
): Promise<SessionRow | undefined> {
  return database.transaction("rw", database.sessions, database.chunks, async () => {
    const session = await existing(database, id);
    if (session.length !== position) return undefined;
    const updated = {
      ...session,
      revision: revision ?? session.revision,
      length: position + events.length,
      updatedAt: Date.now(),
    };
    if (updated.length > LIMITS.sessionEvents) {
      throw new Error(`A session holds at most ${LIMITS.sessionEvents.toLocaleString("en")} events.`);
    }
    await database.chunks.bulkAdd(toChunks(id, position + 1, events));
    if (!session.isImporting) await mergeTail(database, id, position, updated.length);
    await database.sessions.put(updated);
    return updated;
  });
}

/** The events after `position`, a few chunks at a time so that the text of the whole log is never in memory. */
export function readEvents(database: Database, id: string, position = 0): Promise<WorldEvent[]> {
  return database.transaction("r", database.chunks, async () => {
    const events: WorldEvent[] = [];
    let nextSeq = (await chunksOf(database, id, 0, position + 1).last())?.firstSeq ?? 1;
    for (;;) {
      const chunks = await chunksOf(database, id, nextSeq).limit(CHUNKS_PER_READ).toArray();
      if (chunks.length === 0) return events;
      for (const chunk of chunks) {
        events.push(...eventsIn(chunk).slice(Math.max(0, position + 1 - chunk.firstSeq)));
        nextSeq = chunk.firstSeq + chunk.count;
      }
    }
  });
}

/** A new session with its own copy of `events`, of which the first `position` are the parent's. */
export function forkSession(
  database: Database,
  parent: SessionRow,
  position: number,
  events: readonly WorldEvent[],
): Promise<SessionRow> {
  return database.transaction("rw", database.sessions, database.chunks, async () => {
    const siblings = await database.sessions.where({ projectId: parent.projectId }).toArray();
    const stem = parent.name.replace(/ · branch \d+$/, "");
    const taken = new Set(siblings.map(({ name }) => name));
    let number = 1;
    while (taken.has(`${stem} · branch ${number}`)) number++;
    const fields = {
      ...parent,
      name: `${stem} · branch ${number}`,
      parent: { id: parent.id, name: parent.name, position },
    };
    return addSession(database, fields, events);
  });
}

export function removeSession(database: Database, id: string): Promise<void> {
  return database.transaction("rw", database.sessions, database.chunks, database.recordings, async () => {
    const recordingId = (await database.sessions.get(id))?.recordingId;
    await database.sessions.delete(id);
    await chunksOf(database, id).delete();
    if (recordingId !== undefined && (await database.sessions.where({ recordingId }).count()) === 0) {
      await database.recordings.delete(recordingId);
    }
  });
}

/** Writes batches as they come. The session appears whole or, if `batches` throws, not at all. */
export async function importSession(
  database: Database,
  fields: NewSession,
  recording: Pick<RecordingRow, "name" | "blob">,
  batches: AsyncIterable<readonly WorldEvent[]>,
): Promise<SessionRow> {
  let session = newRow({ ...fields, recordingId: crypto.randomUUID(), isImporting: true });
  await database.sessions.add(session);
  try {
    for await (const events of batches)
      session = (await appendEvents(database, session.id, session.length, events)) ?? session;
    const { isImporting: _, ...finished } = session;
    await database.transaction("rw", database.sessions, database.recordings, async () => {
      await database.recordings.add({ ...recording, id: finished.recordingId as string, projectId: fields.projectId });
      await database.sessions.put(finished);
    });
    return finished;
  } catch (error) {
    await removeSession(database, session.id);
    throw error;
  }
}

export async function removeAbandonedImports(database: Database): Promise<void> {
  const abandoned = await database.sessions
    .filter(({ isImporting, updatedAt }) => isImporting === true && Date.now() - updatedAt > ABANDONED_AFTER_MS)
    .primaryKeys();
  for (const id of abandoned) await removeSession(database, id);
}
