import type { Pages } from "../../session";
import { firstFailing } from "../../world";
import type { Step } from "./axis";

/** What many rows come to: every flag that any has, and the range of their values. */
interface Summary {
  flags: number;
  low: number;
  high: number;
}

/** Where a table's older rows go, and under which name. */
export interface RowPages {
  pages: Pages;
  name: string;
}

export interface RowsState {
  outline: ArrayBuffer;
  recent: ArrayBuffer;
}

/** A step and a value of 8 bytes each, then flags and a detail of 2 bytes each. */
const ROW_BYTES = 20;
const BLOCK = 64;
/** A block's first and last row, then its summary: low, high and flags. */
const OUTLINE_BYTES = 2 * ROW_BYTES + 18;
const PAGE = 8 * BLOCK;
const GROWTH = 1.25;
const EMPTY: DataView<ArrayBuffer> = new DataView(new ArrayBuffer(0));

const isWholePage = (page: unknown): boolean => (page as ArrayBuffer | undefined)?.byteLength === PAGE * ROW_BYTES;

function include(summary: Summary, flags: number, low: number, high: number): void {
  summary.flags |= flags;
  if (low < summary.low) summary.low = low;
  if (high > summary.high) summary.high = high;
}

function withRoom(view: DataView<ArrayBuffer>, size: number): DataView<ArrayBuffer> {
  if (size <= view.byteLength) return view;
  const bytes = new Uint8Array(Math.ceil(size * GROWTH) + 3 * ROW_BYTES);
  bytes.set(new Uint8Array(view.buffer));
  return new DataView(bytes.buffer);
}

/**
 * A packed table in the order of its steps. Blocks of rows keep their summary, so a long range is cheap to sum up.
 * Older rows can be sealed into pages. They then never change, and only an outline of each block stays in memory.
 */
export class Rows {
  length = 0;
  /** How many rows are in pages. */
  sealed = 0;
  readonly #home: RowPages | undefined;
  #outline = EMPTY;
  /** The rows after the sealed ones, and the summaries of their blocks. */
  #recent = EMPTY;
  readonly #blocks: (Summary | undefined)[] = [];
  #lastPage: { number: number; view: DataView } | undefined;
  /** Where the row lies in what `#viewOf` last gave. */
  #offset = 0;

  constructor(home?: RowPages) {
    this.#home = home;
  }

  save(): RowsState {
    return {
      outline: this.#outline.buffer.slice(0, (this.sealed / BLOCK) * OUTLINE_BYTES),
      recent: this.#recent.buffer.slice(0, (this.length - this.sealed) * ROW_BYTES),
    };
  }

  restore({ outline, recent }: RowsState): void {
    [this.#outline, this.#recent] = [new DataView(outline), new DataView(recent)];
    this.sealed = (outline.byteLength / OUTLINE_BYTES) * BLOCK;
    this.length = this.sealed + recent.byteLength / ROW_BYTES;
    this.#blocks.length = 0;
  }

  #page(number: number): DataView | undefined {
    if (this.#lastPage?.number === number) return this.#lastPage.view;
    const bytes = this.#home?.pages.peek<ArrayBuffer>(`${this.#home.name} ${number}`, isWholePage);
    this.#lastPage = bytes && { number, view: new DataView(bytes) };
    return this.#lastPage?.view;
  }

  /** Until a page has been loaded, the first row of each block stands in for the rest. */
  #viewOf(index: number): DataView {
    if (index >= this.sealed) {
      this.#offset = (index - this.sealed) * ROW_BYTES;
      return this.#recent;
    }
    const [isFirst, isLast] = [index % BLOCK === 0, index % BLOCK === BLOCK - 1];
    const page = isFirst || isLast ? undefined : this.#page(Math.floor(index / PAGE));
    this.#offset = page
      ? (index % PAGE) * ROW_BYTES
      : Math.floor(index / BLOCK) * OUTLINE_BYTES + (isLast ? ROW_BYTES : 0);
    return page ?? this.#outline;
  }

  step(index: number): Step {
    return this.#viewOf(index).getFloat64(this.#offset);
  }

  value(index: number): number {
    return this.#viewOf(index).getFloat64(this.#offset + 8);
  }

  flags(index: number): number {
    return this.#viewOf(index).getUint16(this.#offset + 16);
  }

  detail(index: number): number {
    return this.#viewOf(index).getUint16(this.#offset + 18);
  }

