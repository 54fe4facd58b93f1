import { digestValue, type Instant, mayHoldRecord, type Project, specOf, type Value } from "../../model";
import { type Clocks, Numbering, type Pages } from "../../session";
import { type Belief, cloneRecord, type FactRecord, readRecord, staleAt } from "../../world";
import { type Step, stepOfTime, timeOfStep } from "./axis";
import { bucketsOf, type Piece, STRETCH, type Track, type Window } from "./piece";
import { Rows, type RowsState } from "./rows";
import { StaleStretches } from "./stale-stretches";

/** Confidence is kept in a byte. Only certainty is kept as the top level. */
const LEVELS = 200;
const CURVE_POINTS = 9;
const FALSE = 0;
const levelOf = ({ confidence }: Belief): number =>
  confidence > 1 - 1e-9 ? LEVELS : Math.min(LEVELS - 1, Math.round(confidence * LEVELS));

/** A pooled number drifts as its reports fade, which is not drawn. */
const looksAlike = (a: Belief, b: Belief): boolean =>
  a.status === b.status && (typeof a.value === "number" || a.value === b.value);

/** When the next of a fact's reports goes stale; infinite if none does. */
function expiryAfter({ spec, reports }: FactRecord, time: Instant): Instant {
  let next = Number.POSITIVE_INFINITY;
  for (const report of reports) {
    const at = staleAt(spec, report);
    if (at > time && at < next) next = at;
  }
  return next;
}

export interface FactTrackState {
  rows: RowsState;
  stale: ReturnType<StaleStretches["save"]>;
  texts: string[] | undefined;
  ageing: { record: FactRecord; since: Instant; belief: Belief; rowCount: number } | undefined;
}

/**
 * One fact's belief, as stretches of one value and status. A row's value is a number itself, or numbers another
 * value, of which a record's digest is kept; its detail holds the confidence at its start and at its end.
 */
export class FactTrack implements Track {
  readonly stale: StaleStretches;
  readonly #rows: Rows;
  readonly #clocks: Clocks;
  readonly #halfLifeMs: number | undefined;
  readonly #holdsRecords: boolean;
  #texts: Numbering<string> | undefined;
  /** The last write, if its belief ages, and how many rows there were just after it. */
  #ageing: FactTrackState["ageing"];

  constructor(project: Project, clocks: Clocks, key: string, atFirst: Belief, pages?: Pages) {
    this.stale = new StaleStretches(pages && { pages, name: `stale:${key}` });
    this.#rows = new Rows(pages && { pages, name: `fact:${key}` });
    this.#clocks = clocks;
    this.#halfLifeMs = specOf(project, key).halfLifeMs;
    this.#holdsRecords = mayHoldRecord(specOf(project, key));
    this.#begin(0, atFirst);
  }

