import {
  type Axis,
  type FactTruth,
  type Fold,
  findFolds,
  type Lane,
  Lanes,
  MARK,
  MarkTrack,
  mentions,
  type Piece,
  placeOfStep,
  type StaleStretch,
} from "../../analysis";
import type { Instant } from "../../model";
import { type Database, readEvents } from "../../store";
import type { Playhead } from "../../world";
import type { SessionHost } from "./session-host";

export interface Overview {
  lanes: Lane[];
  folds: Fold[];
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

interface Summed {
  lanes: Lanes;
  search?: { text: string; position: number; hits: MarkTrack };
}

const EVENTS_PER_SLICE = 500;
const SLICES_PER_ANSWER = 200;
const SEARCH_MS_PER_ANSWER = 150;

/** Not a timer, whose least delay would outlast a slice. */
function letOthersRun(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}

/** Sums up the open session for the timeline. Long work is asked for bit by bit, so the page can show it or drop it. */
export class TimelineHost {
  readonly #database: Database;
  readonly #sessions: SessionHost;
  /** Held weakly, so that a closed session's log can go. */
  readonly #summaries = new WeakMap<object, Summed>();

  constructor(database: Database, sessions: SessionHost) {
    this.#database = database;
    this.#sessions = sessions;
  }

  get #open(): Summed {
    const { replay } = this.#sessions.opened;
    const open = this.#summaries.get(replay) ?? { lanes: new Lanes(replay) };
    this.#summaries.set(replay, open);
    return open;
  }

  /** Reads on in the log, in slices so that seeking goes on. */
  async readOn(): Promise<Overview> {
    // A log's first event sets the time of its initial facts.
    if (this.#open.lanes.position === 0) this.#open.lanes = new Lanes(this.#sessions.opened.replay);
    for (let slice = 1; !this.#open.lanes.readOn(EVENTS_PER_SLICE) && slice < SLICES_PER_ANSWER; slice++) {
      await letOthersRun();
    }
    const { lanes } = this.#open;
    const { replay, position } = lanes;
    const share = position === replay.events.length ? 1 : position / replay.events.length;
    return { lanes: lanes.list(), folds: findFolds(replay), startedAt: replay.clockAt(0), share };
  }

  /** The lane `matches` holds the hits of the search. */
  pieces({ laneIds, axis, ...range }: PieceRequest): Map<string, Piece[]> {
    const { lanes, search } = this.#open;
    const window = { ...range, placeOf: (step: number) => placeOfStep(lanes.replay, axis, step) };
    return new Map(
      laneIds.map((id) => [id, (id === "matches" ? search?.hits : lanes.track(id))?.pieces(window) ?? []]),
    );
  }

  changeBeside(key: string, { position, time }: Playhead, direction: 1 | -1): Playhead | undefined {
    return this.#open.lanes.factTrack(key)?.changeBeside(position, time, direction);
  }

  nextExpiry(time: Instant): { key: string; at: Instant } | undefined {
    return this.#open.lanes.nextExpiry(time);
  }

  staleStretches(key: string): StaleStretch[] {
    return this.#open.lanes.factTrack(key)?.stale.all() ?? [];
  }

  truthOfFact(key: string): FactTruth | undefined {
    return this.#open.lanes.truth?.ofFact(key);
  }

  mistakeBeside(
    position: number,
    key: string | undefined,
    direction: 1 | -1,
  ): (Playhead & { key: string }) | undefined {
    return this.#open.lanes.truth?.mistakeBeside(position, key, direction);
  }

  /** Searches on in the stored events, whose texts are whole. Calls must not overlap. */
  async searchOn(text: string): Promise<SearchProgress> {
    const open = this.#open;
    const { session, replay } = this.#sessions.opened;
    if (open.search?.text !== text) open.search = { text, position: 0, hits: new MarkTrack(replay) };
    const { search } = open;
    const lowerText = text.toLowerCase();
    const stopAt = performance.now() + SEARCH_MS_PER_ANSWER;
    const { length } = replay.events;
    for await (const events of readEvents(this.#database, session.id, search.position, length)) {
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
