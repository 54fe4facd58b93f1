const RUN_BITS = 14;
const RUN = 1 << RUN_BITS;
const GROUP_BITS = 4;
const GROUP = 1 << GROUP_BITS;

/** Equal numbers are that number. Others are the least of each group, and each number's distance from it. */
type Run = number | { bases: Float64Array; offsets: Uint8Array | Uint16Array | Uint32Array } | Float64Array;

export interface ColumnState {
  runs: Run[];
  /** The numbers after the last run. */
  tail: number[];
  /** What was set in a run after it had been packed. */
  changed: Map<number, number>;
}

/** The least of each group, and how far the widest group spans. That is infinite if any number is not whole. */
function groupsOf(values: Float64Array): { bases: Float64Array; widest: number } {
  const bases = new Float64Array(RUN / GROUP);
  let widest = 0;
  for (let from = 0; from < RUN; from += GROUP) {
    let least = values[from] as number;
    let most = least;
    for (let index = from; index < from + GROUP; index++) {
      const value = values[index] as number;
      if (value < least) least = value;
      if (value > most) most = value;
      if (Math.floor(value) !== value) widest = Number.POSITIVE_INFINITY;
    }
    bases[from >> GROUP_BITS] = least;
    widest = Math.max(widest, most - least);
  }
  return { bases, widest };
}

function packed(numbers: readonly number[]): Run {
  // In Chromium, a loop copies these several times faster than the constructor does.
  const values = new Float64Array(RUN);
  for (let index = 0; index < RUN; index++) values[index] = numbers[index] as number;
  const { bases, widest } = groupsOf(values);
  if (widest === 0 && bases.every((base) => base === bases[0])) return bases[0] as number;
  const Offsets = [Uint8Array, Uint16Array, Uint32Array].find((type) => widest < 256 ** type.BYTES_PER_ELEMENT);
  if (!Offsets) return values;
  for (let index = 0; index < RUN; index++)
    values[index] = (values[index] as number) - (bases[index >> GROUP_BITS] as number);
  return { bases, offsets: new Offsets(values) };
}

/** A number for each event. Neighbours are close, so each takes two or three bytes, and none is rounded. */
export class Column {
  state: ColumnState = { runs: [], tail: [], changed: new Map() };

  get length(): number {
    return this.state.runs.length * RUN + this.state.tail.length;
  }

  push(value: number): void {
    const { runs, tail } = this.state;
    if (tail.push(value) === RUN) runs.push(packed(tail.splice(0)));
  }

  /** 0 outside the column. */
  at(index: number): number {
    const { runs, tail, changed } = this.state;
    if (index >= runs.length * RUN || index < 0) return tail[index - runs.length * RUN] ?? 0;
    const [run, within] = [runs[index >> RUN_BITS] as Run, index & (RUN - 1)];
    if (changed.size > 0 && changed.has(index)) return changed.get(index) as number;
    if (typeof run === "number") return run;
    if (run instanceof Float64Array) return run[within] as number;
    return (run.bases[within >> GROUP_BITS] as number) + (run.offsets[within] as number);
  }

  set(index: number, value: number): void {
    const { runs, tail, changed } = this.state;
    if (index < runs.length * RUN) changed.set(index, value);
    else tail[index - runs.length * RUN] = value;
  }
}
