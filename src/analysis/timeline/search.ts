import type { WorldEvent } from "../../model";

/** Fields that the workbench keeps for itself, which would match words and numbers that nobody sees. */
const UNSEEN = new Set(["at", "id", "call", "raw", "call_digest", "goal_digest"]);

function holds(value: unknown, lowerText: string): boolean {
  if (typeof value !== "object") return value !== undefined && String(value).toLowerCase().includes(lowerText);
  return value !== null && Object.values(value).some((inner) => holds(inner, lowerText));
}

/** Whether any of an event's values holds a text, which is given in lower case. */
export const mentions = (event: WorldEvent, lowerText: string): boolean =>
  Object.entries(event).some(([field, value]) => !UNSEEN.has(field) && holds(value, lowerText));
