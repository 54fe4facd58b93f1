import type { EditResult } from "../../formats";
import type { Diagnostic, Parsed, Project, ProjectEdit, ProjectFile, RawSpan, WorldEvent } from "../../model";
import { SavedFold, type Session } from "../../session";
import type { FactHistoryBuilder } from "../../session/fact-history";
import * as store from "../../store";
import type { FactHistory, Note } from "../../world";
import { BackgroundReplay } from "./background-replay";
import { takesBuiltInRules, withChosenRules } from "./built-in-rules";
import { type EventEffect, effectOf, type RawRecord, type ReportDetail, rawRecord, reportOf } from "./event-detail";
import { type Frame, readFrame, type Seek } from "./frame";
import { changedProject, loadProject, type OpenProject } from "./open-project";
import {
  catchUp,
  emptySession,
  type OnProgress,
  type OpenSession,
  paced,
  reopened,
  underProject,
} from "./open-session";
import type { RuleChoice } from "./rule-choice";
import { spelledFor } from "./session-names";
import { storeFork } from "./store-fork";

export interface Opened {
  /** What the log is read under: the open project, or the built-in rules. */
  project: Project;
  /** The open project, if the log is read under the built-in rules. `files` are always its files. */
  own: Project | undefined;
  takesBuiltInRules: boolean;
  files: readonly ProjectFile[];
  revision: string;
  /** Which project the session was recorded under: the current one, an earlier one, or an earlier one that is shown. */
  recordedUnder: "current" | "earlier" | "shown";
  /** What was skipped when the session was imported. */
  skipped: Diagnostic[];
}

interface Changed {
  /** The open project. Undefined when only positions changed. */
  project: Project | undefined;
  revision: string;
}

export interface EventRow {
  seq: number;
  event: WorldEvent;
  notes: Note[];
  /** The call that a result answers, or a call's first result. */
  partner?: { seq: number; event: WorldEvent };
}

const EVENTS_PER_HISTORY_SLICE = 20_000;
/** The plots of a sensor log that are on screen together, and the inspector's. */
const MOST_HISTORIES = 8;
const CHUNKS_IN_AN_ANSWER = 16;

/** Holds the open session, and answers for the world at any playhead. Calls that change it must not overlap. */
export class SessionHost {
  readonly #database: store.Database;
  readonly #cache: store.SessionCache | undefined;
  #open: OpenSession | undefined;
  /** Of the open session, unless that was whole when it was opened. */
  #replay: BackgroundReplay | undefined;
  #histories: { index: object; folds: Map<string, SavedFold<FactHistoryBuilder>> } | undefined;
  #lastFrame: Promise<unknown> = Promise.resolve();

  constructor(database: store.Database, cache?: store.SessionCache) {
    this.#database = database;
    this.#cache = cache;
  }