  /** Of a row that is not sealed. */
  set(index: number, value: number, flags: number, detail: number): void {
    const offset = (index - this.sealed) * ROW_BYTES;
    this.#recent.setFloat64(offset + 8, value);
    this.#recent.setUint16(offset + 16, flags);
    this.#recent.setUint16(offset + 18, detail);
    const block = Math.floor((index - this.sealed) / BLOCK);
    if (block < this.#blocks.length) this.#blocks[block] = undefined;
  }

  /** Moves the rows from `from` to the end, so that they begin at `to`. */
  #shift(from: number, to: number): void {
    const offsetOf = (index: number): number => (index - this.sealed) * ROW_BYTES;
    new Uint8Array(this.#recent.buffer).copyWithin(offsetOf(to), offsetOf(from), offsetOf(this.length));
    this.#blocks.length = 0;
  }

  /** Goes after the rows of the same step, and after all that are sealed. */
  add(step: Step, value: number, flags: number, detail = 0): void {
    this.#recent = withRoom(this.#recent, (this.length - this.sealed + 1) * ROW_BYTES);
    let index = this.length;
    while (index > this.sealed && this.step(index - 1) > step) index--;
    if (index < this.length) this.#shift(index, index + 1);
    this.length++;
    this.#recent.setFloat64((index - this.sealed) * ROW_BYTES, step);
    this.set(index, value, flags, detail);
  }

  /**
   * Seals a page of rows if there are enough, and always leaves the latest block. `takeOut` is shown each row first,
   * and removes one that may still change by returning true.
   */
  seal(takeOut?: (index: number) => boolean): void {
    if (!this.#home) return;
    const isDue = (): boolean => this.length - this.sealed >= PAGE + BLOCK;
    for (let index = this.sealed; takeOut && isDue() && index < this.sealed + PAGE; index++) {
      if (!takeOut(index)) continue;
      this.#shift(index + 1, index--);
      this.length--;
    }
    if (!isDue()) return;
    const page = this.#recent.buffer.slice(0, PAGE * ROW_BYTES);
    this.#outline = withRoom(this.#outline, ((this.sealed + PAGE) / BLOCK) * OUTLINE_BYTES);
    const bytes = new Uint8Array(this.#outline.buffer);
    for (let first = 0; first < PAGE; first += BLOCK) {
      const offset = ((this.sealed + first) / BLOCK) * OUTLINE_BYTES;
      const { low, high, flags } = this.#block(this.sealed + first);
      bytes.set(new Uint8Array(page, first * ROW_BYTES, ROW_BYTES), offset);
      bytes.set(new Uint8Array(page, (first + BLOCK - 1) * ROW_BYTES, ROW_BYTES), offset + ROW_BYTES);
      this.#outline.setFloat64(offset + 2 * ROW_BYTES, low);
      this.#outline.setFloat64(offset + 2 * ROW_BYTES + 8, high);
      this.#outline.setUint16(offset + 2 * ROW_BYTES + 16, flags);
    }
    this.#home.pages.put(`${this.#home.name} ${this.sealed / PAGE}`, page, page.byteLength);
    this.#shift(this.sealed + PAGE, this.sealed);
    this.sealed += PAGE;
  }

  /**
   * How many rows come before the first whose step fails the test. A sealed block is counted whole, and not loaded, if
   * `isNarrow` says so of its first step and the next block's.
   */
  countWhile(passes: (step: Step) => boolean, isNarrow?: (from: Step, to: Step) => boolean): number {
    const passesAt = (index: number): boolean => passes(this.step(index));
    if (this.sealed === 0 || passesAt(this.sealed - 1)) return firstFailing(this.sealed, this.length, passesAt);
    const first = BLOCK * firstFailing(0, this.sealed / BLOCK, (block) => passesAt((block + 1) * BLOCK - 1));
    if (!passesAt(first)) return first;
    if (isNarrow?.(this.step(first), this.step(first + BLOCK))) return first + BLOCK;
    return firstFailing(first, first + BLOCK, passesAt);
  }

  /** The first row that is not sealed and whose step is `step` or later. */
  firstUnsealedAt(step: Step): number {
    return firstFailing(this.sealed, this.length, (index) => this.step(index) < step);
  }

  #scan(total: Summary, from: number, to: number): Summary {
    for (let index = from; index < to; index++) include(total, this.flags(index), this.value(index), this.value(index));
    return total;
  }

  /** Of the whole block that begins at `first`. */
  #block(first: number): Summary {
    if (first < this.sealed) {
      const [outline, offset] = [this.#outline, (first / BLOCK) * OUTLINE_BYTES + 2 * ROW_BYTES];
      const flags = outline.getUint16(offset + 16);
      return { flags, low: outline.getFloat64(offset), high: outline.getFloat64(offset + 8) };
    }
    const block = (first - this.sealed) / BLOCK;
    this.#blocks[block] ??= this.#scan(this.summary(0, 0), first, first + BLOCK);
    return this.#blocks[block];
  }

  /** Of the rows from `from` up to `to`. A value that is NaN is left out. */
  summary(from: number, to: number): Summary {
    const total = { flags: 0, low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY };
    let index = Math.min(to, Math.ceil(from / BLOCK) * BLOCK);
    this.#scan(total, from, index);
    for (; index + BLOCK <= to; index += BLOCK) {
      const { flags, low, high } = this.#block(index);
      include(total, flags, low, high);
    }
    return this.#scan(total, index, to);
  }

  /** The nearest row with a flag, from `index` on in a direction. Blocks without one are passed over whole. */
  nearestWith(flag: number, index: number, direction: 1 | -1): number | undefined {
    while (index >= 0 && index < this.length) {
      const first = index - (index % BLOCK);
      if (first + BLOCK <= this.length && !(this.#block(first).flags & flag))
        index = direction > 0 ? first + BLOCK : first - 1;
      else if (this.flags(index) & flag) return index;
      // The flag is in this block, so a page that is still to be loaded must not send the search on through the rest.
      else if (index < this.sealed && !this.#page(Math.floor(index / PAGE))) return index;
      else index += direction;
    }
    return undefined;
  }

  /** The rows before `to` whose value is above `least`. Blocks with none are passed over whole. */
  above(least: number, to: number): number[] {
    const found: number[] = [];
    for (let index = 0; index < to; index++) {
      if (index % BLOCK === 0 && index + BLOCK <= this.length && this.#block(index).high <= least) index += BLOCK - 1;
      else if (this.value(index) > least) found.push(index);
    }
    return found;
  }
}
