import type { Check, Pattern, WorldEvent } from "../model";
import type { Note } from "../world";
import { eventFits, noteFits } from "./lesson-check";

/** An event, with what it brought about. */
interface LogRow {
  seq: number;
  event: WorldEvent;
  notes: readonly Note[];
}

const partsOf = (check: Check): Check[] => [check, ...[...(check.any ?? []), check.not ?? []].flat().flatMap(partsOf)];

/**
 * Keeps, of a log that is read once and in order, only the rows that some checks could count.
 * The checks give the same answer over these as over the whole log, up to any position.
 */
export class LessonEvidence {
  readonly #kept: LogRow[] = [];
  #wanted: { missing: number; count(row: LogRow): number }[];

  constructor(checks: readonly Check[]) {
    const wanting = (pattern: Pattern, count: (row: LogRow) => number) => ({ missing: pattern.times, count });
    this.#wanted = checks
      .flatMap(partsOf)
      .flatMap(({ happened = [], noted = [] }) => [
        ...happened.map((each) => wanting(each, ({ event }) => Number(eventFits(each, event)))),
        ...noted.map((each) => wanting(each, ({ notes }) => notes.filter((note) => noteFits(each, note)).length)),
      ]);
  }

  /** Nothing later in the log can change an answer. */
  get isComplete(): boolean {
    return this.#wanted.length === 0;
  }

  read(rows: readonly LogRow[]): void {
    for (const row of rows) {
      const counts = this.#wanted.map(({ count }) => count(row));
      if (counts.every((count) => count === 0)) continue;
      this.#kept.push(row);
      this.#wanted = this.#wanted
        .map((wanted, index) => ({ ...wanted, missing: wanted.missing - (counts[index] ?? 0) }))
        .filter(({ missing }) => missing > 0);
    }
  }

  upTo(position: number): { events: WorldEvent[]; notes: Note[] } {
    const rows = this.#kept.filter(({ seq }) => seq <= position);
    return { events: rows.map(({ event }) => event), notes: rows.flatMap(({ notes }) => notes) };
  }
}
