import { applyEdits, type EditResult, writeEventLog } from "../formats";
import type { Instant, Parsed, Project, ProjectEdit, ProjectFile, WorldEvent } from "../model";
import * as store from "../store";
import {
  FactChronicle,
  type FactHistory,
  type Note,
  type Playhead,
  Replay,
  underCurrentNames,
  type World,
} from "../world";
import { changedProject, loadProject, type OpenProject } from "./open-project";

export interface Opened {
  project: Project;
  files: readonly ProjectFile[];
  revision: string;
  /** Which project the session was recorded under: the current one, an earlier one, or an earlier one that is shown. */
  recordedUnder: "current" | "earlier" | "shown";
}

export interface Changed {
  /** Undefined when only positions changed. */
  project: Project | undefined;
  revision: string;
}

interface OpenSession {
  session: store.SessionRow;
  source: OpenProject;
  /** As stored. The replay holds the same events under the project's current names. */
  logged: WorldEvent[];
  replay: Replay;
}

function replayOf({ project, row }: OpenProject, logged: readonly WorldEvent[], session: store.SessionRow): Replay {
  return new Replay(project, underCurrentNames(project, row.renames, logged), { startedAt: session.createdAt });
}

function extend({ logged, replay, source }: OpenSession, events: readonly WorldEvent[]): void {
  for (const event of events) logged.push(event);
  replay.append(underCurrentNames(source.project, source.row.renames, events));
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
  #open: OpenSession | undefined;
  #chronicle: FactChronicle | undefined;

  constructor(database: store.Database) {
    this.#database = database;
  }

  #current(): OpenSession {
    if (!this.#open) throw new Error("No session is open.");
    return this.#open;
  }

  /** For the worker's other hosts, which only read it. */
  get opened(): Pick<OpenSession, "session" | "replay"> {
    return this.#current();
  }

  async open(sessionId: string, isAsRecorded: boolean): Promise<Opened> {
    const session = await this.#database.sessions.get(sessionId);
    if (!session) throw new Error("That session is not in this browser.");
    const source = await loadProject(this.#database, session.projectId, isAsRecorded ? session.revision : undefined);
    const logged = await store.readEvents(this.#database, sessionId);
    this.#open = { session, source, logged, replay: replayOf(source, logged, session) };
    const hasChanged = await store.differsInMeaning(
      this.#database,
      session.projectId,
      session.revision,
      source.row.revision,
    );
    const recordedUnder = !hasChanged ? "current" : isAsRecorded ? "shown" : "earlier";
    return { project: source.project, files: source.files, revision: source.revision, recordedUnder };
  }

  /** What the edits would do to the files. Nothing is changed yet. */
  splice(edits: ProjectEdit[]): Parsed<EditResult> {
    return applyEdits(this.#current().source.files, edits);
  }

  /** Changes the project's files, and derives the session again. The log stays as it is. */
  async change(change: store.ProjectChange): Promise<Changed> {
    const open = this.#current();
    const source = await changedProject(this.#database, open.source, change);
    const project = source.project === open.source.project ? undefined : source.project;
    this.#open = { ...open, source, replay: project ? replayOf(source, open.logged, open.session) : open.replay };
    return { project, revision: source.revision };
  }

  /** Takes in what another tab has appended. */
  async catchUp(): Promise<void> {
    const open = this.#current();
    extend(open, await store.readEvents(this.#database, open.session.id, open.replay.end.position));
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
      const revision = unseen.some(({ type }) => type !== "tick") ? open.source.revision : undefined;
      const session = await store.appendEvents(this.#database, open.session.id, position, unseen, revision);
      if (session) {
        open.session = session;
        extend(open, unseen);
        return this.frameAt({});
      }
    }
    return this.fork(position, events);
  }

  async fork(position: number, events: WorldEvent[]): Promise<Frame> {
    const { session: parent, source, replay, logged } = this.#current();
    // A branch from before the first event still starts at the log's first time.
    const shared: WorldEvent[] = position > 0 ? logged.slice(0, position) : [{ at: replay.clockAt(0), type: "tick" }];
    const branch = { session: parent, source, logged: shared, replay: replayOf(source, shared, parent) };
    extend(branch, branch.replay.unseen(events));
    const session = await store.forkSession(this.#database, { ...parent, revision: source.revision }, position, shared);
    this.#open = { ...branch, session };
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
