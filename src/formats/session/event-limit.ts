import { figure, LIMITS } from "../../model";
import { LINE_FEED } from "../recordings/json-bytes";
import type { RecordingFile } from "./recording";
import { UnusableRecording } from "./unusable-recording";

const SHORTEST_LINE = '{"at":0,"type":"tick"}'.length;
const OPEN_BRACE = "{".charCodeAt(0);
const BYTES_BETWEEN_PAUSES = 1 << 23;

export function checkEventCount(count: number): void {
  if (count > LIMITS.sessionEvents)
    throw new UnusableRecording(`the session has more than the limit of ${figure(LIMITS.sessionEvents)} events`);
}

/**
 * Refuses an overlong log by counting its records, which is far quicker than reading them. It stops once the rest of
 * the file is too short to pass the limit, so most files, and all pipes, are not opened. It pauses now and then, so
 * that the log's start can be read and shown meanwhile.
 */
export async function* countAhead(file: RecordingFile): AsyncGenerator<void, void> {
  let [count, bytes, nextPause, isLineStart] = [0, 0, BYTES_BETWEEN_PAUSES, true];
  const mayPass = (): boolean => count + 1 + (file.size - bytes) / SHORTEST_LINE > LIMITS.sessionEvents;
  if (!mayPass()) return;
  for await (const chunk of file.chunks()) {
    if (isLineStart && chunk[0] === OPEN_BRACE) count++;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, end + 1))
      if (chunk[end + 1] === OPEN_BRACE) count++;
    isLineStart = chunk.at(-1) === LINE_FEED;
    bytes += chunk.length;
    checkEventCount(count);
    if (!mayPass()) return;
    if (bytes < nextPause) continue;
    nextPause = bytes + BYTES_BETWEEN_PAUSES;
    yield;
  }
}
