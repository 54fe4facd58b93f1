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

function packed(values: readonly number[]): Run {
  if (values.every((value) => value === values[0])) return values[0] as number;
  if (!values.every(Number.isSafeInteger)) return Float64Array.from(values);
  const bases = new Float64Array(RUN / GROUP).map((_, group) =>
    Math.min(...values.slice(group * GROUP, (group + 1) * GROUP)),
  );
  const distances = values.map((value, index) => value - (bases[index >> GROUP_BITS] as number));
  const widest = distances.reduce((a, b) => Math.max(a, b));
  const Offsets = [Uint8Array, Uint16Array, Uint32Array].find((type) => widest < 256 ** type.BYTES_PER_ELEMENT);
  return Offsets ? { bases, offsets: new Offsets(distances) } : Float64Array.from(values);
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
    const [run, within] = [runs[index >> RUN_BITS], index & (RUN - 1)];
    if (run === undefined) return tail[index - runs.length * RUN] ?? 0;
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
