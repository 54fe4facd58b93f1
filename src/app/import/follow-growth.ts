import { sameBytes } from "../../model";
import type { FilePiece } from "../../store";
import { bytesOfBlob, type OfferedFile } from "../../workers/blob-files";
import type { ServedRecording } from "./follow-server";

/** So much of what was read is asked for again with each new piece, to tell a file that grew from another in its place. */
const OVERLAP_BYTES = 4096;
const BYTES_PER_COMPARISON = 4 * 1024 * 1024;
/** After comparing whole files, wait this many times as long before doing it again, so that a large one costs little. */
const REST_FACTOR = 20;

/** What was read of a file is no longer its start. */
export class Rewritten extends Error {}

interface Held {
  path: string;
  /** All that has been read. */
  blob: Blob;
  modifiedAt: number | undefined;
  /** The file has been written to since all of it was last compared with `blob`. */
  isUnverified: boolean;
}

type FileServer = Pick<ServedRecording, "list" | "bytes">;

async function isSameBytes(a: Blob, b: Blob): Promise<boolean> {
  return a.size === b.size && sameBytes(await bytesOfBlob(a), await bytesOfBlob(b));
}

/** Fetches what a recording's files have gained. A file keeps its number, and new files come last. */
export class Growth {
  readonly #server: FileServer;
  readonly #held: Held[];
  #verifiesAt = 0;

  /** `files` is what has been read so far. */
  constructor(server: FileServer, files: readonly OfferedFile[]) {
    this.#server = server;
    this.#held = files.map(({ path, blob }) => ({ path, blob, modifiedAt: undefined, isUnverified: false }));
  }

  /** A piece for each file, which is empty if the file has not grown. */
  async next(): Promise<FilePiece[]> {
    const listed = new Map((await this.#server.list()).files.map((file) => [file.path, file]));
    const known = new Set(this.#held.map(({ path }) => path));
    for (const { path, size } of listed.values()) {
      if (size > 0 && !known.has(path))
        this.#held.push({ path, blob: new Blob(), modifiedAt: undefined, isUnverified: false });
    }
    const pieces: FilePiece[] = [];
    for (const [file, held] of this.#held.entries()) {
      const [path, offset] = [held.path, held.blob.size];
      // A sub-agent's file that has been cleared away takes nothing from what was read.
      const { size, modifiedAt } = listed.get(path) ?? { size: offset, modifiedAt: held.modifiedAt };
      const isSame = size === offset && modifiedAt === held.modifiedAt;
      pieces.push({ file, path, offset, blob: isSame ? new Blob() : await this.#readOn(held, size) });
      held.modifiedAt = modifiedAt;
      held.isUnverified ||= !isSame;
    }
    const unverified = this.#held.filter(({ path, isUnverified }) => isUnverified && listed.has(path));
    if (unverified.length > 0 && performance.now() >= this.#verifiesAt) await this.#verify(unverified);
    return pieces;
  }

  async #readOn(held: Held, size: number): Promise<Blob> {
    const { path, blob } = held;
    if (size < blob.size) throw new Rewritten(`${path} was truncated, or replaced by a shorter file.`);
    const ending = blob.slice(-OVERLAP_BYTES);
    const fetched = await this.#server.bytes(path, blob.size - ending.size, size);
    if (!(await isSameBytes(ending, fetched.slice(0, ending.size)))) throw new Rewritten(`${path} was replaced.`);
    const added = fetched.slice(ending.size);
    held.blob = new Blob([blob, added]);
    return added;
  }

  /** Finds an edit in place, anywhere in what was read. */
  async #verify(files: readonly Held[]): Promise<void> {
    const startedAt = performance.now();
    for (const held of files) {
      const { path, blob } = held;
      for (let from = 0; from < blob.size; from += BYTES_PER_COMPARISON) {
        const part = blob.slice(from, from + BYTES_PER_COMPARISON);
        if (!(await isSameBytes(part, await this.#server.bytes(path, from, from + part.size))))
          throw new Rewritten(`${path} was changed in a part that had already been read.`);
      }
      held.isUnverified = false;
    }
    this.#verifiesAt = performance.now() + (performance.now() - startedAt) * REST_FACTOR;
  }
}
