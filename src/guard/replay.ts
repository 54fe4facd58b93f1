import type { Project, ToolCallEvent, WorldEvent } from "../model";
import { initialWorld, loadShellFor, loadStatechartsFor, reduceDraft, type World } from "../world";
import { reasonsAgainst } from "./verdict";

export interface RefusedCall {
  seq: number;
  call: ToolCallEvent;
  reasons: string[];
}

/** The calls of a log that a guard would refuse under `project`, each judged after the events before it as they were logged. */
export async function refusedCalls(
  project: Project,
  chunks: AsyncIterable<readonly WorldEvent[]> | Iterable<readonly WorldEvent[]>,
): Promise<RefusedCall[]> {
  await loadStatechartsFor(project);
  const refused: RefusedCall[] = [];
  let world: World | undefined;
  for await (const events of chunks) {
    await loadShellFor(events);
    for (const event of events) {
      world ??= initialWorld(project, event.at);
      if (event.type === "tool_call") {
        const reasons = reasonsAgainst(project, world, event);
        if (reasons.length > 0) refused.push({ seq: world.position + 1, call: event, reasons });
      }
      reduceDraft(project, world, [event]);
    }
  }
  return refused;
}
