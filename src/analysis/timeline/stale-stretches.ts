import type { Instant } from "../../model";
import type { Belief } from "../../world";
import { type RowPages, Rows, type RowsState } from "./rows";

/** A time for which a fact was stale. `until` is infinite if no later report is in the log. */
export interface StaleStretch {
  from: Instant;
  until: Instant;
}

/** When one fact was stale. A report that is renewed in time leaves no trace here. */
export class StaleStretches {
  /** A row's step is the time at which a stretch began, and its value the time at which it ended. */
  readonly #ended: Rows;
  /** The first whole millisecond at which the last write is stale. */
  #staleFrom = Number.POSITIVE_INFINITY;

  constructor(home?: RowPages) {
    this.#ended = new Rows(home);
  }

  save(): { ended: RowsState; staleFrom: Instant } {
    return { ended: this.#ended.save(), staleFrom: this.#staleFrom };
  }

  restore({ ended, staleFrom }: ReturnType<StaleStretches["save"]>): void {
    this.#ended.restore(ended);
    this.#staleFrom = staleFrom;
  }

  /** Takes the belief just after each write, in order. */
  write(at: Instant, { status, expiresAt }: Belief): void {
    if (status === "stale") {
      this.#staleFrom = Math.min(this.#staleFrom, at);
      return;
    }
    if (this.#staleFrom < at) {
      this.#ended.add(this.#staleFrom, at, 0);
      this.#ended.seal();
    }
    this.#staleFrom = Math.ceil(expiresAt);
  }

  /** The last may begin after the end of the log. */
  all(): StaleStretch[] {
    const last = { from: this.#staleFrom, until: Number.POSITIVE_INFINITY };
    const rows = this.#ended;
    const ended = Array.from({ length: rows.length }, (_, row) => ({ from: rows.step(row), until: rows.value(row) }));
    return Number.isFinite(last.from) ? [...ended, last] : ended;
  }

  /** When the fact next goes stale; infinite if it never does. */
  nextAfter(time: Instant): Instant {
    const row = this.#ended.countWhile((from) => from <= time);
    const next = row < this.#ended.length ? this.#ended.step(row) : this.#staleFrom;
    return next > time ? next : Number.POSITIVE_INFINITY;
  }
}
