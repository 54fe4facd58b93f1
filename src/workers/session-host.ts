import { readProject, writeEventLog } from "../formats";
import type { Instant, Project, ProjectFile, WorldEvent } from "../model";
import * as store from "../store";
import { FactChronicle, type FactHistory, type Note, type Playhead, Replay, type World } from "../world";

export interface Opened {
  project: Project;
  files: ProjectFile[];
}

/** Everything that the panels need at one playhead. */
export interface Frame {
  session: store.SessionRow;
  world: World;
  /** The latest notes up to the playhead, oldest first. */
  notes: Note[];
  /** The clock just after the event at the playhead. `world.clock` is later when time has passed since. */
  loggedAt: Instant;
  /** The clock after the next event; infinite at the end of the log. */
  nextEventAt: Instant;
  end: Playhead;
}

export interface EventRow {
  seq: number;
  event: WorldEvent;
  notes: Note[];
}

/** A position alone means just after that event; a time alone, the position that was current then. */
export type Seek = Partial<Playhead>;

const NOTES_IN_A_FRAME = 500;
const EVENTS_PER_EXPORT_PART = 10_000;
const EVENTS_PER_HISTORY_SLICE = 20_000;

/** Holds the open session's log, and answers for the world at any playhead. Calls that change it must not overlap. */
export class SessionHost {
  readonly #database: store.Database;
  #open: { session: store.SessionRow; replay: Replay } | undefined;
  #chronicle: FactChronicle | undefined;

  constructor(database: store.Database) {
    this.#database = database;
  }

  #current(): { session: store.SessionRow; replay: Replay } {
    if (!this.#open) throw new Error("No session is open.");
    return this.#open;
  }

  async open(sessionId: string): Promise<Opened> {
    const session = await this.#database.sessions.get(sessionId);
    const row = session && (await this.#database.projects.get(session.projectId));
    if (!session || !row) throw new Error("That session is not in this browser.");
    const files = await store.readRevision(this.#database, row.id, row.revision);
    const project = readProject(files);
    const events = await store.readEvents(this.#database, sessionId);
    this.#open = { session, replay: new Replay(project, events, { startedAt: session.createdAt }) };
    return { project, files };
  }

  /** Takes in what another tab has appended. */
  async catchUp(): Promise<void> {
    const open = this.#current();
    open.replay.append(await store.readEvents(this.#database, open.session.id, open.replay.end.position));
    open.session = (await this.#database.sessions.get(open.session.id)) ?? open.session;
  }

  frameAt(seek: Seek): Frame {
    const { session, replay } = this.#current();
    const { end } = replay;
    const wanted = seek.position ?? (seek.time === undefined ? end.position : replay.positionAt(seek.time));
    const position = Math.max(0, Math.min(wanted, end.position));
    const loggedAt = replay.clockAt(position);
    const nextEventAt = position < end.position ? replay.clockAt(position + 1) : Number.POSITIVE_INFINITY;
    const noteCount = replay.noteCountAt(position);
    const notes = replay.notes.slice(Math.max(0, noteCount - NOTES_IN_A_FRAME), noteCount);
    const world = replay.worldAt({ position, time: Math.min(seek.time ?? loggedAt, nextEventAt) }, (note) =>
      notes.push(note),
    );
    return { session, world, notes: notes.slice(-NOTES_IN_A_FRAME), loggedAt, nextEventAt, end };
  }

  /** Appends after `position`. If the log goes on from there, the session is branched and the branch is opened. */
  async append(position: number, events: WorldEvent[]): Promise<Frame> {
    const open = this.#current();
    if (position === open.replay.end.position) {
      const unseen = open.replay.unseen(events);
      const session = await store.appendEvents(this.#database, open.session.id, position, unseen);
      if (session) {
        open.session = session;
        open.replay.append(unseen);
        return this.frameAt({});
      }
    }
    return this.fork(position, events);
  }

  async fork(position: number, events: WorldEvent[]): Promise<Frame> {
    const { session, replay } = this.#current();
    // A branch from before the first event still starts at the log's first time.
    const shared: readonly WorldEvent[] =
      position > 0 ? replay.events.slice(0, position) : [{ at: replay.clockAt(0), type: "tick" }];
    const branch = new Replay(replay.project, shared);
    branch.append(events);
    this.#open = { session: await store.forkSession(this.#database, session, position, branch.events), replay: branch };
    return this.frameAt({});
  }

  /** The events from `firstSeq` to `lastSeq`, each with what it brought about. */
  rows(firstSeq: number, lastSeq: number): EventRow[] {
    const { replay } = this.#current();
    return replay.events.slice(firstSeq - 1, lastSeq).map((event, index) => {
      const seq = firstSeq + index;
      return {
        seq,
        event,
        notes: replay.notes.slice(replay.noteCountAt(seq === 1 ? -1 : seq - 1), replay.noteCountAt(seq)),
      };
    });
  }

  /** Reads a long log in slices, so that seeking goes on meanwhile. Undefined once another fact has been asked for. */
  async factHistory(key: string, position: number): Promise<FactHistory | undefined> {
    const { replay } = this.#current();
    const held = this.#chronicle;
    const isReusable = held?.replay === replay && held.key === key && held.startedAt === replay.clockAt(0);
    const chronicle = isReusable ? held : new FactChronicle(replay, key);
    this.#chronicle = chronicle;
    while (!chronicle.readOn(EVENTS_PER_HISTORY_SLICE)) {
      await new Promise((resume) => setTimeout(resume));
      if (this.#chronicle !== chronicle) return undefined;
    }
    return chronicle.historyAt(position);
  }

  exportLog(): Blob {
    const { events } = this.#current().replay;
    const parts: string[] = [];
    for (let from = 0; from < events.length; from += EVENTS_PER_EXPORT_PART) {
      parts.push(writeEventLog(events.slice(from, from + EVENTS_PER_EXPORT_PART)));
    }
    return new Blob(parts, { type: "application/x-ndjson" });
  }
}
