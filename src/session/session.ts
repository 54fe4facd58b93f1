import { type Instant, type Project, projectForLog, type WorldEvent } from "../model";
import {
  advanceDraft,
  cloneWorld,
  countLeading,
  loadShellFor,
  type Note,
  type Playhead,
  reduceDraft,
  type World,
} from "../world";
import { ChunkCache, EVENT_SIZE } from "./chunk-cache";
import type { EventLog } from "./event-log";
import { LogIndex } from "./log-index";
import { Fold } from "./projection";

interface SessionOptions {
  /** The time of a log with no events yet. */
  startedAt?: Instant;
  /** Gives the logged events that follow position `from` as the project spells their names. */
  spell?(events: readonly WorldEvent[], from: number): readonly WorldEvent[];
}

/** A fork has the first `position` events, then `replacement`, then those after the first `resumeAt`. */
interface ForkRequest {
  position: number;
  replacement: readonly WorldEvent[];
  resumeAt?: number;
  /** Positions at which a new part begins, besides the two ends of the replacement. */
  splitAt?: readonly number[];
  /** Hears that a part is about to be written, and the position that it is copied from, if it is a copy. */
  onPart?(from: number | undefined): void;
  /** Hears how much is done, from 0 to 1, and stops the work by throwing. */
  onProgress?(fraction: number): unknown;
}

/** A snapshot costs a copy of every fact, so larger worlds take them less often and an event's share stays level. */
const EVENTS_PER_FACT = 8;
/** Of the smallest size, which makes 4,000 events without texts. */
const LEAST_CHUNKS_BETWEEN_SNAPSHOTS = 16;
const MOST_EVENTS_PER_CHUNK = 1000;

/** Nothing simulates a fork. What the run went on to say becomes a tick, so that events keep their numbers. */
const unsimulated = (event: WorldEvent, isAfterFork: boolean): WorldEvent =>
  event.type === "verdict" || (event.type === "truth" && isAfterFork) ? { at: event.at, type: "tick" } : event;

/**
 * A log under a project. It gives the world at any playhead, from the nearest snapshot and the events since, which it
 * reads from the log. Calls that add events must not overlap; reading may go on meanwhile.
 */
export class Session {
  readonly #chunks: ChunkCache;
  readonly #options: SessionOptions;
  #head: Fold<LogIndex>;
  /** Taken where chunks end, so that a seek reads as few as it can. */
  #snapshots: World[];
  #sizeSinceSnapshot = 0;
  #first: WorldEvent | undefined;
  #last: WorldEvent | undefined;
  /** Gathered when an event with an id is first appended. */
  #ids: Set<string> | undefined;

  /** It holds no events until it has caught up. Sessions of one log may share a cache. */
  constructor(project: Project, log: EventLog | ChunkCache, options: SessionOptions = {}) {
    this.#chunks = log instanceof ChunkCache ? log : new ChunkCache(log);
    this.#options = options;
    this.#head = new Fold(project, new LogIndex(), options.startedAt ?? 0);
    this.#snapshots = [cloneWorld(this.#head.world)];
  }

  /** With the lifetimes that a simulated run tried. */
  get project(): Project {
    return this.#head.project;
  }

  /** Replaced when the first event comes, which sets the time of the start. */
  get index(): LogIndex {
    return this.#head.projection;
  }

  get end(): Playhead {
    return { position: this.#head.position, time: this.#head.world.clock };
  }

  get firstEvent(): WorldEvent | undefined {
    return this.#first;
  }

  get lastEvent(): WorldEvent | undefined {
    return this.#last;
  }

  #spelled(events: readonly WorldEvent[], from: number): readonly WorldEvent[] {
    return this.#options.spell?.(events, from) ?? events;
  }

  #reduce(logged: readonly WorldEvent[]): void {
    const events = this.#spelled(logged, this.#head.position);
    if (!events[0]) return;
    if (!this.#first) {
      this.#first = events[0];
      this.#head = new Fold(projectForLog(this.project, this.#first), new LogIndex(), this.#first.at);
      this.#snapshots = [cloneWorld(this.#head.world)];
    }
    const { world } = this.#head.read(events);
    this.#last = events.at(-1);
    if (this.#ids) for (const { id } of events) if (id !== undefined) this.#ids.add(id);
    const size = this.#chunks.sizeEndingAt(world.position);
    this.#sizeSinceSnapshot += size;
    const leastGap = LEAST_CHUNKS_BETWEEN_SNAPSHOTS * this.#chunks.leastChunkSize;
    if (size === 0 || this.#sizeSinceSnapshot < Math.max(leastGap, world.facts.size * EVENTS_PER_FACT * EVENT_SIZE))
      return;
    this.#snapshots.push(cloneWorld(world));
    this.#sizeSinceSnapshot = 0;
  }

  #takeIn(logged: readonly WorldEvent[]): void {
    for (let from = 0; from < logged.length; from += MOST_EVENTS_PER_CHUNK) {
      const events = logged.slice(from, from + MOST_EVENTS_PER_CHUNK);
      this.#chunks.add(events);
      this.#reduce(events);
    }
  }

