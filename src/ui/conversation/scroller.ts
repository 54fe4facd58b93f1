import type { Entry } from "../../analysis";
import { entryFor, type Pages, pageOf } from "./pages";

/** What the scroller needs of the page around it. */
export interface ScrollerHost {
  pages: Pages;
  /** How many events the log has. */
  length(): number;
  /** Puts these rows in the list before it returns. */
  render(entries: readonly Entry[]): void;
  /** The reader has scrolled to a row, or to the very end. */
  onRead(entry: Entry, isAtEnd: boolean): void;
}

/** A place to bring into view. It is kept there while rows load and unfold, until the reader takes over. */
interface Target {
  seq: number;
  /** Set if the scrollbar asked for it: where the scrollbar then was. */
  draggedTo?: number;
}

const PIXELS_PER_EVENT = 24;
/** Well below the largest element that browsers lay out, which in Firefox is under 18 million pixels. */
const TALLEST_TRACK = 4_000_000;
/** However tightly a long log is scaled, its ends leave this much room for the rows that are still to come. */
const LEAST_ROOM = 4000;
/** Rows are rendered this far beyond the view, and dropped at twice as far. */
const OVERSCAN = 240;
const ROWS_AT_A_TIME = 8;
const MOST_FILLS = 12;
const MARGIN = 24;
const IDLE_MS = 200;
/** While the scrollbar is dragged, the rows are replaced only after this many frames, or when it stops. */
const FRAMES_BETWEEN_JUMPS = 12;

/**
 * Scrolls a log of any length with the browser's own scrollbar. Only the rows near the view exist. They lie in a list
 * that slides along a tall track, on which the events before and after them take room by their number. Nothing is
 * measured or kept for a row that is not shown.
 */
export class Scroller {
  readonly #view: HTMLElement;
  readonly #track: HTMLElement;
  readonly #list: HTMLElement;
  readonly #host: ScrollerHost;
  readonly #stopped = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.refresh());
  #shown: readonly Entry[] = [];
  /** Of the list, on the track. */
  #top = 0;
  /** The first row in view and its place on the track, which it keeps while rows come, go and change their height. */
  #anchor: { seq: number; top: number } | undefined;
  #target: Target | undefined;
  /** Where the scrollbar was last seen or put, to tell the reader's scrolling from our own. */
  #scrollTop = 0;
  #hasScrolled = false;
  /** The target's row has just been jumped to, so it goes to the middle even if it happens to be in view. */
  #isCentring = false;
  #isResting = true;
  #framesUntilJump = 0;
  #frame: number | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `list` is the only child of the track, and that of the element that scrolls. */
  constructor(list: HTMLElement, host: ScrollerHost) {
    this.#list = list;
    this.#track = list.parentElement as HTMLElement;
    this.#view = this.#track.parentElement as HTMLElement;
    this.#host = host;
    const options = { signal: this.#stopped.signal, passive: true };
    this.#view.addEventListener("scroll", () => this.#update(), options);
    this.#view.addEventListener("click", () => this.letGo(), { ...options, capture: true });
    this.#resizes.observe(this.#view);
    this.#resizes.observe(list);
  }

  dispose(): void {
    this.#stopped.abort();
    this.#resizes.disconnect();
    clearTimeout(this.#idleTimer);
  }

  /** Whether the end of the log is in view, or on its way there. */
  get isAtEnd(): boolean {
    const { scrollTop, scrollHeight, clientHeight } = this.#view;
    return this.#target?.seq === Number.POSITIVE_INFINITY || scrollTop + clientHeight >= scrollHeight - 2;
  }

  get entryBeingRead(): Entry | undefined {
    return this.#shown[this.#indexAt(this.#readingLine())];
  }

  /** Brings an event's row into view. Infinity is the end of the log, as that grows. */
  reveal(seq: number): void {
    this.#target = { seq };
    this.#hasScrolled = false;
    this.refresh();
  }

  /** Looks again in the next frame, since rows cannot be rendered from within React's own work. */
  refresh(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#update();
    });
  }

