import type { WorldEvent } from "../../model";

export const argumentText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value, null, 2);

export function mainTextsOf(event: WorldEvent): string[] {
  if (event.type === "message" || event.type === "prompt" || event.type === "answer") return [event.text];
  if (event.type === "tool_result" || event.type === "skill") return [event.output ?? ""];
  return event.type === "tool_call" ? Object.values(event.args).map(argumentText) : [];
}

/** Whether a hit of the search lies in what was said, asked or printed. */
export const mainTextHolds = (event: WorldEvent, sought: string): boolean =>
  mainTextsOf(event).some((text) => text.toLowerCase().includes(sought.toLowerCase()));
