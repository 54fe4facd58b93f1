import type { WorldEvent } from "../../model";

/** Removes what was said and what tools printed. A call's arguments stay, since skills are matched on them. */
export function withoutText(event: WorldEvent): WorldEvent {
  switch (event.type) {
    case "message":
    case "prompt":
    case "answer":
    case "refusal":
      return { ...event, text: "" };
    case "tool_result":
      return { ...event, output: "" };
    case "skill": {
      const { summary: _summary, output: _output, ...bare } = event;
      return bare;
    }
    case "restore":
      return { ...event, records: event.records.map((record) => ({ ...record, summary: "" })) };
    default:
      return event;
  }
}
