import { formatPlan, type Project, type WorldEvent } from "../../model";
import { type Clocks, Numbering } from "../../session";
import { excerptOf, startOf } from "../../world";
import { quoteCall } from "../audit/wording";
import type { Step } from "./axis";
import { bucketsOf, MARK, type Piece, type Track, type Window } from "./piece";
import { type RowPages, Rows, type RowsState } from "./rows";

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

const isOpen = (rows: Rows, index: number): boolean =>
  (rows.flags(index) & MARK.open) > 0 || rows.value(index) === Number.POSITIVE_INFINITY;

export interface MarkTrackState {
  rows: RowsState;
  loose: RowsState;
  names: string[];
}

/** Spans and moments. A row's value is the step at which it ends, and its detail numbers its name. */
export class MarkTrack implements Track {
  readonly rows: Rows;
  /** Spans that were still open when their neighbours were sealed, or that came after that. */
  readonly #loose = new Rows();
  readonly #clocks: Clocks;
  #names = new Numbering<string>();

  constructor(clocks: Clocks, home?: RowPages) {
    this.rows = new Rows(home);
    this.#clocks = clocks;
  }

  save(): MarkTrackState {
    return { rows: this.rows.save(), loose: this.#loose.save(), names: this.#names.items };
  }

  restore({ rows, loose, names }: MarkTrackState): void {
    this.rows.restore(rows);
    this.#loose.restore(loose);
    this.#names = new Numbering(names);
  }

  /** Without a name, its piece has no value where there is room for a label. An infinite end is the end of the log, as that grows. */
  add(start: Step, end: Step, flags: number, name?: string): void {
    const isNamed = name !== undefined && this.#names.items.length < MOST_NAMES;
    const { rows } = this;
    const isLate = rows.sealed > 0 && start < rows.step(rows.sealed - 1);
    (isLate ? this.#loose : rows).add(start, end, flags, isNamed ? this.#names.numberOf(name) + 1 : 0);
    rows.seal(this.#setLoose);
  }

  readonly #setLoose = (index: number): boolean => {
    const { rows } = this;
    if (!isOpen(rows, index)) return false;
    this.#loose.add(rows.step(index), rows.value(index), rows.flags(index), rows.detail(index));
    return true;
  };

  /** Ends the open span that began at `start`. */
  close(start: Step, end: Step, flags: number): void {
    for (const rows of [this.#loose, this.rows]) {
      let index = rows.firstUnsealedAt(start);
      while (index < rows.length && rows.step(index) === start && !isOpen(rows, index)) index++;
      if (index === rows.length || rows.step(index) !== start) continue;
      rows.set(index, end, flags, rows.detail(index));
      return;
    }
  }

  #piece(rows: Rows, first: number, next: number, { placeOf, bucket }: Window): Piece {
    const { flags, high } = rows.summary(first, next);
    // A crowd is drawn as its worst, so that is the one that a click should find.
    const worst = flags & MARK.bad || flags & MARK.warn;
    const shown = worst ? (rows.nearestWith(worst, first, 1) ?? first) : first;
    const seq = Math.ceil(rows.step(shown));
    const [from, to] = [placeOf(rows.step(first)), placeOf(Math.min(high, this.#clocks.length))];
    const hasRoom = next >= rows.length || placeOf(rows.step(next)) - from > 3 * bucket;
    const value = this.#names.items[rows.detail(shown) - 1] ?? (hasRoom ? undefined : "");
    return { from, to, count: next - first, flags, seq, value };
  }

  pieces(window: Window): Piece[] {
    const pieces = this.#piecesOf(this.rows, window);
    if (this.#loose.length === 0) return pieces;
    return [...pieces, ...this.#piecesOf(this.#loose, window)].sort((a, b) => a.from - b.from);
  }

  #piecesOf(rows: Rows, window: Window): Piece[] {
    const first = rows.countWhile((step) => window.placeOf(step) < window.from);
    let [before, after] = [0, this.#clocks.length + 1];
    while (after - before > 1) {
      const middle = (before + after) >>> 1;
      if (window.placeOf(middle) < window.from) before = middle;
      else after = middle;
    }
    const reaching = rows.above(before, first).map((index) => this.#piece(rows, index, index + 1, window));
    return [
      ...reaching,
      ...[...bucketsOf(rows, first, window)].map(([from, to]) => this.#piece(rows, from, to, window)),
    ];
  }
}
