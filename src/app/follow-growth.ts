import type { FilePiece } from "../store";
import { bytesOfBlob, type OfferedFile } from "../workers/blob-files";
import type { ServedRecording } from "./follow-server";

/** So much of what was read is asked for again, to tell a file that grew from another in its place. */
const OVERLAP_BYTES = 4096;

/** What was read of a file is no longer its start. */
export class Rewritten extends Error {}

interface Held {
  path: string;
  size: number;
  ending: Uint8Array;
  modifiedAt: number | undefined;
}

const endingOf = (blob: Blob): Promise<Uint8Array> => bytesOfBlob(blob.slice(-OVERLAP_BYTES));

/** Fetches what a recording's files have gained. A file keeps its number, and new files come last. */
export class Growth {
  readonly #server: ServedRecording;
  readonly #held: Held[];

  private constructor(server: ServedRecording, held: Held[]) {
    this.#server = server;
    this.#held = held;
  }

  static async since(server: ServedRecording, files: readonly OfferedFile[]): Promise<Growth> {
    const held: Held[] = [];
    for (const { path, blob } of files)
      held.push({ path, size: blob.size, ending: await endingOf(blob), modifiedAt: undefined });
    return new Growth(server, held);
  }

  /** A piece for each file, which is empty if the file has not grown. */
  async next(): Promise<FilePiece[]> {
    const listed = new Map((await this.#server.list()).files.map((file) => [file.path, file]));
    const known = new Set(this.#held.map(({ path }) => path));
    for (const { path, size } of listed.values()) {
      if (size > 0 && !known.has(path))
        this.#held.push({ path, size: 0, ending: new Uint8Array(), modifiedAt: undefined });
    }
    const pieces: FilePiece[] = [];
    for (const [file, held] of this.#held.entries()) {
      const { path, size: offset } = held;
      // A sub-agent's file that has been cleared away takes nothing from what was read.
      const { size, modifiedAt } = listed.get(path) ?? held;
      const isSame = size === offset && modifiedAt === held.modifiedAt;
      pieces.push({ file, path, offset, blob: isSame ? new Blob() : await this.#readOn(held, size) });
      held.modifiedAt = modifiedAt;
    }
    return pieces;
  }

  async #readOn(held: Held, size: number): Promise<Blob> {
    const { path, ending } = held;
    if (size < held.size) throw new Rewritten(`${path} was truncated, or replaced by a shorter file.`);
    const blob = await this.#server.bytes(path, held.size - ending.length, size);
    const overlap = await bytesOfBlob(blob.slice(0, ending.length));
    if (ending.some((byte, index) => byte !== overlap[index])) throw new Rewritten(`${path} was replaced.`);
    held.size += blob.size - ending.length;
    held.ending = await endingOf(blob);
    return blob.slice(ending.length);
  }
}
