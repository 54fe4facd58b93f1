import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

const LANES = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];

/** Hashes a text so that every bit depends on all of it, and neighbouring seeds give unrelated streams. */
function scramble(text: string, multiplier: number): number {
  let hash = multiplier;
  for (let index = 0; index < text.length + 2; index++) {
    hash = Math.imul(hash ^ (text.charCodeAt(index) || 0), multiplier);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** A stream of random numbers that depends on its seed and name alone, so adding one leaves the others as they were. */
export class Dice {
  readonly #generator: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(seed: number, name: string) {
    this.#generator = xoroshiro128plusFromState(LANES.map((lane) => scramble(`${seed} ${name}`, lane)));
  }

  /** From 0 to just under 1. */
  uniform(): number {
    return uniformFloat64(this.#generator);
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[Math.floor(this.uniform() * items.length)];
  }

  weighted<T extends { weight: number }>(items: readonly T[]): T | undefined {
    let left = this.uniform() * items.reduce((sum, { weight }) => sum + weight, 0);
    return items.find(({ weight }) => {
      left -= weight;
      return left < 0;
    });
  }

  /** With mean 0 and standard deviation 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** The wait for something that may happen at any moment, in whole milliseconds. */
  wait(meanMs: number): number {
    return Math.max(1, Math.round(-meanMs * Math.log(1 - this.uniform())));
  }
}
