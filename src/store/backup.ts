import { type Entry, toBase64, writeEntries } from "./backup-file";
import { readEvents } from "./chunks";
import type { ContentRow, Database, DraftRow, PieceRow, ProjectRow, SessionRow } from "./database";
import { readDrafts } from "./project-changes";

const BYTES_PER_LINE = 768 * 1024;

type Line = { is: Entry["is"] } & Record<string, unknown>;

interface Snapshot {
  entry: Line;
  contents: ContentRow[];
  drafts: DraftRow[];
  sessions: SessionRow[];
  pieces: PieceRow[];
}

/** A project at one moment. Logs only grow, so their lengths are enough to read them later. */
function snapshotOf(database: Database, projectId: string): Promise<Snapshot | undefined> {
  return database.transaction("r", database.tables, async () => {
    const project = await database.projects.get(projectId);
    if (!project) return undefined;
    const all = await database.sessions.where({ projectId }).sortBy("createdAt");
    const sessions = all.filter(({ isUnfinished }) => !isUnfinished);
    const recordings = await database.recordings.where({ projectId }).toArray();
    const owned = <Row extends { projectId: string }>(rows: Row[]): object[] =>
      rows.map(({ projectId: _, ...row }) => row);
    return {
      entry: {
        is: "project",
        ...project,
        origin: portableOrigin(project),
        revisions: owned(await database.revisions.where({ projectId }).toArray()),
        sessions: owned(sessions),
        recordings: owned(recordings),
      },
      contents: await database.contents.where({ projectId }).toArray(),
      drafts: await readDrafts(database, project),
      sessions,
      pieces: await database.pieces
        .where("recordingId")
        .anyOf(recordings.map(({ id }) => id))
        .toArray(),
    };
  });
}

/** Access to a picked folder stays in the browser that was given it. */
const portableOrigin = ({ origin }: ProjectRow): ProjectRow["origin"] =>
  origin.kind === "folder" && origin.handle ? { kind: "copy" } : origin;

async function* linesOf(database: Database, snapshot: Snapshot): AsyncGenerator<[line: Line, share: number]> {
  const { entry, contents, drafts, sessions, pieces } = snapshot;
  yield [entry, 0];
  for (const { bytes } of contents) yield [{ is: "content", bytes: toBase64(bytes) }, 0];
  for (const { path, group, movedTo, bytes, base } of drafts)
    yield [{ is: "draft", path, group, movedTo, bytes: bytes && toBase64(bytes), base: base && toBase64(base) }, 0];
  const eventCount = sessions.reduce((sum, { length }) => sum + length, 0);
  const byteCount = pieces.reduce((sum, { blob }) => sum + blob.size, 0);
  const logShare = byteCount > 0 ? 0.5 : 1;
  for (const { id, name, length } of sessions) {
    yield [{ is: "session", id }, 0];
    let written = 0;
    for await (const events of readEvents(database, id, 0, length)) {
      written += events.length;
      yield [{ is: "events", events }, (logShare * events.length) / eventCount];
    }
    if (written < length) throw new Error(`“${name}” was deleted while it was being backed up. Try again.`);
  }
  for (const { blob, ...place } of pieces) {
    yield [{ is: "piece", ...place, name: blob instanceof File ? blob.name : undefined }, 0];
    for (let start = 0; start < blob.size; start += BYTES_PER_LINE) {
      const bytes = new Uint8Array(await blob.slice(start, start + BYTES_PER_LINE).arrayBuffer());
      yield [{ is: "bytes", bytes: toBase64(bytes) }, ((1 - logShare) * bytes.length) / byteCount];
    }
  }
}

/** Everything in the database, and `lessons` as given. `onProgress` stops the work by throwing. */
export function writeBackup(
  database: Database,
  lessons: unknown,
  onProgress: (fraction: number) => unknown,
): Promise<Blob> {
  async function* lines(): AsyncGenerator<Line> {
    const projects = await database.projects.toCollection().sortBy("createdAt");
    let done = 0;
    for (const { id } of projects) {
      const snapshot = await snapshotOf(database, id);
      if (!snapshot) continue;
      for await (const [line, share] of linesOf(database, snapshot)) {
        yield line;
        done += share;
        await onProgress(done / projects.length);
      }
    }
    yield { is: "lessons", progress: lessons };
  }
  return writeEntries(lines());
}
