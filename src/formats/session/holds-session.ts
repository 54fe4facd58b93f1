import { Gunzip } from "fflate";
import { decodeText } from "../syntax/decoding";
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

/** What a folder's file, which may be gzipped, holds. A conversation is a transcript, or an event log of tool calls. */
export function sessionKindOf(bytes: Uint8Array): "conversation" | "state" | undefined {
  const packed = bytes.subarray(0, PACKED_HEAD_BYTES);
  const head = isGzip(packed) ? unpackHead(packed) : packed;
  const format = head.length > 0 || !isGzip(packed) ? detectSession(head) : undefined;
  if (format === "event-log") return /"type":\s*"tool_call"/.test(decodeText(head).text) ? "conversation" : "state";
  return format && (format === "world-state" || format === "sensor-log" ? "state" : "conversation");
}

/** Whether a folder's file is a session. Its first `PACKED_HEAD_BYTES` are enough. */
export const holdsSession = (bytes: Uint8Array): boolean => sessionKindOf(bytes) !== undefined;
