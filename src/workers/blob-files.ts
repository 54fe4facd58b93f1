import { type RecordingFile, severalAtOnce } from "../formats";

/** A file from a drop or a picker. `path` starts with the dropped folder's name, if there was one. */
export interface OfferedFile {
  path: string;
  blob: Blob;
  /** All of a small file, once it has been read. */
  bytes?: Uint8Array;
}

export const bytesOfBlob = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

const BYTES_PER_READ = 4 << 20;

const SMALL_BYTES = 256 << 10;
const MOST_HELD_BYTES = 128 << 20;

/** Reads the small ones whole. Each is looked at several times, and a browser's read costs far more than its bytes. */
export function withSmallOnesRead(files: readonly OfferedFile[], onRead: () => void): Promise<OfferedFile[]> {
  let held = 0;
  return severalAtOnce(files, async (file) => {
    onRead();
    if (file.blob.size > SMALL_BYTES) return file;
    held += file.blob.size;
    if (file.bytes || held > MOST_HELD_BYTES) return file;
    // Its reader will say what is wrong.
    return { ...file, bytes: await bytesOfBlob(file.blob).catch(() => undefined) };
  });
}

export const startOf = async ({ blob, bytes }: OfferedFile, length: number): Promise<Uint8Array> =>
  bytes?.subarray(0, length) ?? bytesOfBlob(blob.slice(0, length));

export function asRecordingFile({ path, blob, bytes: whole }: OfferedFile): RecordingFile & OfferedFile {
  const read = (start: number): Promise<Uint8Array | undefined> =>
    bytesOfBlob(blob.slice(start, start + BYTES_PER_READ)).catch(() => undefined);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    if (whole?.length) return yield whole;
    let reading = read(0);
    for (let start = 0; start < blob.size; start += BYTES_PER_READ) {
      const bytes = await reading;
      if (!bytes)
        throw new Error(
          `${path} changed or vanished while it was being read. If it is still being written, open a copy of it.`,
        );
      // The browser fetches the next part while this one is parsed.
      if (start + BYTES_PER_READ < blob.size) reading = read(start + BYTES_PER_READ);
      yield bytes;
    }
  }
  return { path, blob, bytes: whole, size: blob.size, chunks };
}
