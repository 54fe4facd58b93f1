import type { WorldEvent } from "../../model";
import { startOf } from "../../world";

/** An event as the conversation first shows it. */
export interface EventExcerpt {
  seq: number;
  event: WorldEvent;
  /** Some of its text was left in the log. */
  isCut: boolean;
}

const LONGEST_TEXT = 6000;
const LONGEST_OUTPUT = 1000;
/** Past the first limit, each further text still keeps this much, so that a path after a long content is there. */
const SHORTEST_TEXT = 300;
const MOST_ITEMS = 100;
const MOST_DEPTH = 20;

export function excerptOfEvent(event: WorldEvent, seq: number): EventExcerpt {
  let room = event.type === "tool_result" ? LONGEST_OUTPUT : LONGEST_TEXT;
  let isCut = false;
  function cut(value: unknown, depth: number): unknown {
    if (typeof value === "string") {
      const kept = startOf(value, Math.max(room, SHORTEST_TEXT));
      room -= kept.length;
      isCut ||= kept.length < value.length;
      return kept;
    }
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value);
    const kept = entries.slice(0, depth > MOST_DEPTH || room < -LONGEST_TEXT ? 0 : MOST_ITEMS);
    isCut ||= kept.length < entries.length;
    const inner = kept.map(([name, item]) => [name, cut(item, depth + 1)] as const);
    return Array.isArray(value) ? inner.map(([, item]) => item) : Object.fromEntries(inner);
  }
  const texts = Object.entries(event).filter(([field]) => field === "text" || field === "output" || field === "args");
  const shortened = Object.fromEntries(texts.map(([field, value]) => [field, cut(value, 0)]));
  return { seq, event: { ...event, ...shortened }, isCut };
}
