import type { WorldEvent } from "../model";
import type { EventLog } from "../session";
import { readEvents } from "./chunks";
import type { Database, SessionRow } from "./database";
import type { SessionWriter } from "./session-writer";
import { appendEvents } from "./sessions";

/** A session's events in IndexedDB. */
export class StoredLog implements EventLog {
  readonly #database: Database;
  /** As it was last read or written. */
  row: SessionRow;
  /** The project that new events happen under and, if that is the current one, the length of its history of names. */
  under: { revision: string; renameCount: number | undefined } | undefined;
  /** Set while the session is still hidden, and is being filled through this writer. */
  writer: SessionWriter | undefined;

  constructor(database: Database, row: SessionRow) {
    this.#database = database;
    this.row = row;
  }

  read(from: number, to?: number): AsyncIterable<WorldEvent[]> {
    return readEvents(this.#database, this.row.id, from, to);
  }

  async append(position: number, events: readonly WorldEvent[]): Promise<boolean> {
    if (this.writer) {
      await this.writer.add(events);
      return true;
    }
    const under = events.some(({ type }) => type !== "tick") ? this.under : undefined;
    const row = await appendEvents(this.#database, this.row.id, position, events, under?.revision, under?.renameCount);
    if (row) this.row = row;
    return row !== undefined;
  }
}
