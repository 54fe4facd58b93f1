import type { WorldEvent } from "../model";
import { countLeading } from "../world";
import type { EventLog } from "./event-log";

/** Sizes are rough counts of bytes in memory. This is that of an event without texts. */
export const EVENT_SIZE = 200;
const LEAST_CHUNK_SIZE = 250 * EVENT_SIZE;
/** Room for 1.2 million small events, which then need not be read again after an edit, or for 10 MB of text. */
const CACHE_WEIGHT = 240_000_000;
const TEXT_WEIGHT = 24;
const CHUNKS_READ_TOGETHER = 8;
/** `EVENT_SIZE` has room for a reported word of this length. */
const LONGEST_WORD = 32;

function sizeOfValue(value: unknown): number {
  if (typeof value === "string") return Math.max(0, value.length - LONGEST_WORD);
  return typeof value === "object" ? JSON.stringify(value).length : 0;
}

function sizeOf(event: WorldEvent): number {
  if (event.type === "observe" || event.type === "infer") return EVENT_SIZE + sizeOfValue(event.value);
  if (event.type === "tool_call") return EVENT_SIZE + JSON.stringify(event.args).length;
  const text = "output" in event ? event.output : "text" in event ? event.text : "";
  return EVENT_SIZE + (text?.length ?? 0);
}

/** The events after position `from` and up to `to`. */
interface Chunk {
  from: number;
  to: number;
  size: number;
  /** What it takes of the cache. Text weighs more than its size, so that large outputs stay in the log. */
  weight: number;
}

/** Where a log's chunks lie. */
export interface ChunkTable {
  chunks: Chunk[];
  tail: { from: number; size: number; events: WorldEvent[] };
}

/** Reads a log at any position. It knows where the chunks lie, and keeps those that were used last. */
export class ChunkCache {
  readonly log: EventLog;
  readonly #capacity: number;
  readonly leastChunkSize: number;
  #chunks: Chunk[] = [];
  #size = 0;
  /** The least recently used first. */
  readonly #held = new Map<Chunk, Promise<readonly WorldEvent[]>>();
  #heldWeight = 0;
  /** The events after the last chunk, which are too few to make one. */
  #tail: ChunkTable["tail"] = { from: 0, size: 0, events: [] };

  constructor(log: EventLog, capacity = CACHE_WEIGHT, leastChunkSize = LEAST_CHUNK_SIZE) {
    this.log = log;
    this.#capacity = capacity;
    this.leastChunkSize = leastChunkSize;
  }

  get length(): number {
    return this.#tail.from + this.#tail.events.length;
  }

  /** Of all the events that it knows of. */
  get size(): number {
    return this.#size + this.#tail.size;
  }

  save(): ChunkTable {
    return { chunks: [...this.#chunks], tail: { ...this.#tail, events: [...this.#tail.events] } };
  }

  /** Takes a table of the same log, in place of reading it. */
  restore({ chunks, tail }: ChunkTable): void {
    if (tail.from + tail.events.length <= this.length) return;
    this.#size = chunks.reduce((sum, { size }) => sum + size, 0);
    [this.#chunks, this.#tail] = [chunks, tail];
  }

  /** Takes note of the log's next events. */
  add(events: readonly WorldEvent[]): void {
    const tail = this.#tail;
    for (const event of events) {
      tail.events.push(event);
      tail.size += sizeOf(event);
    }
    if (tail.size < this.leastChunkSize) return;
    const bare = tail.events.length * EVENT_SIZE;
    const chunk = {
      from: tail.from,
      to: this.length,
      size: tail.size,
      weight: bare + (tail.size - bare) * TEXT_WEIGHT,
    };
    this.#chunks.push(chunk);
    this.#size += chunk.size;
    this.#hold(chunk, Promise.resolve(tail.events));
    this.#tail = { from: chunk.to, size: 0, events: [] };
  }

  /** The size of the chunk that ends at `position`; 0 if none does. */
  sizeEndingAt(position: number): number {
    const chunk = this.#chunks[countLeading(this.#chunks, ({ to }) => to < position)];
    return chunk?.to === position ? chunk.size : 0;
  }

  #release(chunk: Chunk): void {
    if (this.#held.delete(chunk)) this.#heldWeight -= chunk.weight;
  }

  #hold(chunk: Chunk, events: Promise<readonly WorldEvent[]>): void {
    this.#release(chunk);
    for (const oldest of this.#held.keys()) {
      if (this.#heldWeight + chunk.weight <= this.#capacity) break;
      this.#release(oldest);
    }
    this.#held.set(chunk, events);
    this.#heldWeight += chunk.weight;
  }

  async #load({ from, to }: Chunk): Promise<readonly WorldEvent[]> {
    let events: readonly WorldEvent[] = [];
    for await (const part of this.log.read(from, to)) events = events.concat(part);
    if (events.length < to - from) throw new Error("This session's events have been deleted since it was opened.");
    return events;
  }

  #eventsOf(chunk: Chunk): Promise<readonly WorldEvent[]> {
    const events = this.#held.get(chunk) ?? this.#load(chunk);
    this.#hold(chunk, events);
    // The reader that waits for it gets the failure, and the next one tries again.
    events.catch(() => this.#release(chunk));
    return events;
  }

  /** The events after position `from` and up to `to`, a chunk at a time. */
  async *read(from: number, to: number): AsyncGenerator<readonly WorldEvent[]> {
    let position = from;
    while (position < Math.min(to, this.#tail.from)) {
      const first = countLeading(this.#chunks, (chunk) => chunk.to <= position);
      const reads = this.#chunks
        .slice(first, first + CHUNKS_READ_TOGETHER)
        .filter((chunk) => chunk.from < to)
        .map((chunk) => [chunk, this.#eventsOf(chunk)] as const);
      for (const [chunk, events] of reads) {
        yield (await events).slice(position - chunk.from, to - chunk.from);
        position = chunk.to;
      }
    }
    if (position < to) yield this.#tail.events.slice(position - this.#tail.from, to - this.#tail.from);
  }
}
