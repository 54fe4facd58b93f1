import type { Instant } from "../../model";
import { type Belief, countLeading } from "../../world";

/** A time for which a fact was stale. `until` is infinite if no later report is in the log. */
export interface StaleStretch {
  from: Instant;
  until: Instant;
}

/** When one fact was stale. A report that is renewed in time leaves no trace here. */
export class StaleStretches {
  #ended: StaleStretch[] = [];
  /** The first whole millisecond at which the last write is stale. */
  #staleFrom = Number.POSITIVE_INFINITY;

  save(): { ended: StaleStretch[]; staleFrom: Instant } {
    return { ended: this.#ended, staleFrom: this.#staleFrom };
  }

  restore({ ended, staleFrom }: ReturnType<StaleStretches["save"]>): void {
    [this.#ended, this.#staleFrom] = [ended, staleFrom];
  }

  /** Takes the belief just after each write, in order. */
  write(at: Instant, { status, expiresAt }: Belief): void {
    if (status === "stale") {
      this.#staleFrom = Math.min(this.#staleFrom, at);
      return;
    }
    if (this.#staleFrom < at) this.#ended.push({ from: this.#staleFrom, until: at });
    this.#staleFrom = Math.ceil(expiresAt);
  }

  /** The last may begin after the end of the log. */
  all(): StaleStretch[] {
    const last = { from: this.#staleFrom, until: Number.POSITIVE_INFINITY };
    return Number.isFinite(last.from) ? [...this.#ended, last] : [...this.#ended];
  }

  /** When the fact next goes stale; infinite if it never does. */
  nextAfter(time: Instant): Instant {
    const next = this.#ended[countLeading(this.#ended, ({ from }) => from <= time)]?.from ?? this.#staleFrom;
    return next > time ? next : Number.POSITIVE_INFINITY;
  }
}
