import { formatPlan, type Project, type WorldEvent } from "../../model";
import type { Clocks } from "../../session";
import { excerptOf, startOf } from "../../world";
import { quoteCall } from "../audit/wording";
import type { Step } from "./axis";
import { bucketsOf, MARK, Numbering, type Piece, type Track, type Window } from "./piece";
import { Rows } from "./rows";

const LONGEST_LABEL = 120;
const MOST_NAMES = 0xffff;

/** For a piece of a `MarkTrack` that has no value. */
export function labelOf(project: Project, event: WorldEvent | undefined): string {
  if (event?.type === "tool_call") return quoteCall(event);
  if (event?.type === "prompt") return `prompt, ${event.tokens} tokens`;
  if (event?.type === "message" || event?.type === "answer" || event?.type === "refusal")
    return excerptOf(startOf(event.text, LONGEST_LABEL), LONGEST_LABEL).replace(/\s+/g, " ");
  if (event?.type === "plan") return formatPlan(project, event);
  return "";
}

export interface MarkTrackState {
  rows: ArrayBuffer;
  names: string[];
}

/** Spans and moments. A row's value is the step at which it ends, and its detail numbers its name. */
export class MarkTrack implements Track {
  readonly rows = new Rows();
  readonly #clocks: Clocks;
  #names = new Numbering<string>();

  constructor(clocks: Clocks) {
    this.#clocks = clocks;
  }

  save(): MarkTrackState {
    return { rows: this.rows.save(), names: this.#names.items };
  }

  restore({ rows, names }: MarkTrackState): void {
    this.rows.restore(rows);
    this.#names = new Numbering(names);
  }

  /** Without a name, its piece has no value where there is room for a label. An infinite end is the end of the log, as that grows. */
  add(start: Step, end: Step, flags: number, name?: string): void {
    const isNamed = name !== undefined && this.#names.items.length < MOST_NAMES;
    this.rows.add(start, end, flags, isNamed ? this.#names.numberOf(name) + 1 : 0);
  }

  /** Ends the span that began at `start`. */
  close(start: Step, end: Step, flags: number): void {
    const index = this.rows.countWhile((step) => step < start);
    this.rows.set(index, end, flags, this.rows.detail(index));
  }

  #piece(first: number, next: number, { placeOf, bucket }: Window): Piece {
    const { rows } = this;
    const { flags, high } = rows.summary(first, next);
    // A crowd is drawn as its worst, so that is the one that a click should find.
    const worst = flags & MARK.bad || flags & MARK.warn;
    let shown = first;
    for (let last = next; worst && last - shown > 1; ) {
      const middle = (shown + last) >>> 1;
      if (rows.summary(shown, middle).flags & worst) last = middle;
      else shown = middle;
    }
    const seq = Math.ceil(rows.step(shown));
    const [from, to] = [placeOf(rows.step(first)), placeOf(Math.min(high, this.#clocks.length))];
    const hasRoom = next >= rows.length || placeOf(rows.step(next)) - from > 3 * bucket;
    const value = this.#names.items[rows.detail(shown) - 1] ?? (hasRoom ? undefined : "");
    return { from, to, count: next - first, flags, seq, value };
  }

  pieces(window: Window): Piece[] {
    const { rows } = this;
    const first = rows.countWhile((step) => window.placeOf(step) < window.from);
    let [before, after] = [0, this.#clocks.length + 1];
    while (after - before > 1) {
      const middle = (before + after) >>> 1;
      if (window.placeOf(middle) < window.from) before = middle;
      else after = middle;
    }
    const reaching = rows.above(before, first).map((index) => this.#piece(index, index + 1, window));
    return [...reaching, ...[...bucketsOf(rows, first, window)].map(([from, to]) => this.#piece(from, to, window))];
  }
}
