import { hidesCalls } from "../../formats";
import { bytesIn, type PageStore } from "../../session";
import * as store from "../../store";
import { holdsRules, type OpenProject } from "./open-project";
import type { SessionHost } from "./session-host";

/** The open project and its sessions, for a worker that reads them all. */
export interface LogListing extends Pick<OpenProject, "row" | "revision"> {
  /** The same for as long as the project means the same, whichever session is open. */
  rulesKey: string;
  /** Undefined if the asker has it already. */
  project: OpenProject["project"] | undefined;
  sessions: store.SessionRow[];
  openId: string;
  /** The recordings whose files held calls that could not be read. */
  partlyRead: Set<string>;
}

/** Hands stored logs to the recordings worker as they are, so that parsing them does not hold up the open session. */
export class LogHost {
  readonly #database: store.Database;
  readonly #sessions: SessionHost;

  constructor(database: store.Database, sessions: SessionHost) {
    this.#database = database;
    this.#sessions = sessions;
  }

  async list(knownRulesKey: string | undefined): Promise<LogListing> {
    const { source, row: open } = this.#sessions.opened;
    const { row, revision, project } = source;
    const [stored, sessions, recordings] = await Promise.all([
      this.#database.revisions.get([row.id, revision]),
      this.#database.sessions.where({ projectId: row.id }).toArray(),
      this.#database.recordings.where({ projectId: row.id }).toArray(),
    ]);
    const sources = stored?.files.filter(({ path }) => holdsRules(path)) ?? revision;
    const rulesKey = await store.sha256(new TextEncoder().encode(JSON.stringify([row.id, row.renames, sources])));
    return {
      row,
      revision,
      rulesKey,
      project: rulesKey === knownRulesKey ? undefined : project,
      sessions: sessions.filter(({ isUnfinished, length }) => !isUnfinished && length > 0),
      openId: open.id,
      partlyRead: new Set(recordings.filter(({ diagnostics }) => diagnostics.some(hidesCalls)).map(({ id }) => id)),
    };
  }

  #savedAnswers(sessionId: string, about: string): PageStore | undefined {
    const { cache } = this.#sessions.opened;
    return cache?.pagesOf(sessionId, () =>
      store.sha256(new TextEncoder().encode(JSON.stringify([cache.engine, sessionId, about]))),
    );
  }

  /** What was saved of a session. `about` names the question, and all else that its answer depends on. */
  async recall(sessionId: string, about: string): Promise<unknown> {
    return (await this.#savedAnswers(sessionId, about)?.read(["answer"]))?.[0]?.value;
  }

  async remember(sessionId: string, about: string, value: unknown): Promise<void> {
    await this.#savedAnswers(sessionId, about)?.write(new Map([["answer", { value, size: bytesIn(value) }]]));
  }

  /** Most sessions are one chunk, and one request for many is several times faster than one for each. */
  firstChunks(sessionIds: string[]): Promise<(store.ChunkRow | undefined)[]> {
    return this.#database.chunks.bulkGet(sessionIds.map((id) => [id, 1]));
  }

  /** A few chunks, from the one that holds `seq`. */
  chunksFrom(sessionId: string, seq: number, toSeq: number): Promise<store.ChunkRow[]> {
    return store.chunksFrom(this.#database, sessionId, seq, toSeq);
  }
}
