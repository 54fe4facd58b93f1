import type { Instant, Project, WorldEvent } from "../model";
import { advanceDraft, initialWorld, reduceDraft } from "./reducer";
import type { Note } from "./reduction";
import { cloneWorld, type World } from "./world";

/** How many events have been applied, and what time it is. Time passes between events. */
export interface Playhead {
  position: number;
  time: Instant;
}

const LEAST_SNAPSHOT_GAP = 4000;
/** A snapshot costs a copy of every fact, so larger worlds take them less often and an event's share stays level. */
const EVENTS_PER_FACT = 8;

/** The number of leading items that pass a test which, once failed, fails for all later items. */
export function countLeading<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A log under a project: gives the world at any playhead, from the nearest snapshot plus the events since. */
export class Replay {
  readonly project: Project;
  readonly #events: WorldEvent[] = [];
  /** The clock at each position, from 0. */
  readonly #clocks: Instant[] = [];
  readonly #ids = new Set<string>();
  readonly #snapshotGap: number | undefined;
  #notes: Note[] = [];
  #snapshots: World[] = [];
  #head: World;

  /** `startedAt` is the time of a log with no events yet. */
  constructor(
    project: Project,
    events: readonly WorldEvent[],
    options: { startedAt?: Instant; snapshotGap?: number } = {},
  ) {
    this.project = project;
    this.#snapshotGap = options.snapshotGap;
    this.#head = this.#begin(options.startedAt ?? 0);
    this.append(events);
  }

  get events(): readonly WorldEvent[] {
    return this.#events;
  }

  /** Everything derived up to the last event, in order. */
  get notes(): readonly Note[] {
    return this.#notes;
  }

  get end(): Playhead {
    return { position: this.#events.length, time: this.#head.clock };
  }

  #begin(startedAt: Instant): World {
    this.#notes = [];
    const world = initialWorld(this.project, startedAt, { note: (note) => this.#notes.push(note) });
    this.#snapshots = [cloneWorld(world)];
    this.#clocks[0] = startedAt;
    return world;
  }

  /** The events that `append` would take: those whose id is not in the log yet. */
  unseen(events: readonly WorldEvent[]): WorldEvent[] {
    const fresh = new Set<string>();
    return events.filter(({ id }) => id === undefined || (!this.#ids.has(id) && !fresh.has(id) && fresh.add(id)));
  }

  append(events: readonly WorldEvent[]): void {
    const taken = this.unseen(events);
    if (this.#events.length === 0 && taken[0]) this.#head = this.#begin(taken[0].at);
    const head = this.#head;
    let clock = head.clock;
    for (const event of taken) {
      if (event.id !== undefined) this.#ids.add(event.id);
      clock = Math.max(clock, event.at);
      this.#events.push(event);
      this.#clocks.push(clock);
    }
    const listener = { note: (note: Note) => this.#notes.push(note) };
    const nextSnapshotAt = (): number =>
      (this.#snapshots.at(-1)?.position ?? 0) +
      (this.#snapshotGap ?? Math.max(LEAST_SNAPSHOT_GAP, head.facts.size * EVENTS_PER_FACT));
    while (head.position < this.#events.length) {
      reduceDraft(
        this.project,
        head,
        this.#events,
        listener,
        head.position,
        Math.min(nextSnapshotAt(), this.#events.length),
      );
      if (head.position >= nextSnapshotAt()) this.#snapshots.push(cloneWorld(head));
    }
  }

  /** The clock just after the event at `position`. */
  clockAt(position: number): Instant {
    return this.#clocks[Math.max(0, Math.min(position, this.#events.length))] as Instant;
  }

  /** The position just before the first event later than `time`. */
  positionAt(time: Instant): number {
    return Math.max(0, countLeading(this.#clocks, (clock) => clock <= time) - 1);
  }

  /** How many of `notes` came with the events up to `position`. */
  noteCountAt(position: number): number {
    return countLeading(this.#notes, ({ seq }) => seq <= position);
  }

  /** The caller owns the result. `onNote` hears what time alone has brought about since the event at the playhead. */
  worldAt({ position, time }: Playhead, onNote?: (note: Note) => void): World {
    const target = Math.max(0, Math.min(position, this.#events.length));
    const nearest = countLeading(this.#snapshots, (snapshot) => snapshot.position <= target) - 1;
    const world = cloneWorld(target === this.#head.position ? this.#head : (this.#snapshots[nearest] as World));
    reduceDraft(this.project, world, this.#events, {}, world.position, target);
    advanceDraft(this.project, world, time, { note: onNote });
    return world;
  }
}
