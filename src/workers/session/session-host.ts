import type { EditResult } from "../../formats";
import type {
  Diagnostic,
  Instant,
  Parsed,
  Project,
  ProjectEdit,
  ProjectFile,
  RawSpan,
  ScenarioEvent,
  WorldEvent,
} from "../../model";
import { loggedRun, type RunMoment } from "../../simulation";
import * as store from "../../store";
import {
  FactChronicle,
  type FactHistory,
  type Naming,
  type Note,
  type Playhead,
  type Replay,
  type World,
} from "../../world";
import { type EventEffect, effectOf, partnerOf, type RawRecord, rawRecord } from "./event-detail";
import { changedProject, loadProject } from "./open-project";
import {
  emptySession,
  extend,
  loadSession,
  type OnProgress,
  type OpenSession,
  paced,
  readOn,
  underProject,
} from "./open-session";
import { namingAt, spelledFor, stretchesOf } from "./session-names";
import { forkName, unusedName } from "./unused-name";

export interface Opened {
  project: Project;
  files: readonly ProjectFile[];
  revision: string;
  /** Which project the session was recorded under: the current one, an earlier one, or an earlier one that is shown. */
  recordedUnder: "current" | "earlier" | "shown";
  /** What was skipped when the session was imported. */
  skipped: Diagnostic[];
}

/** Events on their way into a fork, with the names that they were logged under. */
interface LogPart {
  naming: Naming;
  chunks: AsyncIterable<WorldEvent[]> | WorldEvent[][];
  isHead?: boolean;
}

export interface Changed {
  /** Undefined when only positions changed. */
  project: Project | undefined;
  revision: string;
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
  /** It came from elsewhere, and is evidence: only its own files can add to it. */
  isRecording: boolean;
  /** Of a simulated run, or of a fork of one. */
  opening: ScenarioEvent | undefined;
  /** Only a whole run has a truth and a verdict. */
  run: RunMoment | undefined;
}

export interface EventRow {
  seq: number;
  event: WorldEvent;
  notes: Note[];
  /** The call that a result answers, or a call's first result, if it is near. */
  partner?: { seq: number; event: WorldEvent };
}

/** A position alone means just after that event; a time alone, the position that was current then. */
export type Seek = Partial<Playhead>;

const NOTES_IN_A_FRAME = 500;
const EVENTS_PER_HISTORY_SLICE = 20_000;
const CHUNKS_IN_AN_ANSWER = 16;

