import { MARK, type Piece, STRETCH } from "../../analysis";
import { type FactSpec, summarizeValue } from "../../model";
import type { Tone } from "../widgets/tone";
import { toneOfValue } from "../world/value-tones";
import { type Brush, LANE_HEIGHT } from "./brush";

const INSET = 3;
const BAND = LANE_HEIGHT - 2 * INSET;
const MIDDLE = LANE_HEIGHT / 2;
const NARROW = 7;

/** Green would say that `tests.failing` is good news. */
const toneOf = (spec: FactSpec, { value }: Piece): Tone => (value === true ? "accent" : toneOfValue(spec, value));

function labelOf({ value, flags }: Piece): string {
  if (value === undefined) return "unknown";
  const text = summarizeValue(value);
  if (flags & STRETCH.stale) return `stale, last report ${text}`;
  return flags & STRETCH.uncertain ? `${text}?` : text;
}

function paintConfidence(brush: Brush, { from, to, confidence = [] }: Piece, tone: Tone, top: number): void {
  const isLevel = confidence[0] === confidence.at(-1);
  const [left, right] = isLevel ? [brush.nearX(from), brush.nearX(to)] : [brush.x(from), brush.x(to)];
  const points = confidence.map((share, index): [number, number] => [
    left + ((right - left) * index) / (confidence.length - 1),
    top + BAND * (1 - share),
  ]);
  brush.context.globalAlpha = tone === "neutral" ? 0.12 : 0.26;
  brush.polygon(brush.strong(tone), [[left, top + BAND], ...points, [right, top + BAND]]);
  brush.context.globalAlpha = 1;
}

/** Many stretches in a few pixels: a bar as high as the confidence, over hatching if any was stale. */
function paintCrowd(brush: Brush, piece: Piece, tone: Tone, left: number, width: number, top: number): void {
  const height = BAND * (piece.confidence?.[0] ?? 0);
  if (piece.flags & STRETCH.stale) brush.box(brush.hatching, left, top, width, BAND);
  brush.context.globalAlpha = piece.flags & STRETCH.changed ? 0.6 : 0.3;
  brush.box(brush.strong(tone), left, top + BAND - height, width, height);
  brush.context.globalAlpha = 1;
}

function paintStretch(brush: Brush, spec: FactSpec, piece: Piece, top: number): void {
  const { flags } = piece;
  const [left, right] = [brush.nearX(piece.from), brush.nearX(piece.to)];
  const [width, tone] = [right - left, toneOf(spec, piece)];
  if (piece.count > 1 || width < 3) paintCrowd(brush, piece, tone, left, Math.max(width, 1), top);
  else if (flags & STRETCH.unknown) {
    const start = width > 70 ? Math.max(left, 0) + 56 : left;
    brush.line(brush.colours.edge, start, top + BAND / 2 + 0.5, right, top + BAND / 2 + 0.5, [1, 3]);
  } else if (flags & STRETCH.stale) brush.box(brush.hatching, left, top, width, BAND);
  else {
    if (flags & STRETCH.known) brush.box(brush.soft(tone), left, top, width, BAND);
    else brush.stroke(brush.strong(tone), (path) => path.rect(left + 0.5, top + 0.5, width - 1, BAND - 1), [3, 2]);
    paintConfidence(brush, piece, tone, top);
    if (flags & STRETCH.changed) brush.box(brush.strong(tone), left, top, 1.5, BAND);
  }
}

function paintValues(brush: Brush, spec: FactSpec, pieces: readonly Piece[], top: number): void {
  for (const piece of pieces) paintStretch(brush, spec, piece, top);
  // A value that is reported again is labelled once.
  for (let index = 0; index < pieces.length; ) {
    const first = pieces[index++] as Piece;
    if (first.count > 1 && first.flags & STRETCH.changed) continue;
    while (index < pieces.length && !((pieces[index] as Piece).flags & STRETCH.changed)) index++;
    const left = Math.max(0, brush.x(first.from)) + 5;
    const room = brush.nearX((pieces[index - 1] as Piece).to) - left - 2;
    const [label, isFaint] = [labelOf(first), first.flags & (STRETCH.stale | STRETCH.unknown) || first.value === false];
    if (first.flags & STRETCH.unknown && room < 63) continue;
    if (first.flags & STRETCH.stale && room > 30) {
      brush.box(brush.colours.surface, left - 2, top + 1, Math.min(room, brush.widthOf(label)) + 4, BAND - 2, 2);
    } else if (first.flags & STRETCH.stale) continue;
    brush.text(brush.colours[isFaint ? "ink-soft" : "ink"], label, left, top + BAND / 2, room);
  }
}

/** A stepped line, scaled to the numbers in sight. */
function paintNumbers(brush: Brush, spec: FactSpec, pieces: readonly Piece[], top: number): void {
  const ranges = pieces.flatMap(({ range }) => range ?? []);
  const [low, high] = [Math.min(...ranges), Math.max(...ranges)];
  const y = (value: number): number => top + (high > low ? (BAND * (high - value)) / (high - low) : BAND - 1);
  const fresh = STRETCH.known | STRETCH.uncertain;
  const isDrawn = ({ range, flags }: Piece): boolean => range !== undefined && (flags & fresh) > 0;
  pieces.forEach((piece, index) => {
    if (!isDrawn(piece)) {
      paintValues(brush, spec, [piece], top);
      return;
    }
    const { range: [least, most] = [0, 0], flags, confidence = [] } = piece;
    const [left, right] = [brush.nearX(piece.from), brush.nearX(piece.to)];
    if (flags & STRETCH.stale) brush.box(brush.hatching, left, top, right - left, BAND);
    brush.context.globalAlpha = 0.2 * (confidence[0] ?? 1);
    brush.box(brush.colours.info, left, y(most), right - left, top + BAND + 1 - y(most));
    brush.context.globalAlpha = most > least ? 0.7 : 1;
    if (flags & STRETCH.known)
      brush.box(brush.colours.info, left, y(most) - 0.5, right - left, y(least) - y(most) + 1.25);
    else brush.line(brush.colours.info, left, y(most), right, y(most), [3, 2]);
    brush.context.globalAlpha = 1;
    const before = pieces[index - 1];
    if (before && isDrawn(before) && typeof before.value === "number") {
      const [last, next] = [y(before.value), y(Math.max(least, Math.min(most, before.value)))];
      brush.box(brush.colours.info, left - 0.5, Math.min(last, next), 1, Math.abs(last - next));
    }
    const [start, label] = [Math.max(0, left) + 4, labelOf(piece)];
    if (piece.count > 1 || right - start < 24 || right - start < brush.widthOf(label) + 4) return;
    brush.box(brush.colours.surface, start - 2, top + 2, brush.widthOf(label) + 4, BAND - 4, 2);
    brush.text(brush.colours.ink, label, start, top + BAND / 2, right - start);
  });
}

