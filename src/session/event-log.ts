import type { WorldEvent } from "../model";

/** Where a session's events are kept. A position is a count of events, and an event once appended never changes. */
export interface EventLog {
  /** The whole events after position `from` and up to `to` or the end, in the chunks that are cheapest to read. */
  read(from: number, to?: number): AsyncIterable<readonly WorldEvent[]>;
  /** Appends only if the log is still `position` events long. False means that another writer got there first. */
  append(position: number, events: readonly WorldEvent[]): Promise<boolean>;
}