  /** Stops keeping the last place in view. */
  letGo(): void {
    if (this.#target?.draggedTo === undefined) this.#target = undefined;
  }

  #rowAt(index: number): HTMLElement {
    return this.#list.children[index] as HTMLElement;
  }

  /** The first row that ends below a place on the track, or else the last. */
  #indexAt(place: number): number {
    let index = 0;
    while (index < this.#shown.length - 1 && this.#top + this.#rowAt(index + 1).offsetTop <= place) index++;
    return index;
  }

  #slideTo(top: number): void {
    if (top !== this.#top) this.#list.style.top = `${top}px`;
    this.#top = top;
  }

  #scrollTo(top: number): void {
    if (Math.abs(top - this.#view.scrollTop) >= 1) this.#view.scrollTop = top;
    this.#scrollTop = this.#view.scrollTop;
  }

  #dropAnchor(): void {
    const index = this.#indexAt(this.#view.scrollTop);
    const entry = this.#shown[index];
    this.#anchor = entry && { seq: entry.seq, top: this.#top + this.#rowAt(index).offsetTop };
  }

  #show(entries: readonly Entry[]): void {
    const isSame =
      entries.length === this.#shown.length && entries.every((entry, index) => entry === this.#shown[index]);
    if (!isSame) {
      const hadFocus = this.#view.contains(document.activeElement);
      this.#shown = entries;
      this.#host.render(entries);
      if (hadFocus && !this.#view.contains(document.activeElement)) this.#view.focus({ preventScroll: true });
    }
    const index = entries.findIndex(({ seq }) => seq === this.#anchor?.seq);
    if (this.#anchor && index >= 0) this.#slideTo(this.#anchor.top - this.#rowAt(index).offsetTop);
  }

  /** The rows of the pages around an event, as far as they are held without a gap, and the pages to have. */
  #around(
    firstSeq: number,
    lastSeq: number,
  ): { entries: Entry[]; hasStart: boolean; hasEnd: boolean; isWhole: boolean } {
    const { pages } = this.#host;
    const length = this.#host.length();
    const lastPage = pageOf(length);
    let [from, to] = [pageOf(firstSeq), pageOf(lastSeq)];
    const range = (): number[] => Array.from({ length: to - from + 1 }, (_, offset) => from + offset);
    const wanted = [...range(), from - 1, to + 1].filter((page) => page >= 0 && page <= lastPage);
    pages.want(wanted);
    if (pages.entriesOf(from - 1)) from--;
    if (pages.entriesOf(to + 1)) to++;
    return {
      // While a log is replayed, the worker is further on than the screen.
      entries: range().flatMap((page) => pages.entriesOf(page)?.filter(({ seq }) => seq <= length) ?? []),
      hasStart: from === 0,
      hasEnd: to >= lastPage,
      isWhole: wanted.every((page) => pages.entriesOf(page)),
    };
  }

  #roomFor(events: number): number {
    const scale = Math.min(PIXELS_PER_EVENT, TALLEST_TRACK / this.#host.length());
    return Math.round(Math.max(events * scale, Math.min(events * PIXELS_PER_EVENT, LEAST_ROOM)));
  }

  /** Where the playhead is in the view: in the middle, but sliding out to the edges so that every row is reached. */
  #readingLine(): number {
    const { scrollTop, scrollHeight, clientHeight } = this.#view;
    const range = scrollHeight - clientHeight;
    const ramp = Math.max(1, Math.min(clientHeight, range) / 2);
    const lean = Math.min(1, scrollTop / ramp) + 1 - Math.min(1, (range - scrollTop) / ramp);
    return scrollTop + (lean * clientHeight) / 2;
  }

