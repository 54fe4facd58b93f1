import type { Instant, WorldEvent } from "../model";
import { firstFailing, type Note, type OpenCall, type World } from "../world";
import { Column, type ColumnState } from "./column";
import { PagedList, type PagedListState } from "./paged-list";
import { Pages } from "./pages";
import type { Projection } from "./projection";

/** The times of a log's positions. */
export interface Clocks {
  /** How many events the log has. */
  readonly length: number;
  /** The clock just after the event at `position`. */
  clockAt(position: number): Instant;
  /** The position just before the first event later than `time`. */
  positionAt(time: Instant): number;
}

interface IndexState {
  clocks: ColumnState;
  partners: ColumnState;
  lateEnds: Map<number, number>;
  callCount: number;
  notes: PagedListState<Note>;
}

/** What can be asked of a log without reading it: two numbers for each event, and the notes. */
export class LogIndex implements Projection<IndexState>, Clocks {
  readonly #pages: Pages;
  /** By position, from 0. */
  #clocks = new Column();
  /** By position up to the last result, how far on its partner is: for a result its call, for a call its first result, or 0. */
  #partners = new Column();
  /** For each call whose first result said that it was still running: the result that ended it, or 0. */
  #lateEnds = new Map<number, number>();
  #callCount = 0;
  #notes!: PagedList<Note>;

  constructor(pages = new Pages()) {
    this.#pages = pages;
  }

  start({ startedAt }: World, notes: readonly Note[]): void {
    [this.#clocks, this.#partners, this.#lateEnds, this.#callCount] = [new Column(), new Column(), new Map(), 0];
    this.#notes = new PagedList(this.#pages, "notes");
    this.#clocks.push(startedAt);
    for (const note of notes) this.note(note);
  }

  after(event: WorldEvent, seq: number, call: OpenCall | undefined): void {
    this.#clocks.push(Math.max(this.#clocks.at(seq - 1), event.at));
    if (event.type === "tool_call") this.#callCount++;
    if (!call || event.type !== "tool_result") return;
    while (this.#partners.length < seq) this.#partners.push(0);
    this.#partners.push(call.seq - seq);
    if (this.#partners.at(call.seq) === 0) this.#partners.set(call.seq, seq - call.seq);
    if (event.outcome === "running") this.#lateEnds.set(call.seq, 0);
    else if (this.#lateEnds.has(call.seq)) this.#lateEnds.set(call.seq, seq);
  }

  note(note: Note): void {
    this.#notes.add(note);
  }

  save(): IndexState {
    return {
      clocks: this.#clocks.state,
      partners: this.#partners.state,
      lateEnds: this.#lateEnds,
      callCount: this.#callCount,
      notes: this.#notes.state,
    };
  }

  restore({ clocks, partners, lateEnds, callCount, notes }: IndexState): void {
    [this.#clocks.state, this.#partners.state, this.#notes.state] = [clocks, partners, notes];
    [this.#lateEnds, this.#callCount] = [lateEnds, callCount];
  }

  get length(): number {
    return this.#clocks.length - 1;
  }

  get callCount(): number {
    return this.#callCount;
  }

  clockAt(position: number): Instant {
    return this.#clocks.at(Math.max(0, Math.min(position, this.length)));
  }

  positionAt(time: Instant): number {
    return firstFailing(1, this.length + 1, (position) => this.#clocks.at(position) <= time) - 1;
  }

  /** The call that a result answers, or a call's first result. */
  partnerOf(seq: number): number | undefined {
    const distance = this.#partners.at(seq);
    return distance === 0 ? undefined : seq + distance;
  }

  /** Where an event took effect: for a call that has ended, at the result that ended it. */
  endOf(seq: number): number {
    return Math.max(seq, this.#lateEnds.get(seq) ?? this.partnerOf(seq) ?? 0);
  }

  /** For a query of the pages: see `Session.notesOf`. */
  notesOf(firstSeq: number, lastSeq: number, most?: number): Note[] {
    return this.#notes.between(firstSeq, lastSeq, most);
  }
}