  save(): FactTrackState {
    return { rows: this.#rows.save(), stale: this.stale.save(), texts: this.#texts?.items, ageing: this.#ageing };
  }

  restore({ rows, stale, texts, ageing }: FactTrackState): void {
    this.#rows.restore(rows);
    this.stale.restore(stale);
    this.#texts = texts && new Numbering(texts);
    this.#ageing = ageing;
  }

  #begin(step: Step, belief: Belief): void {
    const rows = this.#rows;
    const { value, status } = belief;
    let [held, flags]: [number, number] = [value === undefined ? Number.NaN : FALSE, STRETCH[status]];
    if (typeof value === "number") [held, flags] = [value, flags | STRETCH.number];
    else if (value === true) flags |= STRETCH.true;
    else if (typeof value === "string") {
      this.#texts ??= new Numbering();
      held = this.#texts.numberOf(this.#holdsRecords ? String(digestValue(value)) : value) + 1;
    }
    // Of several writes in one event, only the last can be seen.
    if (rows.length > 0 && rows.step(rows.length - 1) === step) rows.length--;
    const last = rows.length - 1;
    const isSame = last < 0 || (Object.is(rows.value(last), held) && (rows.flags(last) & ~STRETCH.changed) === flags);
    const detail = levelOf(belief) * 0x101;
    if (last >= 0 && isSame && rows.detail(last) === detail && this.#halfLifeMs === undefined) return;
    rows.add(step, held, isSame ? flags : flags | STRETCH.changed, detail);
  }

  #end(level: number): void {
    const [rows, last] = [this.#rows, this.#rows.length - 1];
    rows.set(last, rows.value(last), rows.flags(last), (rows.detail(last) & 0xff00) | level);
  }

  /** Works out what time alone does to the last write, in place of what was worked out before. */
  #age(until: Instant): void {
    if (!this.#ageing) return;
    const { record, since, rowCount } = this.#ageing;
    this.#rows.length = rowCount;
    this.#end(this.#rows.detail(rowCount - 1) >> 8);
    let { belief } = this.#ageing;
    for (let from = since; ; ) {
      const to = Math.min(until, expiryAfter(record, from));
      if (this.#halfLifeMs !== undefined && to > from && Number.isFinite(to)) this.#fade(record, from, to, belief);
      if (to === until) return;
      [from, belief] = [to, readRecord(record, to)];
      this.#begin(stepOfTime(this.#clocks, to), belief);
    }
  }

  /** Between expiries, a fading belief may still become uncertain. */
  #fade(record: FactRecord, from: Instant, to: Instant, atStart: Belief): void {
    let [low, high] = [from, Math.max(from, to - 1)];
    const atEnd = readRecord(record, high);
    if (!looksAlike(atStart, atEnd)) {
      while (high - low > 1) {
        const middle = low + Math.ceil((high - low) / 2 - 0.25);
        if (looksAlike(readRecord(record, middle), atEnd)) high = middle;
        else low = middle;
      }
      this.#end(levelOf(readRecord(record, low)));
      this.#begin(stepOfTime(this.#clocks, high), readRecord(record, high));
    }
    this.#end(levelOf(atEnd));
  }

  write(step: Step, at: Instant, belief: Belief, record: FactRecord | undefined): void {
    this.stale.write(at, belief);
    this.#age(at);
    this.#begin(step, belief);
    this.#rows.seal();
    const mayAge = record?.reports.some((report) => Number.isFinite(staleAt(record.spec, report)));
    this.#ageing =
      record && mayAge ? { record: cloneRecord(record), since: at, belief, rowCount: this.#rows.length } : undefined;
  }

  #valueAt(index: number): Value | undefined {
    const [held, flags] = [this.#rows.value(index), this.#rows.flags(index)];
    if (flags & STRETCH.unknown) return undefined;
    if (flags & STRETCH.number) return held;
    return held === FALSE ? (flags & STRETCH.true) > 0 : this.#texts?.items[held - 1];
  }

  /** Every stretch, by its start. All but `known` count as unknown. */
  stretches(): ({ step: Step } & Pick<Belief, "status" | "value">)[] {
    this.#age(Number.POSITIVE_INFINITY);
    return Array.from({ length: this.#rows.length }, (_, index) => ({
      step: this.#rows.step(index),
      status: this.#rows.flags(index) & STRETCH.known ? "known" : "unknown",
      value: this.#valueAt(index),
    }));
  }

  /** A fade halves its distance to go in each half-life, which with its two ends fixes the curve; nearly so for pooled reports. */
  #curve(index: number, pointCount: number): number[] {
    const rows = this.#rows;
    const [first, last] = [(rows.detail(index) >> 8) / LEVELS, (rows.detail(index) & 0xff) / LEVELS];
    if (first === last || index + 1 === rows.length) return [first, first];
    const ms = timeOfStep(this.#clocks, rows.step(index + 1)) - timeOfStep(this.#clocks, rows.step(index));
    if (ms <= 0) return [first, first];
    const fallen = (share: number): number => 1 - 2 ** ((-share * ms) / (this.#halfLifeMs ?? ms));
    return Array.from(
      { length: pointCount },
      (_, point) => first + ((last - first) * fallen(point / (pointCount - 1))) / fallen(1),
    );
  }

  #piece(first: number, next: number, window: Window): Piece {
    const rows = this.#rows;
    const from = window.placeOf(rows.step(first));
    const to = next < rows.length ? window.placeOf(rows.step(next)) : Math.max(from, window.to);
    const { flags, low, high } = rows.summary(first, next);
    return {
      from,
      to,
      count: next - first,
      flags,
      seq: Math.floor(rows.step(next - 1)),
      value: this.#valueAt(next - 1),
      range: flags & STRETCH.number ? [low, high] : undefined,
      confidence: this.#curve(next - 1, to - from > 4 * window.bucket ? CURVE_POINTS : 2),
    };
  }

  pieces(window: Window): Piece[] {
    this.#age(Number.POSITIVE_INFINITY);
    const rows = this.#rows;
    const first = Math.max(0, rows.countWhile((step) => window.placeOf(step) <= window.from) - 1);
    return [...bucketsOf(rows, first, window)].flatMap(([from, to]) => {
      const last = this.#piece(to - 1, to, window);
      if (to - from === 1) return [last];
      const isLastWide = last.to - last.from > window.bucket;
      return isLastWide ? [this.#piece(from, to - 1, window), last] : [this.#piece(from, to, window)];
    });
  }

  /** The nearest change of value or status after or before a time at a position. Expiries after the log count. */
  changeBeside(position: number, time: Instant, direction: 1 | -1): { position: number; time: Instant } | undefined {
    this.#age(Number.POSITIVE_INFINITY);
    const rows = this.#rows;
    const playheadAt = (step: Step): { position: number; time: Instant } => {
      const exact = timeOfStep(this.#clocks, step);
      return { position: Math.floor(step), time: step % 1 === 0 ? exact : Math.ceil(exact - 0.01) };
    };
    const order = (step: Step): number => Math.floor(step) - position || playheadAt(step).time - time;
    const from = direction > 0 ? rows.countWhile((s) => order(s) <= 0) : rows.countWhile((s) => order(s) < 0) - 1;
    const index = rows.nearestWith(STRETCH.changed, from, direction);
    return index === undefined ? undefined : playheadAt(rows.step(index));
  }
}
