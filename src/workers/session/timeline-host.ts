import {
  type Axis,
  type Fold as AxisFold,
  type FactTruth,
  findFolds,
  type Lane,
  Lanes,
  labelOf,
  MARK,
  MarkTrack,
  mentions,
  type Piece,
  piecesUpTo,
  placeOfStep,
  type StaleStretch,
} from "../../analysis";
import type { Instant } from "../../model";
import { SavedFold } from "../../session";
import type { LoggedRun } from "../../simulation";
import { type Database, readEvents } from "../../store";
import type { Playhead } from "../../world";
import { letOthersRun } from "../let-others-run";
import type { SessionHost } from "./session-host";

export interface Overview {
  lanes: Lane[];
  folds: AxisFold[];
  startedAt: Instant;
  /** How much of the log has been read, from 0 to 1. */
  share: number;
}

interface PieceRequest {
  laneIds: string[];
  axis: Axis;
  from: number;
  to: number;
  bucket: number;
}

export interface SearchProgress {
  count: number;
  isDone: boolean;
}

interface Summary {
  fold: SavedFold<Lanes>;
  /** The run whose truth the lanes show. */
  run?: LoggedRun;
  /** Of the marks that were drawn last, by event, so that panning does not read the log again. */
  labels: Map<number, string>;
  search?: { text: string; position: number; hits: MarkTrack };
}

const EVENTS_PER_ANSWER = 100_000;
const MOST_LABELS = 10_000;
const SEARCH_MS_PER_ANSWER = 150;

/** Sums up the open session for the timeline. Long work is asked for bit by bit, so the page can show it or drop it. */
export class TimelineHost {
  readonly #database: Database;
  readonly #sessions: SessionHost;
  /** Held weakly, so that a closed session's log can go. */
  readonly #summaries = new WeakMap<object, Summary>();

  constructor(database: Database, sessions: SessionHost) {
    this.#database = database;
    this.#sessions = sessions;
  }

  get #open(): Summary {
    const { session } = this.#sessions.opened;
    const { project, index } = session;
    const open = this.#summaries.get(index) ?? {
      fold: new SavedFold(session, "lanes", (pages) => new Lanes(project, index, pages)),
      labels: new Map(),
    };
    this.#summaries.set(index, open);
    return open;
  }

  /** Reads on in the log, in slices so that seeking goes on. */
  async readOn(count = EVENTS_PER_ANSWER): Promise<Overview> {
    const [open, { index }] = [this.#open, this.#sessions.opened.session];
    const { fold } = open;
    await fold.readOn(count, letOthersRun);
    if (this.#open !== open) return this.readOn(count);
    const share = fold.position === index.length ? 1 : fold.position / index.length;
    const run = share === 1 ? this.#sessions.opened.run : undefined;
    if (run !== open.run) {
      const [lanes, truth] = await fold.ask((lanes) => [lanes, run && lanes.truthOf(run)] as const);
      [lanes.truth, open.run] = [truth, run];
    }
    const lanes = await fold.ask((lanes) => lanes.list());
    return { lanes, folds: findFolds(index), startedAt: index.clockAt(0), share };
  }

  /** The lane `matches` holds the hits of the search. */
  async pieces({ laneIds, axis, ...range }: PieceRequest): Promise<Map<string, Piece[]>> {
    const [{ search, labels, fold }, { session }] = [this.#open, this.#sessions.opened];
    const window = { ...range, placeOf: (step: number) => placeOfStep(session.index, axis, step) };
    const drawn = await Promise.all(
      laneIds.map((id) =>
        fold.ask((lanes) => {
          const track = id === "matches" ? search?.hits : lanes.track(id);
          const pieces = track?.pieces(window) ?? [];
          // A lane carries on as if nothing more were heard, which is true only at the log's end.
          const isCut = id !== "matches" && (fold.position < session.index.length || this.#sessions.isCatchingUp);
          return {
            id,
            isMarks: track instanceof MarkTrack,
            pieces: isCut ? piecesUpTo(pieces, window.placeOf(fold.position)) : pieces,
          };
        }),
      ),
    );
    const unlabelled = drawn.flatMap(({ isMarks, pieces }) =>
      pieces.filter(({ value }) => isMarks && value === undefined),
    );
    if (labels.size > MOST_LABELS) labels.clear();
    for (const piece of unlabelled.sort((a, b) => a.seq - b.seq)) {
      piece.value = labels.get(piece.seq) ?? labelOf(session.project, await session.eventAt(piece.seq));
      labels.set(piece.seq, piece.value);
    }
    return new Map(drawn.map(({ id, pieces }) => [id, pieces]));
  }

  changeBeside(key: string, { position, time }: Playhead, direction: 1 | -1): Promise<Playhead | undefined> {
    return this.#open.fold.ask((lanes) => lanes.factTrack(key)?.changeBeside(position, time, direction));
  }

  nextExpiry(time: Instant): Promise<{ key: string; at: Instant } | undefined> {
    return this.#open.fold.ask((lanes) => lanes.nextExpiry(time));
  }

  staleStretches(key: string): Promise<StaleStretch[]> {
    return this.#open.fold.ask((lanes) => lanes.factTrack(key)?.stale.all() ?? []);
  }

  truthOfFact(key: string): Promise<FactTruth | undefined> {
    return this.#open.fold.ask((lanes) => lanes.truth?.ofFact(key));
  }

  mistakeBeside(
    position: number,
    key: string | undefined,
    direction: 1 | -1,
  ): Promise<(Playhead & { key: string }) | undefined> {
    return this.#open.fold.ask((lanes) => lanes.truth?.mistakeBeside(position, key, direction));
  }

  /** Searches on in the stored events, whose texts are whole. Calls must not overlap. */
  async searchOn(text: string): Promise<SearchProgress> {
    const open = this.#open;
    const { row, session } = this.#sessions.opened;
    if (open.search?.text !== text) open.search = { text, position: 0, hits: new MarkTrack(session.index) };
    const { search } = open;
    const lowerText = text.toLowerCase();
    const stopAt = performance.now() + SEARCH_MS_PER_ANSWER;
    const { length } = session.index;
    for await (const events of readEvents(this.#database, row.id, search.position, length)) {
      for (const event of events) {
        const seq = ++search.position;
        if (mentions(event, lowerText)) search.hits.add(seq, seq, MARK.accent);
      }
      if (performance.now() > stopAt) return { count: search.hits.rows.length, isDone: search.position === length };
    }
    return { count: search.hits.rows.length, isDone: true };
  }

  /** The next or previous hit, going round at the ends. `number` counts from 1. */
  hitBeside(position: number, direction: 1 | -1): { seq: number; number: number } | undefined {
    const rows = this.#open.search?.hits.rows;
    if (!rows?.length) return undefined;
    const beside =
      direction > 0 ? rows.countWhile((seq) => seq <= position) : rows.countWhile((seq) => seq < position) - 1;
    const index = (beside + rows.length) % rows.length;
    return { seq: rows.step(index), number: index + 1 };
  }
}
