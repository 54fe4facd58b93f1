import type { RawSpan } from "../model";
import type { Database } from "./database";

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
