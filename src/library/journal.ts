// The end of a live session's log: the world after it, kept in step with whoever else appends.
import { outputOf } from "../context/output";
import { parseEvent } from "../formats/session/event";
import { type Instant, type Project, projectForLog, type WorldEvent } from "../model";
import type { EventLog } from "../session";
import { initialWorld, loadShellFor, type Note, nextExpiry, reduceDraft, type World } from "../world";
import type { Log } from "./api";

export interface Store extends EventLog {
  /** False if nobody else can have appended. It is asked before every answer, so it must be quick. */
  mayHaveGrown(): boolean;
}

/** A session at one moment. `world` is to read only, and only until the session goes on. */
export interface Moment {
  project: Project;
  world: World;
  /** What is in R_Working. */
  output: string;
}

/** An event as it would be read back from the log, so that a replay sees what the session saw. */
export function checkedEvent(raw: unknown, place: string): WorldEvent {
  const event = parseEvent(JSON.parse(JSON.stringify(raw ?? null)));
  if (!event.ok) throw new TypeError(`${place}: ${event.problem}`);
  return event.value;
}

export async function storeOf(log: Log | undefined): Promise<Store> {
  if (log !== undefined && (typeof log.read !== "function" || typeof log.append !== "function"))
    throw new TypeError('A log is { read, append }. For a file, use openSession from "worldbench/node".');
  const earlier = ((await log?.read()) ?? []).map((event, index) =>
    checkedEvent(event, `Event ${index + 1} of the log`),
  );
  return {
    async *read() {
      yield earlier.splice(0);
    },
    async append(_, events) {
      await log?.append(structuredClone([...events]));
      return true;
    },
    mayHaveGrown: () => false,
  };
}

/** It keeps no events, so a long session costs no more than a short one. Its calls must not overlap. */
export class Journal {
  project: Project;
  /** The draft itself, at the time of the last event. */
  world: World;
  /** What is in R_Working. */
  output = "";
  /** What the reducer has noted since the owner last emptied this. */
  readonly notes: Note[] = [];
  readonly #listener = { note: (note: Note): void => void this.notes.push(note) };
  readonly #store: Store;
  readonly #ids = new Set<string>();

  constructor(project: Project, store: Store, openedAt: Instant) {
    this.project = project;
    this.#store = store;
    this.world = initialWorld(project, openedAt, this.#listener);
  }

  #reduce(events: readonly WorldEvent[]): void {
    const [first] = events;
    if (first && this.world.position === 0) {
      this.project = projectForLog(this.project, first);
      this.world = initialWorld(this.project, first.at);
    }
    const before = this.world.position;
    reduceDraft(this.project, this.world, events, this.#listener);
    for (const { id } of events) if (id !== undefined) this.#ids.add(id);
    const { outputSeq = 0 } = this.world.cycle;
    if (outputSeq === 0 || outputSeq > before) this.output = outputOf(events[outputSeq - before - 1]);
  }

  get mayBeBehind(): boolean {
    return this.#store.mayHaveGrown();
  }

  /** With `isHistory`, what the reducer notes on the way is dropped. */
  async catchUp(isHistory = false): Promise<void> {
    for await (const events of this.#store.read(this.world.position)) {
      await loadShellFor(events);
      this.#reduce(events);
      if (isHistory && events.length > 0) this.notes.length = 0;
    }
  }

  /** A log starts at its first event. Where time has counted since the session opened, that has to be a tick. */
  #opening(): WorldEvent[] {
    const { project, world } = this;
    if (world.position > 0) return [];
    const isTimed = project.machines.length + project.triggers.length > 0 || nextExpiry(world) !== undefined;
    return isTimed ? [{ at: world.startedAt, type: "tick" }] : [];
  }

  /** False, with nothing appended, if another writer got there first. Their events have then been read. */
  async append(events: readonly WorldEvent[]): Promise<boolean> {
    const unseen = events.filter(({ id }) => id === undefined || !this.#ids.has(id));
    if (unseen.length === 0) return true;
    const { position } = this.world;
    const all = [...this.#opening(), ...unseen];
    await loadShellFor(all);
    if (await this.#store.append(position, all)) {
      this.#reduce(all);
      return true;
    }
    await this.catchUp();
    if (this.world.position === position) throw new Error("it no longer holds the events that were read from it");
    return false;
  }
}
