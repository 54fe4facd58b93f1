import type { State } from "./task";

const FIRST_CAPACITY = 256;

function hashOf(words: Int32Array, start: number, width: number): number {
  let hash = 0;
  for (let at = start; at < start + width; at++) {
    hash = Math.imul(hash ^ (words[at] as number), 0x2c1b3c6d);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Numbers distinct states from 0, and keeps them packed in one array. */
export class StateTable {
  readonly #width: number;
  #words: Int32Array;
  /** Open addressing, at most half full. A slot holds a state's number plus one. */
  #slots = new Int32Array(2 * FIRST_CAPACITY);
  #size = 0;

  constructor(width: number) {
    this.#width = width;
    this.#words = new Int32Array(FIRST_CAPACITY * width);
  }

  get bytes(): number {
    return this.#words.byteLength + this.#slots.byteLength;
  }

  /** A state not seen before gets the next number. */
  numberOf(state: State): number {
    const width = this.#width;
    const words = this.#words;
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = hashOf(state, 0, width) & mask;
    for (let held = slots[slot] as number; held !== 0; held = slots[slot] as number) {
      const start = (held - 1) * width;
      let same = 0;
      while (same < width && words[start + same] === state[same]) same++;
      if (same === width) return held - 1;
      slot = (slot + 1) & mask;
    }
    const number = this.#size++;
    for (let at = 0; at < width; at++) words[number * width + at] = state[at] as number;
    slots[slot] = number + 1;
    if (2 * this.#size === slots.length) this.#grow();
    return number;
  }

  read(number: number, into: State): void {
    const width = this.#width;
    const words = this.#words;
    for (let at = 0; at < width; at++) into[at] = words[number * width + at] as number;
  }

  #grow(): void {
    const words = new Int32Array(2 * this.#words.length);
    const slots = new Int32Array(2 * this.#slots.length);
    const mask = slots.length - 1;
    words.set(this.#words);
    for (let number = 0; number < this.#size; number++) {
      let slot = hashOf(words, number * this.#width, this.#width) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = number + 1;
    }
    this.#words = words;
    this.#slots = slots;
  }
}
