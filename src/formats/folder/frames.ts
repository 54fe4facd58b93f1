import { joinBytes } from "../syntax/text";

const LENGTH_BYTES = 4;
const NO_FILE = -1;

/** Several files as one run of bytes: for each, its length in four bytes (minus one for no file), then the file. */
export function writeFrames(files: readonly (Uint8Array | null)[]): Uint8Array {
  return joinBytes(
    files.flatMap((bytes) => {
      const length = new Uint8Array(LENGTH_BYTES);
      new DataView(length.buffer).setInt32(0, bytes?.length ?? NO_FILE);
      return bytes ? [length, bytes] : [length];
    }),
  );
}

/** Leaves out a last frame that is cut short. */
export function readFrames(bytes: Uint8Array): (Uint8Array | null)[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const files: (Uint8Array | null)[] = [];
  for (let at = 0; at + LENGTH_BYTES <= bytes.length; ) {
    const [start, length] = [at + LENGTH_BYTES, view.getInt32(at)];
    at = start + Math.max(0, length);
    if (at <= bytes.length) files.push(length < 0 ? null : new Uint8Array(bytes.subarray(start, at)));
  }
  return files;
}