export function paintFact(brush: Brush, spec: FactSpec, pieces: readonly Piece[], laneTop: number): void {
  const isLine = !spec.values && pieces.some(({ range }) => range);
  (isLine ? paintNumbers : paintValues)(brush, spec, pieces, laneTop + INSET);
}

/** Frames a belief and the truth under it, for as long as the agent was wrong. Each of the two lanes paints its half. */
export function paintMistakes(brush: Brush, pieces: readonly Piece[], laneTop: number, isTruth: boolean): void {
  const [top, height] = [isTruth ? laneTop : laneTop + 1, LANE_HEIGHT - 1];
  const { bad } = brush.colours;
  for (const { from, to } of pieces) {
    const left = brush.nearX(from);
    const width = Math.max(2, brush.nearX(to) - left);
    brush.box(bad, left, isTruth ? top + height - 2 : top, width, 2);
    for (const x of [left, left + width - 1.5]) brush.box(bad, x, top, 1.5, height);
  }
}

function toneOfMark(flags: number): Tone {
  if (flags & MARK.bad) return "bad";
  if (flags & MARK.warn) return "warn";
  if (flags & MARK.accent) return "accent";
  return flags & MARK.good ? "good" : "neutral";
}

/** A cross for a failure and a triangle for a warning, so that neither is told by colour alone. */
function paintSign(brush: Brush, tone: "bad" | "warn", x: number, y: number): void {
  if (tone === "warn") {
    brush.polygon(brush.colours.warn, [
      [x, y - 5.5],
      [x + 5.5, y + 4.5],
      [x - 5.5, y + 4.5],
    ]);
    return;
  }
  brush.box(brush.colours.bad, x - 5.5, y - 5.5, 11, 11, 3);
  const cross = (path: CanvasPath): void => {
    for (const side of [-2.4, 2.4]) {
      path.moveTo(x - side, y - 2.4);
      path.lineTo(x + side, y + 2.4);
    }
  };
  brush.stroke(brush.colours.surface, cross, [], 1.4);
}

export function paintMarks(brush: Brush, pieces: readonly Piece[], laneTop: number): void {
  const [top, middle] = [laneTop + INSET, laneTop + MIDDLE];
  const signs: [tone: "bad" | "warn", x: number][] = [];
  pieces.forEach((piece, index) => {
    const { count, flags, value = "" } = piece;
    const [left, right, tone] = [brush.nearX(piece.from), brush.nearX(piece.to), toneOfMark(flags)];
    const next = Math.min(brush.width, brush.x(pieces[index + 1]?.from ?? Number.POSITIVE_INFINITY));
    const hasSign = tone === "bad" || tone === "warn";
    const isCrowded = next - left < NARROW && count > 1;
    if (right - left >= NARROW && !isCrowded) {
      const outline = (path: CanvasPath): void => path.roundRect(left + 0.5, top + 0.5, right - left - 1, BAND - 1, 3);
      brush.box(brush.soft(tone), left, top, right - left, BAND, 3);
      brush.stroke(brush.strong(tone), outline, flags & MARK.open ? [3, 2] : []);
    } else {
      // In a crowd, height shows how many there are, and what went wrong stands above it.
      const height = isCrowded && !hasSign ? Math.min(BAND - 4, 3 + Math.log2(count)) : BAND;
      const width = Math.max(2, Math.min(right, next - 1) - left);
      brush.context.globalAlpha = isCrowded && !hasSign ? 0.65 : 1;
      brush.box(brush.strong(tone), left - 0.5, top + BAND - height, width, height);
      brush.context.globalAlpha = 1;
    }
    const lastSign = signs.at(-1)?.[1] ?? Number.NEGATIVE_INFINITY;
    const signX = right - left > 14 ? left + 7.5 : (left + right) / 2;
    if (hasSign && !isCrowded && signX - lastSign > 11) signs.push([tone, signX]);
    if (right < 0 || next - left < 2 * NARROW) return;
    // A label goes inside its span, or after one that is too short for it.
    const label = count > 1 && value !== "" ? `${value} +${count - 1}` : String(value);
    const inside = Math.max(left, 0) + (hasSign ? 16 : 5);
    const isInside = right - inside > Math.min(brush.widthOf(label) + 3, next - right - 8);
    const start = isInside ? inside : Math.max(right + 4, hasSign ? signX + 8 : left + 5);
    const colour = brush.colours[isInside || tone === "accent" || hasSign ? "ink" : "ink-soft"];
    brush.text(colour, label, start, middle, Math.min(isInside ? right : next - 4, next) - start - 3);
  });
  for (const [tone, x] of signs) paintSign(brush, tone, x, middle);
}
