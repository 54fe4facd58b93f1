import type { RawSpan } from "../model";
import type { Database, SessionRow } from "./database";
import { projectRow, readSession } from "./sessions";

/** The bytes of a recording's file from `offset` on. `file` is the index that events give as `raw.file`. */
export interface FilePiece {
  file: number;
  path: string;
  offset: number;
  blob: Blob;
}

/** Call it inside a transaction. */
export async function addPieces(database: Database, recordingId: string, pieces: readonly FilePiece[]): Promise<void> {
  await database.recordings.update(recordingId, ({ paths }) => {
    for (const { file, path } of pieces) paths[file] ??= path;
  });
  await database.pieces.bulkPut(pieces.map(({ file, offset, blob }) => ({ recordingId, file, offset, blob })));
}

/** A range of an imported file, and the file's path. */
export async function readRaw(
  database: Database,
  recordingId: string,
  { file = 0, offset, length }: Omit<RawSpan, "line">,
): Promise<{ path: string; blob: Blob } | undefined> {
  const path = (await database.recordings.get(recordingId))?.paths[file];
  if (path === undefined) return undefined;
  let end = offset + length;
  const parts: Blob[] = [];
  await database.pieces
    .where("[recordingId+file+offset]")
    .between([recordingId, file, 0], [recordingId, file, end])
    .reverse()
    .until((piece) => piece.offset <= offset, true)
    .each((piece) => {
      parts.unshift(piece.blob.slice(Math.max(0, offset - piece.offset), end - piece.offset));
      end = piece.offset;
    });
  return { path, blob: new Blob(parts) };
}

/** Puts a session in another project, with every session that shares its files. Gives them as they are afterwards. */
export function moveRecording(database: Database, sessionId: string, projectId: string): Promise<SessionRow[]> {
  const { sessions, recordings, projects } = database;
  return database.transaction("rw", [sessions, recordings, projects], async () => {
    const session = await readSession(database, sessionId);
    const { revision } = await projectRow(database, projectId);
    const { recordingId } = session;
    const rows = recordingId === undefined ? [session] : await sessions.where({ recordingId }).toArray();
    // What it knew of the other project's rules and renames means nothing in this one.
    const moved = rows.map(({ audited: _, namings: __, ...row }) => ({ ...row, projectId, revision }));
    await sessions.bulkPut(moved);
    if (recordingId !== undefined) await recordings.update(recordingId, { projectId });
    return moved;
  });
}
