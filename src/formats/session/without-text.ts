import type { WorldEvent } from "../../model";

/** Removes what was said and what tools printed. A call's arguments stay, since skills are matched on them. */
export function withoutText(event: WorldEvent): WorldEvent {
  if (event.type === "message") return { ...event, text: "" };
  if (event.type === "tool_result") return { ...event, output: "" };
  return event;
}
