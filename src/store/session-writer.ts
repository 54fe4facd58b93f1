import { isCallOrMessage, type WorldEvent } from "../model";
import { toChunks } from "./chunks";
import type { ChunkRow, Database, RecordingRow, SessionRow } from "./database";
import { addPieces, type FilePiece } from "./recordings";
import { heldRevision, type NewSession, newRow, removeSession } from "./sessions";

/** In UTF-16 units. Each transaction waits for the disk, so few large ones are faster. */
const SIZE_PER_WRITE = 4 * 1024 * 1024;
const EVENTS_PER_REPORT = 10_000;

/** Fills new sessions one after another. One write goes on while the next is being gathered. */
export class SessionWriter {
  readonly sessions: SessionRow[] = [];
  readonly #database: Database;
  readonly #recordings: { row: RecordingRow; pieces: readonly FilePiece[] }[] = [];
  #chunks: ChunkRow[] = [];
  #size = 0;
  /** The sessions that have been written so far, hidden. Only the last may still grow. */
  #staged: string[] = [];
  #alongside: (() => Promise<void>) | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
  }

  /** The row may be changed until the writing ends. */
  begin(fields: NewSession): SessionRow {
    const session = newRow(fields);
    // Sessions are listed by this time.
    session.createdAt = Math.max(session.createdAt, (this.sessions.at(-1)?.createdAt ?? 0) + 1);
    this.sessions.push(session);
    return session;
  }

  async add(events: readonly WorldEvent[]): Promise<void> {
    const session = this.sessions.at(-1) as SessionRow;
    for (const chunk of toChunks(session.id, session.length + 1, events)) {
      this.#chunks.push(chunk);
      this.#size += chunk.json.length;
    }
    session.length += events.length;
    session.hasConversation ||= events.some(isCallOrMessage);
    if (this.#size >= SIZE_PER_WRITE) await this.#flush();
  }

  keep(row: RecordingRow, pieces: readonly FilePiece[]): void {
    this.#recordings.push({ row, pieces });
  }

  /** More to write in the transaction that shows the sessions. */
  alongside(write: () => Promise<void>): void {
    this.#alongside = write;
  }

  /** Writes what has been gathered, so that the sessions can be read while they are still hidden. */
  async stage(): Promise<void> {
    await this.#flush();
    await this.#writing;
  }

  async #flush(): Promise<void> {
    await this.#writing;
    const { sessions, chunks } = this.#database;
    const growing = this.#staged.slice(-1);
    const rows = this.sessions
      .slice(this.#staged.length - growing.length)
      .map((row) => ({ ...row, isUnfinished: true, updatedAt: Date.now() }));
    const gathered = this.#chunks.splice(0);
    [this.#size, this.#staged] = [0, this.sessions.map(({ id }) => id)];
    this.#writing = this.#database.transaction("rw", sessions, chunks, async () => {
      await this.#requireStaged(growing);
      await Promise.all([sessions.bulkPut(rows), chunks.bulkAdd(gathered)]);
    });
    // The failure is thrown by whatever next waits for this write.
    this.#writing.catch(() => undefined);
  }

  /** Another tab removes what looks abandoned, and what belongs to a project that it deletes. */
  async #requireStaged(ids: readonly string[]): Promise<void> {
    if ((await this.#database.sessions.bulkGet([...ids])).includes(undefined))
      throw new Error("Another tab removed what had been written so far, so nothing was kept. Try again.");
  }

  async finish(): Promise<void> {
    await this.#writing;
    const database = this.#database;
    await database.transaction("rw", database.tables, async () => {
      await this.#requireStaged(this.#staged);
      await this.#alongside?.();
      const held = new Map<string, string>();
      for (const session of this.sessions) {
        const key = `${session.projectId} ${session.revision}`;
        session.revision = held.get(key) ?? (await heldRevision(database, session.projectId, session.revision));
        held.set(key, session.revision);
      }
      await database.chunks.bulkAdd(this.#chunks);
      await database.sessions.bulkPut(this.sessions);
      await database.recordings.bulkAdd(this.#recordings.map(({ row }) => row));
      await Promise.all(this.#recordings.map(({ row, pieces }) => addPieces(database, row.id, pieces)));
    });
  }

  async discard(): Promise<void> {
    await Promise.allSettled([this.#writing]);
    await this.#database.transaction("rw", this.#database.tables, async () => {
      for (const { id } of this.sessions) await removeSession(this.#database, id);
    });
  }
}

/** The sessions appear together and whole or, if anything fails, not at all. `confirm` takes them back by throwing. */
export async function writeSessions(
  database: Database,
  fill: (writer: SessionWriter) => Promise<void>,
  confirm?: () => unknown,
  beforeDiscarding?: () => unknown,
): Promise<SessionRow[]> {
  const writer = new SessionWriter(database);
  try {
    await fill(writer);
    await confirm?.();
    await writer.finish();
    // The last transaction also stores the imported file, so it can be long.
    await confirm?.();
    return writer.sessions;
  } catch (error) {
    await Promise.allSettled([beforeDiscarding?.()]);
    await writer.discard();
    throw error;
  }
}

/** `onProgress` stops the work by throwing. */
export async function addSession(
  database: Database,
  fields: NewSession,
  events: readonly WorldEvent[],
  onProgress?: (fraction: number) => unknown,
): Promise<SessionRow> {
  const [session] = await writeSessions(database, async (writer) => {
    writer.begin(fields);
    for (let from = 0; from < events.length; from += EVENTS_PER_REPORT) {
      await onProgress?.(from / events.length);
      await writer.add(events.slice(from, from + EVENTS_PER_REPORT));
    }
  });
  return session as SessionRow;
}
