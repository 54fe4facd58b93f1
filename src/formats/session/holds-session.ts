import { Gunzip } from "fflate";
import { isGzip } from "./gzip";
import { detectSession, SESSION_HEAD_BYTES } from "./session";

/** Enough for a whole head even where gzip made nothing smaller. */
export const PACKED_HEAD_BYTES = 2 * SESSION_HEAD_BYTES;

/** A small slice at a time, because each may unpack to a thousand times its size. */
const SLICE_BYTES = 256;

/** Empty if the bytes are damaged from the start. */
function unpackHead(packed: Uint8Array): Uint8Array {
  const head = new Uint8Array(SESSION_HEAD_BYTES);
  let length = 0;
  const gunzip = new Gunzip((chunk) => {
    const kept = chunk.subarray(0, head.length - length);
    head.set(kept, length);
    length += kept.length;
  });
  try {
    for (let start = 0; start < packed.length && length < head.length; start += SLICE_BYTES)
      gunzip.push(packed.subarray(start, start + SLICE_BYTES));
  } catch {
    // Its reader will say that the file is damaged.
  }
  return head.subarray(0, length);
}

/** Whether a folder's file, which may be gzipped, is a session. Its first `PACKED_HEAD_BYTES` are enough. */
export function holdsSession(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, PACKED_HEAD_BYTES);
  if (!isGzip(head)) return detectSession(head) !== undefined;
  const unpacked = unpackHead(head);
  return unpacked.length > 0 && detectSession(unpacked) !== undefined;
}
