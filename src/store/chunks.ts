import type { Collection } from "dexie";
import type { WorldEvent } from "../model";
import type { ChunkRow, Database } from "./database";

const CHUNK_EVENTS = 1000;
/** In UTF-16 units. One larger event gets a chunk to itself. */
export const CHUNK_SIZE = 512 * 1024;
const CHUNKS_PER_READ = 16;

function toChunksBySize(sessionId: string, firstSeq: number, events: readonly WorldEvent[]): ChunkRow[] {
  const chunks: ChunkRow[] = [];
  let [lines, size, seq]: [string[], number, number] = [[], 0, firstSeq];
  const close = (): void => {
    chunks.push({ sessionId, firstSeq: seq, count: lines.length, json: `[${lines.join(",")}]` });
    [lines, size, seq] = [[], 0, seq + lines.length];
  };
  for (const event of events) {
    const line = JSON.stringify(event);
    if (lines.length > 0 && size + line.length + 2 > CHUNK_SIZE) close();
    lines.push(line);
    size += line.length + 1;
  }
  if (lines.length > 0) close();
  return chunks;
}

const mayBeLong = ({ type }: WorldEvent): boolean =>
  type === "message" || type === "tool_call" || type === "tool_result";

export function toChunks(sessionId: string, firstSeq: number, events: readonly WorldEvent[]): ChunkRow[] {
  const chunks: ChunkRow[] = [];
  for (let start = 0; start < events.length; start += CHUNK_EVENTS) {
    const run = events.slice(start, start + CHUNK_EVENTS);
    // Writing a run at once takes half the time, but is wasted if it must then be split.
    const json = run.some(mayBeLong) ? undefined : JSON.stringify(run);
    if (json === undefined || json.length > CHUNK_SIZE)
      chunks.push(...toChunksBySize(sessionId, firstSeq + start, run));
    else chunks.push({ sessionId, firstSeq: firstSeq + start, count: run.length, json });
  }
  return chunks;
}

const eventsIn = (chunk: ChunkRow): WorldEvent[] => JSON.parse(chunk.json);

/** The chunks that begin between two sequence numbers, both included. */
export function chunksOf(
  database: Database,
  sessionId: string,
  fromSeq = 0,
  toSeq = Number.POSITIVE_INFINITY,
): Collection<ChunkRow, [string, number]> {
  return database.chunks.where("[sessionId+firstSeq]").between([sessionId, fromSeq], [sessionId, toSeq], true, true);
}

/** A few chunks, from the one that holds `seq`. One request is enough when a chunk begins there, as it does for a seek. */
export async function chunksFrom(
  database: Database,
  sessionId: string,
  seq: number,
  toSeq: number,
): Promise<ChunkRow[]> {
  const from = (firstSeq: number): Promise<ChunkRow[]> =>
    chunksOf(database, sessionId, firstSeq, toSeq).limit(CHUNKS_PER_READ).toArray();
  const chunks = await from(seq);
  if (chunks[0]?.firstSeq === seq) return chunks;
  return database.transaction("r", database.chunks, async () => {
    const [first] = await chunksOf(database, sessionId, 0, seq).reverse().limit(1).primaryKeys();
    return first ? from(first[1]) : [];
  });
}

/** The events after position `from`, up to position `to`, a chunk at a time so that a whole log is never in memory. */
export async function* readEvents(
  database: Database,
  sessionId: string,
  from = 0,
  to = Number.POSITIVE_INFINITY,
): AsyncGenerator<WorldEvent[]> {
  for (let position = from; position < to; ) {
    // Another tab may merge the tail between two reads, so each finds its first chunk anew.
    const chunks = await chunksFrom(database, sessionId, position + 1, to);
    for (const chunk of chunks) {
      const before = chunk.firstSeq - 1;
      if (before + chunk.count <= position) return;
      const events = eventsIn(chunk).slice(position - before, to - before);
      position += events.length;
      yield events;
    }
    if (chunks.length < CHUNKS_PER_READ) return;
  }
}

/** Merges the rows of each completed thousand. Call it inside the transaction that appended. */
export async function mergeTail(database: Database, sessionId: string, before: number, after: number): Promise<void> {
  const filled = (length: number): number => Math.floor(length / CHUNK_EVENTS) * CHUNK_EVENTS;
  if (filled(after) === filled(before)) return;
  const tail = chunksOf(database, sessionId, filled(before) + 1);
  const rows = await tail.toArray();
  if (rows.length < 2) return;
  await tail.delete();
  await database.chunks.bulkAdd(toChunks(sessionId, rows[0]?.firstSeq ?? 1, rows.flatMap(eventsIn)));
}
