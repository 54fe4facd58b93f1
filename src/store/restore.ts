import type { Diagnostic, WorldEvent } from "../model";
import { damaged, type Entry, type ProjectEntry, readEntries } from "./backup-file";
import type { ContentRow, Database, DraftRow, PieceRow, ProjectOrigin, ProjectRow, SessionRow } from "./database";
import { type Library, readLibrary } from "./library";
import { draftFolderOf, sha256 } from "./projects";
import { type SessionWriter, writeSessions } from "./session-writer";

export interface Restored {
  projects: ProjectRow[];
  sessions: SessionRow[];
  /** How many projects were left out because this browser has them already. */
  alreadyHere: number;
  /** The new id of each project and session, by its id in the backup. */
  ids: Map<string, string>;
  lessons: unknown;
}

function isAlreadyHere(entry: ProjectEntry, { projects, sessions }: Library): boolean {
  const stamp = ({ createdAt, updatedAt, length }: Omit<SessionRow, "projectId">): string =>
    [createdAt, updatedAt, length].join();
  return projects.some(({ id, createdAt, revision }) => {
    if (createdAt !== entry.createdAt || revision !== entry.revision) return false;
    const held = new Set(sessions.filter(({ projectId }) => projectId === id).map(stamp));
    return entry.sessions.every((session) => held.has(stamp(session)));
  });
}

const sourceOf = (origin: ProjectOrigin): string | undefined => {
  if (origin.kind === "folder") return `folder ${origin.path}`;
  if (origin.kind === "example") return `example ${origin.example}`;
  return origin.kind === "lesson" ? `lesson ${origin.lesson}` : undefined;
};

/** A folder, an example and a lesson each have one project, and the one that is here stays it. */
function originBeside(others: readonly ProjectRow[], origin: ProjectOrigin): ProjectOrigin {
  const source = sourceOf(origin);
  return source !== undefined && others.some((other) => sourceOf(other.origin) === source) ? { kind: "copy" } : origin;
}

/** One project on its way in, under new ids. Its events go to the writer; the rest waits for the last transaction. */
class Arrival {
  readonly row: ProjectRow;
  readonly #entry: ProjectEntry;
  readonly #writer: SessionWriter;
  readonly #recordingIds: Map<string, string>;
  readonly #awaited: Map<string, ProjectEntry["sessions"][number]>;
  readonly sessions = new Map<string, SessionRow>();
  readonly #contents = new Map<string, ContentRow>();
  readonly #drafts: Omit<DraftRow, "folder">[] = [];
  readonly #pieces: (Omit<PieceRow, "blob"> & { name?: string; parts: Blob[] })[] = [];

  constructor(entry: ProjectEntry, writer: SessionWriter) {
    const { name, origin, revision, renames, createdAt, setAside, resources } = entry;
    this.row = {
      id: crypto.randomUUID(),
      name,
      origin,
      revision,
      renames,
      createdAt,
      ...(setAside && { setAside }),
      ...(resources && { resources }),
    };
    this.#entry = entry;
    this.#writer = writer;
    this.#recordingIds = new Map(entry.recordings.map(({ id }) => [id, crypto.randomUUID()]));
    this.#awaited = new Map(entry.sessions.map((session) => [session.id, session]));
  }

