import type { ToolCallEvent } from "../model";
import { chunksOf, eventsIn } from "./chunks";
import type { Database } from "./database";

const CHUNKS_PER_READ = 16;

/** A session's calls of some tools, with their full arguments, a few chunks at a time. */
export async function* readCalls(
  database: Database,
  sessionId: string,
  tools: readonly string[],
): AsyncGenerator<ToolCallEvent[]> {
  for (let nextSeq = 1; ; ) {
    const chunks = await chunksOf(database, sessionId, nextSeq).limit(CHUNKS_PER_READ).toArray();
    const last = chunks.at(-1);
    if (!last) return;
    nextSeq = last.firstSeq + last.count;
    yield chunks
      .flatMap(eventsIn)
      .flatMap((event) => (event.type === "tool_call" && tools.includes(event.tool) ? [event] : []));
  }
}
