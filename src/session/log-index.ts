import type { Instant, WorldEvent } from "../model";
import { countLeading, type Note, type OpenCall, type World } from "../world";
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
  /** By position, from 0. */
  clocks: Instant[];
  /** By position: for a result its call, for a call its first result, and otherwise 0. */
  partners: number[];
  /** For each call whose first result said that it was still running: the result that ended it, or 0. */
  lateEnds: Map<number, number>;
  callCount: number;
  notes: Note[];
}

/** What can be asked of a log without reading it: two numbers for each event, and the notes. */
export class LogIndex implements Projection<IndexState>, Clocks {
  #state: IndexState = { clocks: [], partners: [], lateEnds: new Map(), callCount: 0, notes: [] };

  start({ startedAt }: World, notes: readonly Note[]): void {
    this.#state = { clocks: [startedAt], partners: [0], lateEnds: new Map(), callCount: 0, notes: [...notes] };
  }

  after(event: WorldEvent, seq: number, call: OpenCall | undefined): void {
    const { clocks, partners, lateEnds } = this.#state;
    clocks.push(Math.max(clocks[seq - 1] as Instant, event.at));
    partners.push(call?.seq ?? 0);
    if (event.type === "tool_call") this.#state.callCount++;
    if (!call || event.type !== "tool_result") return;
    partners[call.seq] ||= seq;
    if (event.outcome === "running") lateEnds.set(call.seq, 0);
    else if (lateEnds.has(call.seq)) lateEnds.set(call.seq, seq);
  }

  note(note: Note): void {
    this.#state.notes.push(note);
  }

  save(): IndexState {
    return this.#state;
  }

  restore(state: IndexState): void {
    this.#state = state;
  }

  get length(): number {
    return this.#state.clocks.length - 1;
  }

  get callCount(): number {
    return this.#state.callCount;
  }

  clockAt(position: number): Instant {
    return this.#state.clocks[Math.max(0, Math.min(position, this.length))] as Instant;
  }

  positionAt(time: Instant): number {
    return Math.max(0, countLeading(this.#state.clocks, (clock) => clock <= time) - 1);
  }

  /** The call that a result answers, or a call's first result. */
  partnerOf(seq: number): number | undefined {
    return this.#state.partners[seq] || undefined;
  }

  /** Where an event took effect: for a call that has ended, at the result that ended it. */
  endOf(seq: number): number {
    const { partners, lateEnds } = this.#state;
    return Math.max(seq, lateEnds.get(seq) ?? partners[seq] ?? 0);
  }

  /** The last `most` of the notes that came with the events from `firstSeq` to `lastSeq`. Those of the start have 0. */
  notesOf(firstSeq: number, lastSeq: number, most = Number.POSITIVE_INFINITY): Note[] {
    const { notes } = this.#state;
    const [from, to] = [
      countLeading(notes, ({ seq }) => seq < firstSeq),
      countLeading(notes, ({ seq }) => seq <= lastSeq),
    ];
    return notes.slice(Math.max(from, to - most), to);
  }
}