  #empty(row: store.SessionRow, source: OpenProject): OpenSession {
    return emptySession(new store.StoredLog(this.#database, row), source, this.#cache);
  }

  #current(): OpenSession {
    if (!this.#open) throw new Error("No session is open.");
    return this.#open;
  }

  /** For the worker's other hosts, which only read it. */
  get opened(): Pick<OpenSession, "session" | "run" | "source" | "cache"> & { row: store.SessionRow } {
    const { log, session, run, source, cache } = this.#current();
    return { row: log.row, session, run, source, cache };
  }

  get isCatchingUp(): boolean {
    return this.#replay?.isWhole === false;
  }

  /** Resolves once the open session holds all of its log. */
  async whole(): Promise<void> {
    await this.#replay?.whole;
  }

  /** Resolves once the open session is whole, or after `ms`. */
  async awaitProgress(ms: number): Promise<void> {
    const replay = this.#replay;
    const waited = new Promise((resume) => setTimeout(resume, ms));
    await Promise.race([replay?.whole, waited]).catch((error) => (replay?.isStopped ? waited : Promise.reject(error)));
  }

  /** Makes a session the open one. Without `isWhole`, a long log goes on being replayed after this has resolved. */
  async #show(open: OpenSession, isWhole: boolean): Promise<void> {
    await this.#replay?.stop();
    const replay = isWhole ? undefined : new BackgroundReplay(this.#database, open);
    await replay?.shown;
    [this.#open, this.#replay, this.#histories] = [open, replay, undefined];
  }

  /** It replays the whole log first, unless that is still being imported or `mayCatchUpLater`. */
  async open(
    sessionId: string,
    isAsRecorded: boolean,
    onProgress?: OnProgress,
    mayCatchUpLater = false,
    choose?: RuleChoice,
  ): Promise<Opened> {
    const session = await this.#database.sessions.get(sessionId);
    if (!session) throw new Error("That session is not in this browser.");
    const own = await loadProject(this.#database, session.projectId, isAsRecorded ? session.revision : undefined);
    const hasChoice = await takesBuiltInRules(this.#database, session);
    const source = hasChoice && choose ? await withChosenRules(own, choose) : own;
    const isWhole = !mayCatchUpLater && !session.isUnfinished;
    // Only one replay at a time may add to a cache of chunks, and `#show` stops the other first.
    const same = this.#open?.log.row.id === sessionId && !(isWhole && this.isCatchingUp) ? this.#open : undefined;
    const open = same ? reopened(same, session, source) : this.#empty(session, source);
    if (isWhole) await catchUp(open, paced(onProgress));
    // The last moment to give up, while the earlier session is still the open one.
    await onProgress?.(1);
    await this.#show(open, isWhole);
    const recording =
      session.recordingId === undefined ? undefined : await this.#database.recordings.get(session.recordingId);
    // An imported recording was not made under any revision of this project.
    const hasChanged =
      (isAsRecorded || session.recordingId === undefined) &&
      (await store.differsInMeaning(this.#database, session.projectId, session.revision, source.row.revision));
    const recordedUnder = !hasChanged ? "current" : isAsRecorded ? "shown" : "earlier";
    return {
      project: open.session.project,
      own: source.builtIn && source.project,
      takesBuiltInRules: hasChoice,
      files: source.files,
      revision: source.revision,
      recordedUnder,
      skipped: recording?.diagnostics ?? [],
    };
  }

  /** Another session, under the open project. The caller owns it. */
  async otherSession(id: string): Promise<Session> {
    const row = await store.readSession(this.#database, id);
    return (await catchUp(this.#empty(row, this.#current().source))).session;
  }

  /** What the edits would do to the files. Nothing is changed yet. */
  async splice(edits: ProjectEdit[]): Promise<Parsed<EditResult>> {
    const { applyEdits } = await import("../../formats/edit/apply-edits");
    return applyEdits(this.#current().source.files, edits);
  }

  /** Changes the project's files, and derives the session again. The log stays as it is, and a long one is left catching up. */
  async change(change: store.ProjectChange): Promise<Changed> {
    const open = this.#current();
    const source = await changedProject(this.#database, open.source, change);
    const isSame = source.project === open.source.project;
    if (isSame || source.builtIn) open.source = source;
    else await this.#show(await underProject(this.#database, open, source), false);
    return {
      project: isSame ? undefined : source.builtIn ? source.project : this.#current().session.project,
      revision: source.revision,
    };
  }

  /** Takes in what another tab has appended. */
  async catchUp(): Promise<void> {
    const open = this.#current();
    open.log.row = (await this.#database.sessions.get(open.log.row.id)) ?? open.log.row;
    if (!this.isCatchingUp) await catchUp(open);
  }

  /** Frames are given in the order in which they were asked for, however long each takes to read. */
  async frameAt(seek: Seek): Promise<Frame> {
    const frame = readFrame(this.#current(), seek, this.isCatchingUp);
    const inTurn = Promise.allSettled([this.#lastFrame, frame]).then(() => frame);
    this.#lastFrame = inTurn;
    return inTurn;
  }

  /** Appends after `position`. A log that goes on from there, a run and a recording are forked, and the fork is opened. */
  async append(position: number, events: WorldEvent[], onProgress?: OnProgress): Promise<Frame> {
    await this.whole();
    const { log, session, source, run } = this.#current();
    const isReadOnly = run !== undefined || store.isRecording(log.row, session.firstEvent);
    const { revision, row } = source;
    log.under = { revision, renameCount: revision === row.revision ? row.renames.length : undefined };
    const isAppended = position === session.end.position && !isReadOnly && (await session.append(events));
    return isAppended ? this.frameAt({}) : this.fork(position, events, onProgress);
  }

  /** Adds to an imported session what its files have gained. It need not be the open one. */
  async appendRecorded(sessionId: string, events: WorldEvent[], pieces: store.FilePiece[]): Promise<void> {
    const database = this.#database;
    const open = this.#open?.log.row.id === sessionId ? this.#open : undefined;
    if (open && events.some(({ id }) => id !== undefined)) await this.whole();
    const unseen = (await open?.session.unseen(events)) ?? events;
    await database.transaction("rw", database.tables, async () => {
      const { length, recordingId } = await store.readSession(database, sessionId);
      if (recordingId !== undefined) await store.addPieces(database, recordingId, pieces);
      await store.appendEvents(database, sessionId, length, unseen);
    });
    if (open) await this.catchUp();
  }

  async fork(position: number, events: WorldEvent[], onProgress?: OnProgress): Promise<Frame> {
    // A fork from before the first event still starts at the log's first time.
    const start: WorldEvent[] = position > 0 ? [] : [{ at: this.#current().session.index.clockAt(0), type: "tick" }];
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
    await this.whole();
    this.#open = await storeFork(
      this.#database,
      this.#current(),
      { position, replacement, resumeAt, name },
      onProgress,
    );
    return this.frameAt({});
  }

  /** Chunks of a session of the open project, read past the cache and under the project's current names. */
  async *storedEvents(sessionId: string, from = 0, to?: number): AsyncGenerator<readonly WorldEvent[]> {
    const { source, log } = this.#current();
    const session = log.row.id === sessionId ? log.row : await store.readSession(this.#database, sessionId);
    let position = from;
    for await (const events of store.readEvents(this.#database, sessionId, from, to)) {
      yield spelledFor(source, session, events, position);
      position += events.length;
    }
  }

  storedEvent(seq: number): Promise<WorldEvent | undefined> {
    return this.#current().session.eventAt(seq);
  }

  /** For another worker: the first few chunks after position `from`, up to position `to`. None at the log's end. */
  async storedChunks(sessionId: string, from: number, to: number): Promise<(readonly WorldEvent[])[]> {
    const chunks = [];
    for await (const events of this.storedEvents(sessionId, from, to)) {
      if (chunks.push(events) === CHUNKS_IN_AN_ANSWER) break;
    }
    return chunks;
  }

  effectOf(seq: number): Promise<EventEffect> {
    return effectOf(this.#current().session, seq);
  }

  rawRecord(recordingId: string, span: RawSpan): Promise<RawRecord | undefined> {
    return rawRecord(this.#database, recordingId, span);
  }

  /** The events from `firstSeq` to `lastSeq`, each with what it brought about. */
  async rows(firstSeq: number, lastSeq: number): Promise<EventRow[]> {
    const { session } = this.#current();
    const { index } = session;
    const rows: EventRow[] = [];
    for await (const events of session.read(firstSeq - 1, lastSeq)) {
      for (const event of events) {
        const seq = firstSeq + rows.length;
        const other = index.partnerOf(seq);
        const partner =
          other === undefined ? undefined : { seq: other, event: (await session.eventAt(other)) as WorldEvent };
        rows.push({ seq, event, partner, notes: await session.notesOf(seq === 1 ? 0 : seq, seq) });
      }
    }
    return rows;
  }

  reportOf(key: string, seq: number): Promise<ReportDetail | undefined> {
    return reportOf(this.#current().session, key, seq);
  }

  /** Reads a long log in slices, so that seeking goes on meanwhile. Undefined once later facts have taken its place. */
  async factHistory(key: string, position: number): Promise<FactHistory | undefined> {
    const { FactHistoryBuilder } = await import("../../session/fact-history");
    const { session } = this.#current();
    const { project, index } = session;
    if (this.#histories?.index !== index) this.#histories = { index, folds: new Map() };
    const { folds } = this.#histories;
    const fold =
      folds.get(key) ??
      new SavedFold(
        session,
        `history ${encodeURIComponent(key)}`,
        (pages) => new FactHistoryBuilder(project, key, pages),
      );
    folds.delete(key);
    folds.set(key, fold);
    for (const oldest of [...folds.keys()].slice(0, -MOST_HISTORIES)) folds.delete(oldest);
    while (fold.position < index.length) {
      await fold.readOn(EVENTS_PER_HISTORY_SLICE);
      if (fold.position < index.length) await new Promise((resume) => setTimeout(resume));
      if (this.#histories?.folds.get(key) !== fold) return undefined;
    }
    return fold.ask((history) => history.historyAt(position));
  }
}
