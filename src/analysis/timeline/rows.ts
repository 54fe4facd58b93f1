import type { Step } from "./axis";

/** What many rows come to: every flag that any has, and the range of their values. */
interface Summary {
  flags: number;
  low: number;
  high: number;
}

/** A step and a value of 8 bytes each, then flags and a detail of 2 bytes each. */
const ROW_BYTES = 20;
const BLOCK = 64;
const GROWTH = 1.25;

function include(summary: Summary, flags: number, low: number, high: number): void {
  summary.flags |= flags;
  if (low < summary.low) summary.low = low;
  if (high > summary.high) summary.high = high;
}

/** A packed table in the order of its steps. Blocks of rows keep their summary, so a long range is cheap to sum up. */
export class Rows {
  length = 0;
  #data = new DataView(new ArrayBuffer(4 * ROW_BYTES));
  readonly #blocks: (Summary | undefined)[] = [];

  save(): ArrayBuffer {
    return this.#data.buffer.slice(0, this.length * ROW_BYTES);
  }

  restore(bytes: ArrayBuffer): void {
    this.#data = new DataView(bytes);
    this.length = bytes.byteLength / ROW_BYTES;
    this.#blocks.length = 0;
  }

  step(index: number): Step {
    return this.#data.getFloat64(index * ROW_BYTES);
  }

  value(index: number): number {
    return this.#data.getFloat64(index * ROW_BYTES + 8);
  }

  flags(index: number): number {
    return this.#data.getUint16(index * ROW_BYTES + 16);
  }

  detail(index: number): number {
    return this.#data.getUint16(index * ROW_BYTES + 18);
  }

  set(index: number, value: number, flags: number, detail: number): void {
    this.#data.setFloat64(index * ROW_BYTES + 8, value);
    this.#data.setUint16(index * ROW_BYTES + 16, flags);
    this.#data.setUint16(index * ROW_BYTES + 18, detail);
    const block = Math.floor(index / BLOCK);
    if (block < this.#blocks.length) this.#blocks[block] = undefined;
  }

  /** Goes after the rows of the same step. */
  add(step: Step, value: number, flags: number, detail = 0): void {
    if ((this.length + 1) * ROW_BYTES > this.#data.byteLength) {
      const bytes = new Uint8Array(Math.ceil(this.length * GROWTH + 4) * ROW_BYTES);
      bytes.set(new Uint8Array(this.#data.buffer));
      this.#data = new DataView(bytes.buffer);
    }
    let index = this.length++;
    if (index > 0 && this.step(index - 1) > step) {
      const end = index;
      while (index > 0 && this.step(index - 1) > step) index--;
      new Uint8Array(this.#data.buffer).copyWithin((index + 1) * ROW_BYTES, index * ROW_BYTES, end * ROW_BYTES);
      this.#blocks.length = Math.min(this.#blocks.length, Math.floor(index / BLOCK));
    }
    this.#data.setFloat64(index * ROW_BYTES, step);
    this.set(index, value, flags, detail);
  }

  /** How many rows come before the first whose step fails the test. */
  countWhile(passes: (step: Step) => boolean): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (passes(this.step(middle))) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Of the rows from `from` up to `to`. A value that is NaN is left out. */
  summary(from: number, to: number): Summary {
    const total = { flags: 0, low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY };
    for (let index = from; index < to; ) {
      if (index % BLOCK === 0 && index + BLOCK <= to && to - from > BLOCK) {
        const block = this.#blocks[index / BLOCK] ?? this.summary(index, index + BLOCK);
        this.#blocks[index / BLOCK] = block;
        include(total, block.flags, block.low, block.high);
        index += BLOCK;
      } else {
        include(total, this.flags(index), this.value(index), this.value(index));
        index++;
      }
    }
    return total;
  }

  /** The rows before `to` whose value is above `least`. Ranges with none are passed over whole. */
  above(least: number, to: number, from = 0): number[] {
    if (from >= to || this.summary(from, to).high <= least) return [];
    if (to - from === 1) return [from];
    const middle = (from + to) >>> 1;
    return [...this.above(least, middle, from), ...this.above(least, to, middle)];
  }
}
