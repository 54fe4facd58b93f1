import { type Box, overlaps } from "./geometry";

const CELL = 256;

/** The cells that a box touches. Two far-apart cells may share a key, which costs only a comparison. */
function cellsOf({ x, y, width, height }: Box): number[] {
  const cells: number[] = [];
  for (let column = Math.floor(x / CELL); column * CELL <= x + width; column++) {
    for (let row = Math.floor(y / CELL); row * CELL <= y + height; row++) cells.push(column * 8191 + row);
  }
  return cells;
}

/** Finds the boxes in an area without looking at all of them. */
export class BoxIndex<T extends Box> {
  readonly #all: T[] = [];
  readonly #cells = new Map<number, T[]>();

  constructor(boxes: Iterable<T> = []) {
    for (const box of boxes) this.add(box);
  }

  add(box: T): void {
    this.#all.push(box);
    for (const cell of cellsOf(box)) {
      const held = this.#cells.get(cell);
      if (held) held.push(box);
      else this.#cells.set(cell, [box]);
    }
  }

  within(area: Box): T[] {
    const cellCount = (area.width / CELL + 1) * (area.height / CELL + 1);
    if (cellCount * 4 > this.#all.length) return this.#all.filter((box) => overlaps(box, area));
    const found = new Set<T>();
    for (const cell of cellsOf(area)) {
      for (const box of this.#cells.get(cell) ?? []) if (overlaps(box, area)) found.add(box);
    }
    return [...found];
  }
}