/** Nothing simulates a fork. What the run went on to say becomes a tick, so that events keep their numbers. */
const unsimulated = (event: WorldEvent, isAfterFork: boolean): WorldEvent =>
  event.type === "verdict" || (event.type === "truth" && isAfterFork) ? { at: event.at, type: "tick" } : event;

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

  async open(sessionId: string, isAsRecorded: boolean, onProgress?: OnProgress): Promise<Opened> {
    const session = await this.#database.sessions.get(sessionId);
    if (!session) throw new Error("That session is not in this browser.");
    const source = await loadProject(this.#database, session.projectId, isAsRecorded ? session.revision : undefined);
    const open = await loadSession(this.#database, session, source, onProgress);
    // The last moment to give up, while the earlier session is still the open one.
    await onProgress?.(1);
    this.#open = open;
    this.#chronicle = undefined;
    const recording =
      session.recordingId === undefined ? undefined : await this.#database.recordings.get(session.recordingId);
    const hasChanged = await store.differsInMeaning(
      this.#database,
      session.projectId,
      session.revision,
      source.row.revision,
    );
    const recordedUnder = !hasChanged ? "current" : isAsRecorded ? "shown" : "earlier";
    return {
      project: this.#open.replay.project,
      files: source.files,
      revision: source.revision,
      recordedUnder,
      skipped: recording?.diagnostics ?? [],
    };
  }

  /** Another session, under the open project. The caller owns it. */
  async replayOfSession(id: string): Promise<Replay> {
    const session = await store.readSession(this.#database, id);
    return (await loadSession(this.#database, session, this.#current().source)).replay;
  }

  /** What the edits would do to the files. Nothing is changed yet. */
  async splice(edits: ProjectEdit[]): Promise<Parsed<EditResult>> {
    const { applyEdits } = await import("../../formats/edit/apply-edits");
    return applyEdits(this.#current().source.files, edits);
  }

  /** Changes the project's files, and derives the session again. The log stays as it is. */
  async change(change: store.ProjectChange): Promise<Changed> {
    const open = this.#current();
    const source = await changedProject(this.#database, open.source, change);
    const isSame = source.project === open.source.project;
    this.#open = isSame ? { ...open, source } : await underProject(this.#database, open, source);
    return { project: isSame ? undefined : this.#open.replay.project, revision: source.revision };
  }

  /** Takes in what another tab has appended. */
  async catchUp(): Promise<void> {
    const open = this.#current();
    open.session = (await this.#database.sessions.get(open.session.id)) ?? open.session;
    await readOn(this.#database, open);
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
    const run = loggedRun(replay)?.at(position);
    const time = Math.min(seek.time ?? loggedAt, nextEventAt, run ? end.time : Number.POSITIVE_INFINITY);
    const world = replay.worldAt({ position, time }, (note) => notes.push(note));
    const opening = replay.events[0]?.type === "scenario" ? replay.events[0] : undefined;
    const isRecording = store.isRecording(session, replay.events[0]);
    const latestNotes = notes.slice(-NOTES_IN_A_FRAME);
    return { session, world, notes: latestNotes, loggedAt, nextEventAt, end, isRecording, opening, run };
  }

  /** Appends after `position`. A log that goes on from there, a run and a recording are forked, and the fork is opened. */
  async append(position: number, events: WorldEvent[], onProgress?: OnProgress): Promise<Frame> {
    const open = this.#current();
    const isReadOnly = loggedRun(open.replay) !== undefined || store.isRecording(open.session, open.replay.events[0]);
    if (position === open.replay.end.position && !isReadOnly) {
      const unseen = open.replay.unseen(events);
      const revision = unseen.some(({ type }) => type !== "tick") ? open.source.revision : undefined;
      const { row } = open.source;
      const renameCount = revision === row.revision ? row.renames.length : undefined;
      const session = await store.appendEvents(
        this.#database,
        open.session.id,
        position,
        unseen,
        revision,
        renameCount,
      );
      if (session) {
        open.session = session;
        extend(open, unseen);
        return this.frameAt({});
      }
    }
    return this.fork(position, events, onProgress);
  }

  /** Adds to an imported session what its files have gained. It need not be the open one. */
  async appendRecorded(sessionId: string, events: WorldEvent[], pieces: store.FilePiece[]): Promise<void> {
    const database = this.#database;
    const open = this.#open?.session.id === sessionId ? this.#open : undefined;
    await database.transaction("rw", database.tables, async () => {
      const { length, recordingId } = await store.readSession(database, sessionId);
      if (recordingId !== undefined) await store.addPieces(database, recordingId, pieces);
      await store.appendEvents(database, sessionId, length, open?.replay.unseen(events) ?? events);
    });
    if (open) await this.catchUp();
  }

  async fork(position: number, events: WorldEvent[], onProgress?: OnProgress): Promise<Frame> {
    // A fork from before the first event still starts at the log's first time.
    const start: WorldEvent[] = position > 0 ? [] : [{ at: this.#current().replay.clockAt(0), type: "tick" }];
    return this.forkWith(position, [...start, ...events], Number.POSITIVE_INFINITY, undefined, onProgress);
  }

  /** Opens a new session: the first `position` events, then `replacement`, then those after the first `resumeAt`. */
  async forkWith(
    position: number,
    replacement: WorldEvent[],
    resumeAt: number,
    name?: string,
    onProgress?: OnProgress,
  ): Promise<Frame> {
    const database = this.#database;
    const { session: parent, source, replay } = this.#current();
    const { id, projectId, recordingId, isUntimed } = parent;
    const fields = {
      projectId,
      recordingId,
      isUntimed,
      revision: source.revision,
      parent: { id, name: parent.name, position },
    };
    // A fork of a run keeps the first event, and with it the lifetimes that the run tried.
    const kept = replay.events[0]?.type === "scenario" ? 1 : 0;
    const [head, tail] = [Math.max(kept, position), Math.min(Math.max(kept, resumeAt), replay.end.position)];
    const copies = (from: number, to: number, isHead?: boolean): LogPart[] =>
      stretchesOf(parent, source, from, to).map(({ end, ...naming }) => ({
        naming,
        chunks: store.readEvents(database, id, naming.position, end),
        isHead,
      }));
    const naming = namingAt(head, parent, source);
    // The empty part dates whatever is added to the fork later.
    const parts: LogPart[] = [
      ...copies(0, head, true),
      { naming, chunks: [replacement] },
      ...copies(tail, replay.end.position),
      { naming, chunks: [] },
    ];
    const length = head + replacement.length + replay.end.position - tail;
    const ids = new Set<string>();
    const report = paced(onProgress);
    let fork: OpenSession | undefined;
    // It is replayed as it is written, so that it can be given up until the very end.
    const fill = async (writer: store.SessionWriter): Promise<void> => {
      const siblings = await database.sessions.where({ projectId }).toArray();
      const unused = name === undefined ? forkName(parent.name, siblings) : unusedName(name, siblings);
      fork = emptySession(writer.begin({ ...fields, name: unused }), source);
      for (const part of parts) {
        const { session, logged } = fork;
        if (source.row.renames.length > 0)
          session.namings = [...(session.namings ?? []), { ...part.naming, position: logged.length }];
        for await (const events of part.chunks) {
          const unseen = events.filter(({ id }) => id === undefined || (!ids.has(id) && ids.add(id)));
          const copied = unseen.map((event) => unsimulated(event, !part.isHead));
          await writer.add(copied);
          extend(fork, copied);
          await report(fork.logged.length / length);
        }
      }
      // A parent that another tab has deleted reads as a shorter log.
      await store.readSession(database, id);
    };
    await store.writeSessions(database, fill, () => onProgress?.(1));
    this.#open = fork;
    return this.frameAt({});
  }

  /** Chunks of a session of the open project, with their whole texts and under the project's current names. */
  async *storedEvents(sessionId: string, from = 0, to?: number): AsyncGenerator<readonly WorldEvent[]> {
    const { source, session: open } = this.#current();
    const session = open.id === sessionId ? open : await store.readSession(this.#database, sessionId);
    let position = from;
    for await (const events of store.readEvents(this.#database, sessionId, from, to)) {
      yield spelledFor(source, session, events, position);
      position += events.length;
    }
  }

  async storedEvent(seq: number): Promise<WorldEvent | undefined> {
    for await (const [event] of this.storedEvents(this.#current().session.id, seq - 1, seq)) return event;
  }

  /** For another worker: the first few chunks after position `from`, up to position `to`. None at the log's end. */
  async storedChunks(sessionId: string, from: number, to: number): Promise<(readonly WorldEvent[])[]> {
    const chunks = [];
    for await (const events of this.storedEvents(sessionId, from, to)) {
      if (chunks.push(events) === CHUNKS_IN_AN_ANSWER) break;
    }
    return chunks;
  }

  effectOf(seq: number): EventEffect {
    return effectOf(this.#current().replay, seq);
  }

  rawRecord(recordingId: string, span: RawSpan): Promise<RawRecord | undefined> {
    return rawRecord(this.#database, recordingId, span);
  }

  /** The events from `firstSeq` to `lastSeq`, each with what it brought about. */
  rows(firstSeq: number, lastSeq: number): EventRow[] {
    const { replay } = this.#current();
    return replay.events.slice(firstSeq - 1, lastSeq).map((event, index) => {
      const seq = firstSeq + index;
      return {
        seq,
        event,
        partner: partnerOf(replay.events, seq),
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
}
