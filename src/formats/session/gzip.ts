import type { RecordingFile } from "./recording";
import { UnusableRecording } from "./unusable-recording";

/** A small slice at a time, because each may unpack to a thousand times its size. */
const SLICE_BYTES = 1 << 14;

export const isGzip = ([first, second]: Uint8Array): boolean => first === 0x1f && second === 0x8b;

/** The name that a file has once it is unpacked. */
export const withoutGz = (path: string): string => path.replace(/\.gz$/i, "");

async function* gunzip(head: Uint8Array, rest: AsyncIterator<Uint8Array>): AsyncGenerator<Uint8Array> {
  let held = head;
  let readError: unknown;
  const packed = new ReadableStream<BufferSource>({
    async pull(controller) {
      while (held.length === 0) {
        const { done, value } = await rest.next().catch((error: unknown) => {
          readError = error;
          throw error;
        });
        if (done) return controller.close();
        held = value;
      }
      controller.enqueue(held.slice(0, SLICE_BYTES));
      held = held.subarray(SLICE_BYTES);
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream("gzip")).getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
  } catch {
    throw readError ?? new UnusableRecording("the gzipped file is damaged or cut short");
  } finally {
    await Promise.allSettled([reader.cancel()]);
  }
}

/** The file with its bytes unpacked, if they are gzipped. `size` stays that of the file. */
export function gunzipped(file: RecordingFile): RecordingFile {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const rest = file.chunks()[Symbol.asyncIterator]();
    try {
      const first = await rest.next();
      if (first.done) return;
      if (isGzip(first.value)) return yield* gunzip(first.value, rest);
      yield first.value;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { path: file.path, size: file.size, chunks };
}
