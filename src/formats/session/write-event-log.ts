import { formatInstant, type WorldEvent } from "../../model";

/** Times are written as ISO 8601, except those that it would round. */
export function writeEventLog(events: readonly WorldEvent[]): string {
  return events
    .map(({ at, type, ...fields }) => {
      const isIsoExact = Number.isInteger(at) && at >= 0;
      return `${JSON.stringify({ at: isIsoExact ? formatInstant(at) : at, type, ...fields })}\n`;
    })
    .join("");
}
