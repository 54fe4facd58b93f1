import { addTo } from "../../model";

/** For each parameter, the number of its object. */
export type Row = number[];
type RowId = number | string;

/** Rules out some choices for a few parameters. */
export interface Filter {
  slots: readonly number[];
  passes(row: Row): boolean;
}

/** The rows of one table, by what they hold in `slots`. */
interface Index {
  slots: readonly number[];
  rows: Map<RowId, Row[]>;
}

/** The choices for a few parameters that are known to meet one condition. */
interface Table {
  slots: readonly number[];
  seen: Set<RowId>;
  indexes: Index[];
  /** How to complete a new row of this table. */
  stages: Stage[];
}

/** Looks up the `fresh` parameters by those that are chosen already. */
interface Stage {
  index: Index;
  fresh: readonly number[];
  filters: readonly Filter[];
}

/** Remembers one result for each choice of the parameters in `slots`. */
export function perChoice<T>(
  sizes: readonly number[],
  slots: readonly number[],
  make: (row: Row) => T,
): (row: Row) => T {
  const results = new Map<RowId, T>();
  return (row) => {
    const id = idOf(sizes, slots, row);
    let result = results.get(id);
    if (result === undefined) {
      result = make(row);
      results.set(id, result);
    }
    return result;
  };
}

function idOf(sizes: readonly number[], slots: readonly number[], row: Row): RowId {
  let id = 0;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at] as number;
    id = id * (sizes[slot] as number) + (row[slot] as number);
  }
  return id <= Number.MAX_SAFE_INTEGER ? id : slots.map((slot) => row[slot]).join();
}

/**
 * Finds the choices of one skill's parameters that are in all of its tables, as the tables grow. A new row is joined
 * only with the rows before it, so each choice is found once.
 */
export class Join {
  readonly #sizes: readonly number[];
  readonly #tables: Table[];
  readonly #filters: readonly Filter[];
  readonly #found: (row: Row) => void;
  readonly #mayGoOn: () => boolean;
  readonly #whole: Stage[];
  /** The tables without parameters that are still empty, and one more until `start`. */
  #awaited: number;

  /** `sizes` counts each parameter's objects, and `tables` gives the parameters of each table. */
  constructor(
    sizes: readonly number[],
    tables: readonly (readonly number[])[],
    filters: readonly Filter[],
    found: (row: Row) => void,
    mayGoOn: () => boolean,
  ) {
    this.#sizes = sizes;
    this.#filters = filters;
    this.#found = found;
    this.#mayGoOn = mayGoOn;
    this.#tables = tables.map((slots) => ({ slots, seen: new Set(), indexes: [], stages: [] }));
    this.#awaited = 1 + tables.filter((slots) => slots.length === 0).length;
    this.#whole = this.#stagesAfter(undefined);
    for (const table of this.#tables) if (table.slots.length > 0) table.stages = this.#stagesAfter(table);
  }

  start(): void {
    if (--this.#awaited === 0)
      this.#extend(
        this.#whole,
        0,
        this.#sizes.map(() => 0),
      );
  }

  add(tableNumber: number, row: Row): void {
    const { slots, seen, indexes, stages } = this.#tables[tableNumber] as Table;
    const id = idOf(this.#sizes, slots, row);
    if (seen.has(id)) return;
    seen.add(id);
    for (const index of indexes) addTo(index.rows, idOf(this.#sizes, index.slots, row), row);
    if (slots.length === 0) this.start();
    else if (this.#awaited === 0) this.#extend(stages, 0, row.slice());
  }

  /** Takes first the tables that share a parameter with those before, and that add the fewest of their own. */
  #stagesAfter(first: Table | undefined): Stage[] {
    const chosen = new Set(first?.slots);
    const stages: Stage[] = [];
    let filtersLeft = this.#filters;
    const addStage = (index: Index, fresh: readonly number[]): void => {
      for (const slot of fresh) chosen.add(slot);
      const filters = filtersLeft.filter(({ slots }) => slots.every((slot) => chosen.has(slot)));
      filtersLeft = filtersLeft.filter((filter) => !filters.includes(filter));
      stages.push({ index, fresh, filters });
    };
    const addRows = (rows: Row[], fresh: number[]): void => addStage({ slots: [], rows: new Map([[0, rows]]) }, fresh);
    const freshOf = ({ slots }: Table): number[] => slots.filter((slot) => !chosen.has(slot));
    const rankOf = (table: Table): number => {
      const { length } = freshOf(table);
      return length === table.slots.length ? length + this.#sizes.length : length;
    };
    if (filtersLeft.length > 0) addRows([[]], []);
    const left = this.#tables.filter((table) => table !== first && table.slots.length > 0);
    while (left.length > 0) {
      const table = left.reduce((best, other) => (rankOf(other) < rankOf(best) ? other : best));
      left.splice(left.indexOf(table), 1);
      const slots = table.slots.filter((slot) => chosen.has(slot));
      const index = table.indexes.find((other) => other.slots.join() === slots.join()) ?? { slots, rows: new Map() };
      if (!table.indexes.includes(index)) table.indexes.push(index);
      addStage(index, freshOf(table));
    }
    this.#sizes.forEach((length, slot) => {
      if (!chosen.has(slot))
        addRows(
          Array.from({ length }, (_, object) => this.#sizes.map(() => object)),
          [slot],
        );
    });
    return stages;
  }

  #extend(stages: readonly Stage[], depth: number, row: Row): void {
    if (depth === stages.length) {
      this.#found(row.slice());
      return;
    }
    const { index, fresh, filters } = stages[depth] as Stage;
    const others = index.rows.get(idOf(this.#sizes, index.slots, row));
    if (!others) return;
    for (let at = 0; at < others.length && this.#mayGoOn(); at++) {
      const other = others[at] as Row;
      for (let each = 0; each < fresh.length; each++)
        row[fresh[each] as number] = other[fresh[each] as number] as number;
      if (filters.length === 0 || filters.every(({ passes }) => passes(row))) this.#extend(stages, depth + 1, row);
    }
  }
}
