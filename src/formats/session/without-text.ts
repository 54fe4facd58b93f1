import type { WorldEvent } from "../../model";

/** Removes what was said and what tools printed. A call's arguments stay, since skills are matched on them. */
export function withoutText(event: WorldEvent): WorldEvent {
  if (event.type === "message" || event.type === "prompt" || event.type === "answer") return { ...event, text: "" };
  if (event.type === "tool_result" || (event.type === "skill" && event.output)) return { ...event, output: "" };
  return event;
}
