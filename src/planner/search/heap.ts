/** A priority queue: least `rank` first, then least `tie`. The same pushes always give the same order. */
export class Heap<Item> {
  readonly #items: Item[] = [];
  readonly #ranks: number[] = [];
  readonly #ties: number[] = [];

  /** Infinite when the heap is empty. */
  get leastRank(): number {
    return this.#items.length > 0 ? (this.#ranks[0] as number) : Number.POSITIVE_INFINITY;
  }

  push(item: Item, rank: number, tie = 0): void {
    const items = this.#items;
    const ranks = this.#ranks;
    const ties = this.#ties;
    let at = items.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      const above = ranks[parent] as number;
      if (above < rank || (above === rank && (ties[parent] as number) <= tie)) break;
      items[at] = items[parent] as Item;
      ranks[at] = above;
      ties[at] = ties[parent] as number;
      at = parent;
    }
    items[at] = item;
    ranks[at] = rank;
    ties[at] = tie;
  }

  pop(): Item | undefined {
    const items = this.#items;
    const ranks = this.#ranks;
    const ties = this.#ties;
    if (items.length === 0) return undefined;
    const least = items[0];
    const item = items.pop() as Item;
    const rank = ranks.pop() as number;
    const tie = ties.pop() as number;
    const size = items.length;
    if (size === 0) return least;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      let below = ranks[child] as number;
      if (child + 1 < size) {
        const other = ranks[child + 1] as number;
        if (other < below || (other === below && (ties[child + 1] as number) < (ties[child] as number))) {
          below = other;
          child++;
        }
      }
      if (rank < below || (rank === below && tie < (ties[child] as number))) break;
      items[at] = items[child] as Item;
      ranks[at] = below;
      ties[at] = ties[child] as number;
      at = child;
    }
    items[at] = item;
    ranks[at] = rank;
    ties[at] = tie;
    return least;
  }
}