  async take(part: Entry): Promise<void> {
    const projectId = this.row.id;
    if (part.is === "content") {
      const hash = await sha256(part.bytes);
      this.#contents.set(hash, { projectId, hash, bytes: part.bytes });
    } else if (part.is === "draft") {
      const { is: _, ...draft } = part;
      this.#drafts.push(draft);
    } else if (part.is === "session") {
      const listed = this.#awaited.get(part.id);
      if (!listed || this.sessions.has(part.id)) throw damaged("it holds a log of no session");
      this.sessions.set(part.id, this.#writer.begin({ projectId, name: listed.name, revision: listed.revision }));
    } else if (part.is === "events") {
      if (this.sessions.size === 0) throw damaged("it holds events of no session");
      await this.#writer.add(part.events as WorldEvent[]);
    } else if (part.is === "piece") {
      const recordingId = this.#recordingIds.get(part.recordingId);
      if (recordingId === undefined) throw damaged("it holds a file of no recording");
      this.#pieces.push({ recordingId, file: part.file, offset: part.offset, name: part.name, parts: [] });
    } else if (part.is === "bytes") this.#pieces.at(-1)?.parts.push(new Blob([part.bytes]));
  }

  /** Checks that all of it came, and gives the sessions their own fields back. */
  complete(): void {
    const { name, revision, revisions } = this.#entry;
    const lost = revisions.flatMap(({ files }) => files).find(({ hash }) => !this.#contents.has(hash));
    if (lost || !revisions.some(({ hash }) => hash === revision))
      throw damaged(`“${name}” lacks ${lost?.path ?? "its files"}`);
    for (const { id, parent, recordingId, ...fields } of this.#awaited.values()) {
      const row = this.sessions.get(id);
      if (row?.length !== fields.length) throw damaged(`“${fields.name}” lacks events`);
      Object.assign(row, fields);
      if (parent) row.parent = { ...parent, id: this.sessions.get(parent.id)?.id ?? parent.id };
      if (recordingId !== undefined) row.recordingId = this.#recordingIds.get(recordingId);
    }
  }

  /** Call it inside a transaction. */
  async store(database: Database): Promise<void> {
    const [{ row }, projectId] = [this, this.row.id];
    const others = await database.projects.toArray();
    const { name } = row;
    const isTaken = (): boolean => others.some((other) => other.name === row.name);
    for (let number = 1; isTaken(); number++) row.name = `${name} (restored${number > 1 ? ` ${number}` : ""})`;
    row.origin = originBeside(others, row.origin);
    await database.projects.add(row);
    await database.revisions.bulkAdd(this.#entry.revisions.map((revision) => ({ ...revision, projectId })));
    await database.contents.bulkAdd([...this.#contents.values()]);
    await database.drafts.bulkAdd(this.#drafts.map((draft) => ({ ...draft, folder: draftFolderOf(row) })));
    await database.recordings.bulkAdd(
      this.#entry.recordings.map(({ id, paths, encoding, episodeCount, diagnostics }) => ({
        id: this.#recordingIds.get(id) as string,
        projectId,
        paths,
        ...(encoding && { encoding }),
        ...(episodeCount && { episodeCount }),
        diagnostics: diagnostics as unknown as Diagnostic[],
      })),
    );
    await database.pieces.bulkAdd(
      this.#pieces.map(({ name, parts, ...place }) => ({
        ...place,
        blob: name === undefined ? new Blob(parts) : new File(parts, name),
      })),
    );
  }
}

/** Adds a backup's projects beside those that are here: all of them or, if anything throws, none. */
export async function restoreBackup(
  database: Database,
  file: Blob,
  onProgress: (fraction: number) => unknown,
): Promise<Restored> {
  const here = await readLibrary(database);
  const arrivals = new Map<string, Arrival>();
  let [alreadyHere, bytesRead] = [0, 0];
  let lessons: unknown;
  const sessions = await writeSessions(database, async (writer) => {
    let arrival: Arrival | undefined;
    for await (const entry of readEntries(file, (bytes) => (bytesRead += bytes))) {
      if (entry.is === "lessons") lessons = entry.progress;
      else if (entry.is !== "project") await arrival?.take(entry);
      else if (arrivals.has(entry.id)) throw damaged(`it holds “${entry.name}” twice`);
      else {
        arrival = isAlreadyHere(entry, here) ? undefined : new Arrival(entry, writer);
        if (arrival) arrivals.set(entry.id, arrival);
        else alreadyHere++;
      }
      await onProgress(bytesRead / file.size);
    }
    for (const each of arrivals.values()) each.complete();
    writer.alongside(async () => {
      for (const each of arrivals.values()) await each.store(database);
    });
  });
  const ids = new Map<string, string>();
  for (const [id, { row, sessions }] of arrivals) {
    ids.set(id, row.id);
    for (const [sessionId, session] of sessions) ids.set(sessionId, session.id);
  }
  return { projects: [...arrivals.values()].map(({ row }) => row), sessions, alreadyHere, ids, lessons };
}
