import type { Entry } from "../../analysis";

const EVENTS_PER_PAGE = 128;
const MOST_PAGES = 24;

export const pageOf = (seq: number): number => Math.max(0, Math.ceil(seq / EVENTS_PER_PAGE) - 1);

/** The row that stands for an event: its own, the one that it is folded into, or else the one before. */
export const entryFor = (entries: readonly Entry[], seq: number): Entry | undefined =>
  entries.findLast(({ covers }) => covers.includes(seq)) ?? entries.findLast((entry) => entry.seq <= seq) ?? entries[0];

/** The rows of the conversation that the page holds, fetched a page at a time. The rest stay in the worker. */
export class Pages {
  readonly #fetch: (firstSeq: number, lastSeq: number) => Promise<Entry[]>;
  readonly #onFetch: (fetching: Promise<void>) => void;
  /** The oldest first. */
  readonly #held = new Map<number, { entries: Entry[]; version: number }>();
  #wanted: readonly number[] = [];
  #version = 0;
  #isFetching = false;

  /** `onFetch` gets each request, which resolves once its page is held. */
  constructor(
    fetch: (firstSeq: number, lastSeq: number) => Promise<Entry[]>,
    onFetch: (fetching: Promise<void>) => void,
  ) {
    this.#fetch = fetch;
    this.#onFetch = onFetch;
  }

  /** After the log has grown or the project has changed. A page is still given out until it has been read again. */
  outdate(): void {
    this.#version++;
  }

  isCurrent(page: number): boolean {
    return this.#held.get(page)?.version === this.#version;
  }

  entriesOf(page: number): readonly Entry[] | undefined {
    return this.#held.get(page)?.entries;
  }

  /** Replaces the earlier wish, and fetches the first that is lacking. One request runs at a time, so none pile up. */
  want(pages: readonly number[]): void {
    this.#wanted = pages;
    const lacking = pages.find((page) => !this.#held.has(page)) ?? pages.find((page) => !this.isCurrent(page));
    if (lacking !== undefined && !this.#isFetching) this.#onFetch(this.#load(lacking));
  }

  async #load(page: number): Promise<void> {
    const version = this.#version;
    this.#isFetching = true;
    try {
      const entries = await this.#fetch(page * EVENTS_PER_PAGE + 1, (page + 1) * EVENTS_PER_PAGE);
      this.#held.delete(page);
      this.#held.set(page, { entries, version });
      for (const oldest of this.#held.keys())
        if (this.#held.size > MOST_PAGES && !this.#wanted.includes(oldest)) this.#held.delete(oldest);
    } finally {
      this.#isFetching = false;
    }
  }
}
