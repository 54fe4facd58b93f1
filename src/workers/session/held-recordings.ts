import type { RecordingOptions } from "../../formats";
import { fileNameOf, sameBytes } from "../../model";
import type * as store from "../../store";
import { bytesOfBlob, type OfferedFile } from "../blob-files";

/** An imported recording that still has sessions. */
export interface HeldRecording {
  row: store.RecordingRow;
  /** The main one first. */
  files: OfferedFile[];
  /** Without forks, in the order of the file. */
  sessions: store.SessionRow[];
}

/** How offered files stand to a recording that is held: they add nothing to it, or they are it and more. */
export interface Relation {
  kind: "known" | "grown";
  held: HeldRecording;
}

const HEAD_BYTES = 2048;
const BYTES_PER_COMPARISON = 1 << 20;
/** A JSON document grows inside its closing brackets. */
const CLOSING = /[\s\]}]*$/;

export async function heldRecordings(database: store.Database, projectId: string): Promise<HeldRecording[]> {
  const rows = await database.recordings.where({ projectId }).toArray();
  const held = new Map(rows.map((row): [string, HeldRecording] => [row.id, { row, files: [], sessions: [] }]));
  for (const session of await database.sessions.where({ projectId }).sortBy("createdAt")) {
    if (!session.parent && !session.isUnfinished) held.get(session.recordingId ?? "")?.sessions.push(session);
  }
  // They come in the order of their keys: by file, then by offset.
  for (const { recordingId, file, blob } of await database.pieces.toArray()) {
    const { row, files } = held.get(recordingId) ?? {};
    if (row && files) files[file] = { path: row.paths[file] ?? "", blob: new Blob([files[file]?.blob ?? "", blob]) };
  }
  return [...held.values()].filter(({ files, sessions }) => files[0] && sessions.length > 0);
}

/** From the end, where two files that begin alike are most likely to differ. */
async function startsWith(whole: Blob, start: Blob): Promise<boolean> {
  if (start.size > whole.size) return false;
  for (let end = start.size, length = HEAD_BYTES; end > 0; end -= length, length = BYTES_PER_COMPARISON) {
    const partOf = (blob: Blob): Promise<Uint8Array> => bytesOfBlob(blob.slice(Math.max(0, end - length), end));
    if (!sameBytes(await partOf(whole), await partOf(start))) return false;
  }
  return true;
}

async function withoutClosing(blob: Blob): Promise<Blob> {
  return blob.slice(0, blob.size - (CLOSING.exec(await blob.slice(-64).text())?.[0].length ?? 0));
}

/** Whether `later` is `earlier`, under any name, or has grown from it under the same name. */
async function continues(later: OfferedFile, earlier: OfferedFile): Promise<boolean> {
  if (later.blob.size === earlier.blob.size) return startsWith(later.blob, earlier.blob);
  if (later.blob.size < earlier.blob.size || fileNameOf(later.path) !== fileNameOf(earlier.path)) return false;
  return startsWith(later.blob, await withoutClosing(earlier.blob));
}

/** Whether nothing in the `earlier` files is missing from the `later` ones. */
async function holdsAll(later: readonly OfferedFile[], earlier: readonly OfferedFile[]): Promise<boolean> {
  for (const [index, file] of earlier.entries()) {
    const twin = index === 0 ? later[0] : later.find(({ path }) => fileNameOf(path) === fileNameOf(file.path));
    if (!twin || !(await continues(twin, file))) return false;
  }
  return true;
}

async function headOf([main]: readonly OfferedFile[]): Promise<string> {
  return (await main?.blob.slice(0, HEAD_BYTES).text())?.replace(/[\s\]}\uFFFD]*$/, "") ?? "";
}

/** Finds offered files among a project's recordings, by their bytes. */
export class HeldRecordings {
  readonly #heads: Map<HeldRecording, string>;

  private constructor(heads: Map<HeldRecording, string>) {
    this.#heads = heads;
  }

  static async of(recordings: readonly HeldRecording[]): Promise<HeldRecordings> {
    // A stored file that the browser can no longer read is like no other.
    const heads = await Promise.all(recordings.map(({ files }) => headOf(files).catch(() => "\0")));
    return new HeldRecordings(new Map(recordings.map((held, index) => [held, heads[index] as string])));
  }

  forget(held: HeldRecording): void {
    this.#heads.delete(held);
  }

  /** Files that are to be followed must be read as ones that grow, so they are never `known`. */
  async relationOf(
    files: readonly OfferedFile[],
    { encoding, isGrowing }: RecordingOptions,
  ): Promise<Relation | undefined> {
    if (this.#heads.size === 0) return undefined;
    const offered = await headOf(files);
    const hasSamePath = (held: HeldRecording): number => Number(held.files[0]?.path === files[0]?.path);
    const candidates = [...this.#heads]
      .flatMap(([held, head]) => (offered.startsWith(head) || head.startsWith(offered) ? held : []))
      .filter(({ row }) => encoding === undefined || encoding === row.encoding)
      .sort((a, b) => hasSamePath(b) - hasSamePath(a));
    for (const held of candidates) {
      const isWhole = held.sessions.length >= (held.row.episodeCount ?? 0);
      if (isWhole && !isGrowing && (await holdsAll(held.files, files))) return { kind: "known", held };
      if (await holdsAll(files, held.files)) return { kind: "grown", held };
    }
    return undefined;
  }
}
