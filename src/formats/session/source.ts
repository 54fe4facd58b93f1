import { LIMITS } from "../../model";
import { type Decoding, decodingOf, findUndecodable } from "../syntax/decoding";
import { joinBytes } from "../syntax/text";
import type { RecordingFile } from "./recording";
import { tooLarge, UndecodableRecording } from "./unusable-recording";

/** A large chunk is read in parts, so that batches stay small and no string gets too long. */
const PART_BYTES = 1 << 20;
const MARK_BYTES = 3;

/** A file that is opened only once, so it may be a pipe, and whose start can be looked at before it is read. */
export class Source {
  readonly file: RecordingFile;
  readonly path: string;
  readonly size: number;
  bytesRead = 0;
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #ahead: Uint8Array[] = [];
  readonly #named: string | undefined;
  #decoding: Decoding | undefined;

  /** `named` is the encoding to use if the file is not UTF-8. */
  constructor(file: RecordingFile, named?: string) {
    this.#named = named;
    this.file = file;
    this.path = file.path;
    this.size = file.size;
    this.#chunks = file.chunks()[Symbol.asyncIterator]();
  }

  /** The next `length` bytes, or all that are left. They remain to be read. */
  async peek(length: number): Promise<Uint8Array> {
    let held = this.#ahead.reduce((sum, part) => sum + part.length, 0);
    while (held < length) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      for (let start = 0; start < value.length; start += PART_BYTES) {
        this.#ahead.push(value.subarray(start, start + PART_BYTES));
      }
      held += value.length;
    }
    let wanted = length;
    return joinBytes(
      this.#ahead.map((part) => {
        const taken = part.subarray(0, wanted);
        wanted -= taken.length;
        return taken;
      }),
    );
  }

  /** Ask before reading. Whether a named encoding applies is settled by as much of the file as one line may hold. */
  async decoding(): Promise<Decoding> {
    this.#decoding ??= decodingOf(await this.peek(this.#named ? LIMITS.lineBytes : MARK_BYTES), this.#named, true);
    return this.#decoding;
  }

  /** Undefined at the end. */
  async read(): Promise<Uint8Array | undefined> {
    const part = await this.#next();
    this.bytesRead += part?.length ?? 0;
    const limit = LIMITS.streamedRecordingBytes;
    if (Math.max(this.size, this.bytesRead) > limit) throw tooLarge("the recording", limit);
    return part;
  }

  /** Where the size is known, each part goes straight to its place, so that the file is never held twice. */
  async readWhole(what = "a recording that is one JSON document"): Promise<Uint8Array> {
    const limit = LIMITS.wholeRecordingBytes;
    if (this.size > limit) throw tooLarge(what, limit);
    const expected = new Uint8Array(this.size);
    const beyond: Uint8Array[] = [];
    let [placed, length] = [0, 0];
    for (let part = await this.#next(); part; part = await this.#next()) {
      length += part.length;
      if (length > limit) throw tooLarge(what, limit);
      if (length > expected.length) beyond.push(part);
      else {
        expected.set(part, placed);
        placed = length;
      }
    }
    const start = expected.subarray(0, placed);
    return beyond.length === 0 ? start : joinBytes([start, ...beyond]);
  }

  async #next(): Promise<Uint8Array | undefined> {
    if (this.#ahead.length === 0) await this.peek(1);
    return this.#ahead.shift();
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}

/** Refuses bytes that are not text. Gives the first line of any damage that the user has allowed. */
export function checkDecodes(
  path: string,
  bytes: Uint8Array,
  decoding: Decoding,
  linesMayBeCut = false,
): number | undefined {
  const undecodable = findUndecodable(bytes, decoding.encoding, linesMayBeCut);
  if (undecodable && !decoding.allowsDamage) throw new UndecodableRecording(path, undecodable);
  return undecodable?.line;
}

export function progressOf(sources: readonly Source[]): number {
  const size = sources.reduce((sum, source) => sum + source.size, 0);
  return size === 0 ? 0 : Math.min(1, sources.reduce((sum, source) => sum + source.bytesRead, 0) / size);
}
