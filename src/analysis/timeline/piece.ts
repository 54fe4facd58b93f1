import type { Value } from "../../model";
import type { Step } from "./axis";
import type { Rows } from "./rows";

/** Flags of a fact's stretch. `changed`: its value or status differs from the one before. */
export const STRETCH = { known: 1, uncertain: 2, stale: 4, unknown: 8, changed: 16, number: 32, true: 64 } as const;

/** Flags of a span or a moment. `open` has no outcome. */
export const MARK = { plain: 1, good: 2, warn: 4, bad: 8, open: 16, accent: 32 } as const;

/** One thing to draw: a row, or all the rows that fall within a few pixels. `from` and `to` are places on the axis. */
export interface Piece {
  from: number;
  to: number;
  count: number;
  flags: number;
  /** The event behind it; 0 for what held from the start. */
  seq: number;
  /** A fact's value, or a mark's label. */
  value?: Value;
  /** The least and the greatest number. */
  range?: [number, number];
  /** From 0 to 1, at even distances from `from` to `to`. */
  confidence?: number[];
}

export const piecesUpTo = (pieces: readonly Piece[], place: number): Piece[] =>
  pieces.filter(({ from }) => from <= place).map((piece) => ({ ...piece, to: Math.min(piece.to, place) }));

/** A part of the axis, and the distance below which rows are drawn as one. */
export interface Window {
  from: number;
  to: number;
  bucket: number;
  placeOf(step: Step): number;
}

/** What a lane draws. */
export interface Track {
  pieces(window: Window): Piece[];
}

/**
 * Ranges of rows that begin in the same bucket. Buckets are fixed to the axis, so that panning does not shimmer.
 * A sealed block that is no wider than a bucket goes whole with its first row, so a wide view loads few pages.
 */
export function* bucketsOf(rows: Rows, first: number, { to, bucket, placeOf }: Window): Generator<[number, number]> {
  const isNarrow = (start: Step, end: Step): boolean => placeOf(end) - placeOf(start) <= bucket;
  for (let index = first; index < rows.length; ) {
    const place = placeOf(rows.step(index));
    if (place > to) return;
    const edge = (Math.floor(place / bucket) + 1) * bucket;
    const next = Math.max(
      index + 1,
      rows.countWhile((step) => placeOf(step) < edge, isNarrow),
    );
    yield [index, next];
    index = next;
  }
}