  /** The event that a place on the track stands for, once the scrollbar has left the rows behind. */
  #dragTarget(): Target {
    const { scrollTop, scrollHeight, clientHeight } = this.#view;
    const [length, share] = [this.#host.length(), scrollTop / (scrollHeight - clientHeight)];
    const [first, last] = [this.#shown[0]?.seq ?? 1, this.#shown.at(-1)?.seq ?? 1];
    const bottom = this.#top + this.#list.offsetHeight;
    const beside =
      scrollTop < this.#top
        ? (first * scrollTop) / this.#top
        : last + ((length - last) * (scrollTop - bottom)) / (scrollHeight - clientHeight - bottom);
    const isBeside = scrollTop < this.#top || scrollTop > bottom;
    const seq = Math.min(length, Math.max(1, Math.round(isBeside ? beside : share * length)));
    return { seq: scrollTop + clientHeight >= scrollHeight - 2 ? Number.POSITIVE_INFINITY : seq, draggedTo: scrollTop };
  }

  /** Makes the target's row one of those shown. False while its page is on the way, or it must wait its turn. */
  #jump(target: Target): boolean {
    const seq = Math.min(Math.max(1, target.seq), this.#host.length());
    const isDragged = target.draggedTo !== undefined;
    if (!isDragged && this.#shown.some(({ covers }) => covers.includes(seq))) return true;
    const { entries, isWhole } = this.#around(seq, seq);
    const entry = entryFor(entries, seq);
    if (!isWhole) return false;
    if (isDragged && !this.#isResting && this.#framesUntilJump > 0) return false;
    this.#framesUntilJump = FRAMES_BETWEEN_JUMPS;
    if (!isDragged && this.#shown.some((each) => each.seq === entry?.seq)) return true;
    const { scrollTop, clientHeight } = this.#view;
    const index = entry ? entries.indexOf(entry) : 0;
    // Rows that are in view already keep their place and their state, as when a log grows.
    const joined = entries.findIndex((each) => each.seq === this.#shown[0]?.seq);
    if (!isDragged && joined >= 0 && index > joined && index - joined < this.#shown.length + MOST_FILLS) {
      this.#show(entries.slice(joined, index + 1));
      return true;
    }
    this.#anchor = entry && { seq: entry.seq, top: scrollTop + clientHeight / 2 };
    this.#show(entry ? [entry] : []);
    this.#isCentring = true;
    return true;
  }

  /** Renders rows until they cover the view, drops those far from it, and gives the rest of the log its room. */
  #fill(isIdle: boolean): void {
    for (let pass = 0; pass < MOST_FILLS; pass++) {
      const [first, last] = [this.#shown[0], this.#shown.at(-1)];
      if (!first || !last) return;
      const { entries, hasStart, hasEnd } = this.#around(first.seq, last.seq);
      this.#layOut(
        hasStart && entries[0]?.seq === first.seq ? 0 : first.seq,
        hasEnd && entries.at(-1)?.seq === last.seq ? 0 : Math.max(1, this.#host.length() - last.seq),
        isIdle,
      );
      if (this.#target && this.#target.draggedTo === undefined) this.#scrollToTarget(this.#target);
      this.#dropAnchor();
      const { scrollTop, clientHeight } = this.#view;
      const growsUp = this.#top > scrollTop - OVERSCAN;
      const growsDown = this.#top + this.#list.offsetHeight < scrollTop + clientHeight + OVERSCAN;
      // Each change of the rows costs a layout, so they come a few at a time, and go only when others come.
      const keptFrom = growsDown ? (this.#shown[this.#indexAt(scrollTop - 2 * OVERSCAN)] as Entry) : first;
      const keptTo = growsUp ? (this.#shown[this.#indexAt(scrollTop + clientHeight + 2 * OVERSCAN)] as Entry) : last;
      const from = entries.findIndex(({ seq }) => seq >= keptFrom.seq) - (growsUp ? ROWS_AT_A_TIME : 0);
      const to = entries.findLastIndex(({ seq }) => seq <= keptTo.seq) + (growsDown ? ROWS_AT_A_TIME : 0);
      const before = this.#shown;
      this.#show(entries.slice(Math.max(0, from), to + 1));
      if (this.#shown === before) return;
    }
    this.refresh();
  }

  /**
   * Sizes the track for the events that are not shown. Moving the scrollbar would cut a smooth scroll short, so the
   * estimates are only put right when the reader has stopped, or the room runs out.
   */
  #layOut(eventsBefore: number, eventsAfter: number, isIdle: boolean): void {
    const [above, below] = [this.#roomFor(eventsBefore), this.#roomFor(eventsAfter)];
    const isOff = (room: number, due: number): boolean =>
      room !== due && (isIdle || due === 0 || room < Math.min(due, OVERSCAN));
    const { scrollTop } = this.#view;
    const shift = isOff(this.#top, above) ? above - this.#top : 0;
    this.#slideTo(this.#top + shift);
    const bottom = this.#top + this.#list.offsetHeight;
    if (shift !== 0 || isOff(this.#track.offsetHeight - bottom, below))
      this.#track.style.height = `${bottom + below}px`;
    this.#scrollTo(scrollTop + shift);
  }

  /** A row that is out of view goes to the middle. In a row with a hit of the search, it is the hit that is shown. */
  #scrollToTarget({ seq }: Target): void {
    const { scrollTop, clientHeight } = this.#view;
    if (seq > this.#host.length()) {
      this.#scrollTo(this.#top + this.#list.offsetHeight - clientHeight);
      return;
    }
    const row = this.#rowAt(this.#shown.indexOf(entryFor(this.#shown, seq) as Entry));
    const hit = row.querySelector(`[data-hit="${seq}"] mark`);
    const box = (hit ?? row).getBoundingClientRect();
    const top = box.top - this.#view.getBoundingClientRect().top;
    const isInView =
      box.height > clientHeight
        ? top < clientHeight / 2 && top + box.height > clientHeight / 2
        : top >= 0 && top + box.height <= clientHeight;
    if (isInView && !this.#isCentring) return;
    this.#scrollTo(scrollTop + top - Math.max(MARGIN, (clientHeight - box.height) / 2));
  }

  #update(isIdle = false): void {
    const { scrollTop, clientHeight } = this.#view;
    if (this.#stopped.signal.aborted || clientHeight === 0 || this.#host.length() === 0) return;
    const moved = scrollTop - this.#scrollTop;
    // A view that has grown is scrolled back by the browser, not by the reader.
    const isByReader = Math.abs(moved) >= 1 && !(moved < 0 && scrollTop + clientHeight >= this.#view.scrollHeight - 1);
    this.#scrollTop = scrollTop;
    this.#show(this.#shown);
    if (isIdle) this.#isResting = true;
    if (isByReader) {
      this.#framesUntilJump = this.#isResting ? 0 : this.#framesUntilJump - 1;
      this.#isResting = false;
      this.#hasScrolled = true;
      this.letGo();
      const isLeftBehind =
        scrollTop + 2 * clientHeight < this.#top || scrollTop - clientHeight > this.#top + this.#list.offsetHeight;
      if (isLeftBehind) this.#target ??= this.#dragTarget();
      // The old rows ride along until the new ones come, so that the view is never blank.
      if (this.#target) this.#slideTo(this.#top + moved);
      if (this.#target) this.#dropAnchor();
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.#update(true), IDLE_MS);
    }
    if (this.#target && !this.#jump(this.#target)) return;
    const { seq, draggedTo } = this.#target ?? {};
    const isBehind = draggedTo !== undefined && draggedTo !== scrollTop;
    const next = isBehind ? this.#dragTarget() : undefined;
    // The ends of the track are exact places, where any other is a rough one.
    if (draggedTo !== undefined)
      this.#target =
        !isBehind && (scrollTop === 0 || seq === Number.POSITIVE_INFINITY) ? { seq: seq as number } : undefined;
    this.#fill(isIdle || this.#target !== undefined);
    this.#isCentring = false;
    if (next) {
      this.#target = next;
      this.refresh();
    }
    const read = this.#hasScrolled ? this.entryBeingRead : undefined;
    this.#hasScrolled = next !== undefined;
    if (read) this.#host.onRead(read, this.isAtEnd);
  }
}
