import type { ToolCallEvent } from "../model";
import { readEvents } from "./chunks";
import type { Database } from "./database";

/** A session's calls of some tools, with their full arguments, a chunk at a time. */
export async function* readCalls(
  database: Database,
  sessionId: string,
  tools: readonly string[],
): AsyncGenerator<ToolCallEvent[]> {
  for await (const events of readEvents(database, sessionId)) {
    yield events.flatMap((event) => (event.type === "tool_call" && tools.includes(event.tool) ? [event] : []));
  }
}
