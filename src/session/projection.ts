import type { Instant, Project, WorldEvent } from "../model";
import { initialWorld, type Listener, type Note, reduceDraft, type World } from "../world";

/** Something worked out from a log, by listening while the log is reduced. `State` is all that it has gathered. */
export interface Projection<State = unknown> extends Listener {
  /** Gets the draft that the log will be reduced into, to read only, and what was noted in making it. */
  start(world: World, notes: readonly Note[]): void;
  /** Plain data, which may share parts with the projection. */
  save(): State;
  /** Replaces all that it has gathered. It has been started. */
  restore(state: State): void;
}

/** A fold part of the way through its log, as plain data. It is a cache, and holds only under the same project. */
export interface Snapshot<State = unknown> {
  world: World;
  state: State;
}

/** Reduces a log in order and keeps none of it, so a growing log costs only its new events. */
export class Fold<P extends Projection = Projection> {
  readonly project: Project;
  readonly projection: P;
  #world: World | undefined;

  /** Without `startedAt`, the world starts at the time of the first event. */
  constructor(project: Project, projection: P, startedAt?: Instant) {
    this.project = project;
    this.projection = projection;
    if (startedAt !== undefined) this.#start(startedAt);
  }

  #start(startedAt: Instant): World {
    const notes: Note[] = [];
    this.#world = initialWorld(this.project, startedAt, { note: (note) => notes.push(note) });
    this.projection.start(this.#world, notes);
    return this.#world;
  }

  /** The draft itself, which the next events will change. */
  get world(): World {
    return this.#world ?? this.#start(0);
  }

  get position(): number {
    return this.#world?.position ?? 0;
  }

  /** Takes the log's next events. */
  read(events: readonly WorldEvent[]): this {
    if (events[0]) reduceDraft(this.project, this.#world ?? this.#start(events[0].at), events, this.projection);
    return this;
  }

  save(): Snapshot {
    return structuredClone({ world: this.world, state: this.projection.save() });
  }

  /** Goes on from a snapshot of the same log, project and projection. The caller gives it up. */
  resume({ world, state }: Snapshot): this {
    if (!(world.facts instanceof Map)) throw new Error("This snapshot holds no world.");
    Object.assign(this.#world ?? this.#start(world.startedAt), world);
    this.projection.restore(state);
    return this;
  }
}

/** Keeps every note. */
export class NoteList implements Projection<Note[]> {
  notes: Note[] = [];

  start(_: World, notes: readonly Note[]): void {
    this.notes = [...notes];
  }

  note(note: Note): void {
    this.notes.push(note);
  }

  save(): Note[] {
    return this.notes;
  }

  restore(notes: Note[]): void {
    this.notes = notes;
  }
}
