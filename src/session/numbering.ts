/** Numbers distinct values from 0, so that a typed array can refer to them. */
export class Numbering<T> {
  readonly items: T[] = [];
  readonly #numbers = new Map<T, number>();

  constructor(items: readonly T[] = []) {
    for (const item of items) this.numberOf(item);
  }

  numberOf(item: T): number {
    const number = this.#numbers.get(item);
    if (number !== undefined) return number;
    this.#numbers.set(item, this.items.length);
    return this.items.push(item) - 1;
  }
}
