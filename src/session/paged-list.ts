import { countLeading } from "../world";
import { bytesIn, type Pages } from "./pages";

const ITEMS_PER_PAGE = 512;
const isWhole = (page: unknown): boolean => Array.isArray(page) && page.length === ITEMS_PER_PAGE;

export interface PagedListState<T> {
  /** Of each page: the numbers of its first and last events. */
  spans: [number, number][];
  /** The items after the last page. */
  tail: T[];
}

/** Items in the order of their events, of which only the latest stay in memory. */
export class PagedList<T extends { seq: number }> {
  state: PagedListState<T> = { spans: [], tail: [] };
  readonly #pages: Pages;
  readonly #name: string;

  constructor(pages: Pages, name: string) {
    this.#pages = pages;
    this.#name = name;
  }

  /** The item stays in the tail until the next one is added. */
  add(item: T): void {
    const { spans, tail } = this.state;
    if (tail.length === ITEMS_PER_PAGE) {
      const page = tail.splice(0);
      this.#pages.put(`${this.#name} ${spans.length}`, page, bytesIn(page));
      spans.push([(page[0] as T).seq, (page.at(-1) as T).seq]);
    }
    tail.push(item);
  }

  /** The last `most` of the items from `firstSeq` to `lastSeq`. Call it in a query of the pages. */
  between(firstSeq: number, lastSeq: number, most = Number.POSITIVE_INFINITY): T[] {
    const { spans, tail } = this.state;
    const within = (items: readonly T[]): T[] =>
      items.slice(
        countLeading(items, ({ seq }) => seq < firstSeq),
        countLeading(items, ({ seq }) => seq <= lastSeq),
      );
    const parts = [within(tail)];
    let count = parts[0]?.length ?? 0;
    for (let number = countLeading(spans, ([first]) => first <= lastSeq) - 1; count < most; number--) {
      const span = spans[number];
      if (!span || span[1] < firstSeq) break;
      const page = this.#pages.peek<T[]>(`${this.#name} ${number}`, isWhole);
      const items = within(page ?? []);
      parts.push(items);
      count += page || span[1] > lastSeq ? items.length : ITEMS_PER_PAGE;
    }
    const items = parts.reverse().flat();
    return items.length > most ? items.slice(items.length - most) : items;
  }
}
