import type { Project, WorldEvent } from "../../model";
import type { ChunkRow, SessionRow } from "../../store";
import { loadShellFor, loadStatechartsFor } from "../../world";
import type { LogHost, LogListing } from "../session/log-host";
import { spelledFor } from "../session/session-names";
import { bySessionName, isImported } from "./imported";

/** The open project's stored logs, as they were at one moment. */
export interface ProjectLogs extends Pick<LogListing, "rulesKey" | "openId" | "partlyRead"> {
  project: Project;
  /** All that have events, by name. */
  sessions: SessionRow[];
  /** Those of them that came from elsewhere. */
  recordings: SessionRow[];
  /** A log's chunks after position `from`, under the project's current names and ready to be reduced. */
  read(session: SessionRow, from?: number): AsyncGenerator<readonly WorldEvent[]>;
  /**
   * What `work` gives for a whole log, which for a long one is kept over a reload. `about` names the question, and
   * whatever it depends on besides the log and the project. Undefined, for work that was given up, is not kept.
   */
  saved<T>(session: SessionRow, about: unknown, work: () => Promise<T | undefined>): Promise<T | undefined>;
}

/** Of JSON, in UTF-16 units. Logs past this are read from the store each time. */
const MOST_CACHED_SIZE = 64_000_000;
/** A shorter log is read in about the time that it takes to ask the cache. */
const LEAST_SAVED_EVENTS = 2000;
const SESSIONS_PER_REQUEST = 32;
/** Work stops this often, so that a newer question can withdraw it. */
const PAUSE_EVERY_MS = 30;

/** Reads logs from the session worker, and keeps them parsed, so that an edit of the rules costs only the reducing. */
export class LogReader {
  readonly #host: Pick<LogHost, keyof LogHost>;
  #known: { rulesKey: string; project: Project } | undefined;
  /** The start of each log. A log only grows, so this is never outdated. */
  readonly #cached = new Map<string, { chunks: WorldEvent[][]; length: number; size: number }>();
  #cachedSize = 0;
  #firstChunks = new Map<string, Promise<ChunkRow | undefined>>();
  #pausedAt = 0;

  constructor(host: Pick<LogHost, keyof LogHost>) {
    this.#host = host;
  }

  async open(): Promise<ProjectLogs> {
    const known = this.#known;
    const { row, revision, project: sent, ...listing } = await this.#host.list(known?.rulesKey);
    const project = sent ? (sent.asWritten ?? sent) : (known?.project as Project);
    this.#known = { rulesKey: listing.rulesKey, project };
    await loadStatechartsFor(project);
    const sessions = listing.sessions.sort(bySessionName);
    this.#forgetAllBut(new Set(sessions.map(({ id }) => id)));
    const reader = this;
    async function* read(session: SessionRow, from = 0): AsyncGenerator<readonly WorldEvent[]> {
      for await (const chunk of reader.#chunksOf(session, sessions, from)) {
        const start = Math.max(from, chunk.position);
        const events = chunk.events.slice(start - chunk.position, session.length - chunk.position);
        if (events.length === 0) continue;
        await loadShellFor(events);
        await reader.#pauseIfDue();
        yield spelledFor({ row, revision, project }, session, events, start);
      }
    }
    const saved: ProjectLogs["saved"] = async <T>(
      { id, length, namings }: SessionRow,
      about: unknown,
      work: () => Promise<T | undefined>,
    ) => {
      if (length < LEAST_SAVED_EVENTS) return work();
      // A built file is named by a hash of all the code that it loads, and this worker's entry loads all that answers.
      const name = JSON.stringify([
        globalThis.location?.href,
        listing.rulesKey,
        revision === row.revision,
        namings,
        about,
      ]);
      const held = (await this.#host.recall(id, name)) as { length: number; answer: T } | undefined;
      if (held?.length === length && held.answer) return held.answer;
      const answer = await work();
      if (answer !== undefined) await this.#host.remember(id, name, { length, answer });
      return answer;
    };
    return { ...listing, project, sessions, recordings: sessions.filter(isImported), read, saved };
  }

  #forgetAllBut(ids: ReadonlySet<string>): void {
    for (const [id, { size }] of this.#cached) {
      if (ids.has(id)) continue;
      this.#cached.delete(id);
      this.#cachedSize -= size;
    }
  }

  async #pauseIfDue(): Promise<void> {
    if (performance.now() - this.#pausedAt < PAUSE_EVERY_MS) return;
    await new Promise((resume) => setTimeout(resume));
    this.#pausedAt = performance.now();
  }

  /** Also asks for those of the sessions that come next. */
  #firstChunkOf(session: SessionRow, all: readonly SessionRow[]): Promise<ChunkRow | undefined> {
    if (!this.#firstChunks.has(session.id)) {
      const later = all.slice(all.indexOf(session) + 1).filter(({ id }) => !this.#cached.has(id));
      const ids = [session, ...later.slice(0, SESSIONS_PER_REQUEST - 1)].map(({ id }) => id);
      const chunks = this.#host.firstChunks(ids);
      // One that fails is asked for again by itself, and that failure is reported.
      const chunkAt = (index: number): Promise<ChunkRow | undefined> =>
        chunks.then(
          (found) => found[index],
          () => undefined,
        );
      this.#firstChunks = new Map(ids.map((id, index) => [id, chunkAt(index)]));
    }
    return this.#firstChunks.get(session.id) as Promise<ChunkRow | undefined>;
  }

  /** Each with the position before it. It ends early if the session has been deleted. */
  async *#chunksOf(
    session: SessionRow,
    all: readonly SessionRow[],
    from: number,
  ): AsyncGenerator<{ position: number; events: WorldEvent[] }> {
    let position = 0;
    for (const events of [...(this.#cached.get(session.id)?.chunks ?? [])]) {
      if (position + events.length > from) yield { position, events };
      position += events.length;
    }
    position = Math.max(position, from);
    while (position < session.length) {
      const first = position === 0 ? await this.#firstChunkOf(session, all) : undefined;
      const chunks = first ? [first] : await this.#host.chunksFrom(session.id, position + 1, session.length);
      const before = position;
      for (const { firstSeq, json } of chunks) {
        const events = (JSON.parse(json) as WorldEvent[]).slice(position + 1 - firstSeq);
        this.#keep(session.id, position, events, json.length);
        yield { position, events };
        position += events.length;
      }
      if (position === before) return;
    }
  }

  #keep(sessionId: string, position: number, events: WorldEvent[], size: number): void {
    const held = this.#cached.get(sessionId) ?? { chunks: [], length: 0, size: 0 };
    if (held.length !== position || this.#cachedSize + size > MOST_CACHED_SIZE) return;
    held.chunks.push(events);
    held.length += events.length;
    held.size += size;
    this.#cachedSize += size;
    this.#cached.set(sessionId, held);
  }
}
