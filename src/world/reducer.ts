import type { Project, WorldEvent } from "../model";
import { closeCall, hearMessage, openCall } from "./actions/calls";
import { applyEvents } from "./apply-events";
import type { Listener, Reduction } from "./reduction";
import { cloneWorld, type World } from "./world";

function applyRecorded(reduction: Reduction, event: WorldEvent): void {
  if (event.type === "message") hearMessage(reduction, event);
  else if (event.type === "tool_call") openCall(reduction, event);
  else if (event.type === "tool_result") closeCall(reduction, event);
}

/** Applies `events[from..to)` to a draft that the caller owns. */
export function reduceDraft(
  project: Project,
  draft: World,
  events: readonly WorldEvent[],
  listener: Listener = {},
  from = 0,
  to = events.length,
): void {
  applyEvents(project, draft, events, listener, applyRecorded, from, to);
}

/** The world after more events. The given one is left as it is. */
export function reduce(project: Project, world: World, events: readonly WorldEvent[], listener?: Listener): World {
  const draft = cloneWorld(world);
  reduceDraft(project, draft, events, listener);
  return draft;
}
