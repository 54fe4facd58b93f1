import type { RecordingFile } from "../formats";

/** A file from a drop or a picker. `path` starts with the dropped folder's name, if there was one. */
export interface OfferedFile {
  path: string;
  blob: Blob;
}

export const bytesOfBlob = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

export const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

const BYTES_PER_READ = 1 << 20;

export function asRecordingFile({ path, blob }: OfferedFile): RecordingFile & OfferedFile {
  const read = (start: number): Promise<ArrayBuffer> => blob.slice(start, start + BYTES_PER_READ).arrayBuffer();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < blob.size; start += BYTES_PER_READ) {
      const bytes = await read(start).catch(() => {
        throw new Error(
          `${path} changed or vanished while it was being read. If it is still being written, open a copy of it.`,
        );
      });
      yield new Uint8Array(bytes);
    }
  }
  return { path, blob, size: blob.size, chunks };
}
