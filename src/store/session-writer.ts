import type { WorldEvent } from "../model";
import { toChunks } from "./chunks";
import type { ChunkRow, Database, RecordingRow, SessionRow } from "./database";
import { addPieces, type FilePiece } from "./recordings";
import { type NewSession, newRow, removeSession } from "./sessions";

/** In UTF-16 units. Each transaction waits for the disk, so few large ones are faster. */
const SIZE_PER_WRITE = 4 * 1024 * 1024;

/** Fills new sessions one after another. One write goes on while the next is being gathered. */
export class SessionWriter {
  readonly sessions: SessionRow[] = [];
  readonly #database: Database;
  #recording: { row: RecordingRow; pieces: readonly FilePiece[] } | undefined;
  #chunks: ChunkRow[] = [];
  #size = 0;
  /** How many of the sessions will not change before the end. */
  #settled = 0;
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
    if (this.#size >= SIZE_PER_WRITE) await this.#flush();
  }

  keep(row: RecordingRow, pieces: readonly FilePiece[]): void {
    this.#recording = { row, pieces };
  }

  async #flush(): Promise<void> {
    await this.#writing;
    const { sessions, chunks } = this.#database;
    const rows = this.sessions
      .slice(this.#settled)
      .map((row) => ({ ...row, isUnfinished: true, updatedAt: Date.now() }));
    const gathered = this.#chunks.splice(0);
    [this.#size, this.#settled] = [0, this.sessions.length - 1];
    this.#writing = this.#database.transaction("rw", sessions, chunks, () =>
      Promise.all([sessions.bulkPut(rows), chunks.bulkAdd(gathered)]),
    );
    // The failure is thrown by whatever next waits for this write.
    this.#writing.catch(() => undefined);
  }

  async finish(signal: AbortSignal | undefined): Promise<void> {
    await this.#writing;
    const { sessions, chunks, recordings, pieces } = this.#database;
    await this.#database.transaction("rw", [sessions, chunks, recordings, pieces], async () => {
      await chunks.bulkAdd(this.#chunks);
      await sessions.bulkPut(this.sessions);
      if (!this.#recording) return;
      await recordings.add(this.#recording.row);
      await addPieces(this.#database, this.#recording.row.id, this.#recording.pieces);
    });
    signal?.throwIfAborted();
  }

  async discard(): Promise<void> {
    await Promise.allSettled([this.#writing]);
    await this.#database.transaction("rw", this.#database.tables, async () => {
      for (const { id } of this.sessions) await removeSession(this.#database, id);
    });
  }
}

/** The sessions appear together and whole or, if anything fails or `signal` is aborted, not at all. */
export async function writeSessions(
  database: Database,
  fill: (writer: SessionWriter) => Promise<void>,
  signal?: AbortSignal,
): Promise<SessionRow[]> {
  const writer = new SessionWriter(database);
  try {
    await fill(writer);
    await writer.finish(signal);
    return writer.sessions;
  } catch (error) {
    await writer.discard();
    throw error;
  }
}