  /** Takes in what the log holds beyond `end`, up to position `to`. `onRead` stops the work by throwing. */
  async catchUp(to?: number, onRead?: (position: number) => unknown): Promise<this> {
    for await (const events of this.#chunks.read(this.#head.position, this.#chunks.length)) {
      await loadShellFor(events);
      this.#reduce(events);
      await onRead?.(this.#head.position);
    }
    for await (const events of this.#chunks.log.read(this.#head.position, to)) {
      await loadShellFor(events);
      this.#takeIn(events);
      await onRead?.(this.#head.position);
    }
    return this;
  }

  /** The events that `append` would take: those whose id is not in the log yet. */
  async unseen(events: readonly WorldEvent[]): Promise<readonly WorldEvent[]> {
    if (events.every(({ id }) => id === undefined)) return events;
    const ids = this.#ids ?? new Set<string>();
    if (!this.#ids) {
      for await (const logged of this.#chunks.read(0, this.#head.position))
        for (const { id } of logged) if (id !== undefined) ids.add(id);
    }
    this.#ids = ids;
    const fresh = new Set<string>();
    return events.filter(({ id }) => id === undefined || (!ids.has(id) && !fresh.has(id) && fresh.add(id)));
  }

  /** False, with nothing appended, if another writer has made the log longer than `end`. */
  async append(events: readonly WorldEvent[]): Promise<boolean> {
    await loadShellFor(events);
    const unseen = await this.unseen(events);
    if (!(await this.#chunks.log.append(this.#head.position, unseen))) return false;
    this.#takeIn(unseen);
    return true;
  }

  /** Fills an empty session with a changed copy of this one's log. */
  async fork(into: Session, request: ForkRequest): Promise<Session> {
    const { replacement, resumeAt = Number.POSITIVE_INFINITY, splitAt = [], onPart, onProgress } = request;
    const end = this.#head.position;
    // A fork of a run keeps the first event, and with it the lifetimes that the run tried.
    const kept = this.#first?.type === "scenario" ? 1 : 0;
    const within = (position: number): number => Math.min(Math.max(kept, position), end);
    const [head, tail] = [within(request.position), within(resumeAt)];
    const write = async (events: readonly WorldEvent[], isAfterFork: boolean): Promise<void> => {
      if (!(await into.append(events.map((event) => unsimulated(event, isAfterFork)))))
        throw new Error("A fork needs a log of its own, but this one has other events.");
      await onProgress?.(into.end.position / (head + replacement.length + end - tail));
    };
    const copy = async (from: number, to: number, isAfterFork: boolean): Promise<void> => {
      const starts = from < to ? [...new Set([from, ...splitAt.filter((at) => at > from && at < to)])] : [];
      for (const [index, start] of starts.entries()) {
        onPart?.(start);
        for await (const events of this.#chunks.read(start, starts[index + 1] ?? to)) await write(events, isAfterFork);
      }
    };
    // The fork's own events must not be read back before all of it has been stored.
    into.#ids = new Set();
    await copy(0, head, false);
    onPart?.(undefined);
    await write(replacement, true);
    await copy(tail, end, true);
    into.#ids = undefined;
    return into;
  }

  /** The whole events after position `from` and up to `to`, a chunk at a time. */
  async *read(from = 0, to = Number.POSITIVE_INFINITY): AsyncGenerator<readonly WorldEvent[]> {
    let position = Math.max(0, from);
    for await (const events of this.#chunks.read(position, Math.min(to, this.#head.position))) {
      yield this.#spelled(events, position);
      position += events.length;
    }
  }

  /** Brings a fold of this log up to its end, or at most `count` events nearer. Calls for one fold may overlap. */
  async readInto(fold: Fold, count = Number.POSITIVE_INFINITY, betweenChunks?: () => unknown): Promise<void> {
    let position = fold.position;
    for await (const events of this.read(position, position + count)) {
      fold.read(events.slice(fold.position - position));
      position += events.length;
      if (position < this.#head.position) await betweenChunks?.();
    }
  }

  async eventAt(seq: number): Promise<WorldEvent | undefined> {
    for await (const [event] of this.read(seq - 1, seq)) return event;
  }

  /** The caller owns the result. `onNote` hears what time alone has brought about since the event at the playhead. */
  async worldAt({ position, time }: Playhead, onNote?: (note: Note) => void): Promise<World> {
    const { project, world: head } = this.#head;
    const target = Math.max(0, Math.min(position, head.position));
    const nearest = countLeading(this.#snapshots, (snapshot) => snapshot.position <= target) - 1;
    const world = cloneWorld(target === head.position ? head : (this.#snapshots[nearest] as World));
    for await (const events of this.read(world.position, target)) reduceDraft(project, world, events);
    advanceDraft(project, world, time, { note: onNote });
    return world;
  }
}
