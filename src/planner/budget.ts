/** Work that pauses after each search node. */
export type Work<Result = void> = Generator<void, Result, void>;

/** Whichever limit comes first. `ms` counts only with a clock, `now`. A budget in nodes alone is repeatable. */
export interface Budget {
  nodes?: number;
  ms?: number;
  now?: () => number;
}

/** What is left of a budget, from the moment it is made. */
export class Allowance {
  #nodes: number;
  readonly #now: (() => number) | undefined;
  readonly #deadline: number;

  constructor({ nodes = Number.POSITIVE_INFINITY, ms, now }: Budget = {}) {
    this.#nodes = nodes;
    this.#now = ms === undefined ? undefined : now;
    this.#deadline = (this.#now?.() ?? 0) + (ms ?? Number.POSITIVE_INFINITY);
  }

  get isSpent(): boolean {
    return this.#nodes <= 0 || (this.#now?.() ?? 0) >= this.#deadline;
  }

  /** Advances a search until it ends or has used its share of what is left. */
  spendOn(search: { advance(nodes: number): boolean }, share = 1): void {
    const now = this.#now;
    const start = now?.() ?? 0;
    const until = start + (this.#deadline - start) * share;
    for (let nodes = Math.ceil(this.#nodes * share); nodes > 0; nodes--) {
      this.#nodes--;
      if (search.advance(1) || (now !== undefined && now() >= until)) return;
    }
  }
}
