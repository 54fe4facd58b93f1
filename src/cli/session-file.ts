import { createReadStream, statSync } from "node:fs";
import { detectSession, type EventBatch, readSession, SESSION_HEAD_BYTES, streamEventLog } from "../formats";
import { formatBytes, LIMITS } from "../model";
import { Refusal, systemCause } from "./refusal";

async function* chunksOf(location: string): AsyncGenerator<Uint8Array> {
  try {
    if (statSync(location).size > LIMITS.streamedRecordingBytes) {
      throw new Refusal(`${location} is larger than the limit of ${formatBytes(LIMITS.streamedRecordingBytes)}`);
    }
    yield* createReadStream(location);
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`cannot read the session ${location}: ${systemCause(error)}`);
  }
}

/** Reads until there are `enough` bytes or no more, and leaves the rest unread. */
async function take(chunks: AsyncIterator<Uint8Array>, enough: number): Promise<Uint8Array> {
  const taken: Uint8Array[] = [];
  for (let length = 0; length < enough; ) {
    const next = await chunks.next();
    if (next.done) break;
    taken.push(next.value);
    length += next.value.length;
  }
  return Buffer.concat(taken);
}

async function* following(head: Uint8Array, rest: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  yield head;
  yield* rest;
}

/** Opens the file once, so it may be a pipe. A log is never held in memory whole. */
export async function* sessionBatches(location: string): AsyncGenerator<Pick<EventBatch, "events" | "diagnostics">> {
  const chunks = chunksOf(location);
  try {
    const head = await take(chunks, SESSION_HEAD_BYTES);
    const format = detectSession(head);
    if (format === "event-log") {
      for await (const batch of streamEventLog(location, following(head, chunks))) {
        if (batch.refusal !== undefined) throw new Refusal(`${location}: ${batch.refusal}`);
        yield batch;
      }
      return;
    }
    const rest = await take(chunks, format === undefined ? 0 : LIMITS.wholeRecordingBytes);
    const session = readSession({ path: location, bytes: Buffer.concat([head, rest]) });
    if (!session.ok) throw new Refusal(`${location}: ${session.problem}`);
    yield session.value;
  } finally {
    await chunks.return(undefined);
  }
}
