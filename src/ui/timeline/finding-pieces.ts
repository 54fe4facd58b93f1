import { type Finding, MARK, type Piece } from "../../analysis";
import type { App } from "../../app/app";
import { AXIS_HEIGHT, type Brush, LANE_HEIGHT } from "./brush";
import { placeOfMoment } from "./viewport";

/** In the findings lane, a piece is a finding or an event in the chosen one's chain. */
export interface FindingPiece extends Piece {
  finding: Finding;
  link?: Finding["chain"][number];
}

const FLAGS = { error: MARK.bad, warning: MARK.warn, info: MARK.accent };

/** Findings come worst first, so the first in a bucket stands for it. */
export function findingPieces(app: App, findings: readonly Finding[], bucket: number): FindingPiece[] {
  const pieces = new Map<number, FindingPiece>();
  for (const finding of findings) {
    const { seq, at, severity, message } = finding;
    const place = placeOfMoment(app, seq, at);
    const held = pieces.get(Math.floor(place / bucket));
    const piece = { from: place, to: place, count: 1, flags: FLAGS[severity], seq, value: message, finding };
    if (held) held.count++;
    else pieces.set(Math.floor(place / bucket), piece);
  }
  return [...pieces.values()].sort((a, b) => a.from - b.from);
}

export function chainPieces(app: App, finding: Finding | undefined): FindingPiece[] {
  if (!finding) return [];
  return finding.chain.map((link) => {
    const place = placeOfMoment(app, link.seq, link.at);
    return { from: place, to: place, count: 1, flags: MARK.plain, seq: link.seq, value: link.role, finding, link };
  });
}

/** Numbered stops on a line, each with a thread through the lanes. */
export function paintChain(brush: Brush, pieces: readonly FindingPiece[], laneTop: number): void {
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return;
  const tone = ({ error: "bad", warning: "warn", info: "accent" } as const)[first.finding.severity];
  const [colour, middle] = [brush.colours[tone], laneTop + LANE_HEIGHT / 2];
  const left = brush.nearX(first.from);
  brush.box(brush.soft(tone), left, middle - 7, brush.nearX(last.from) - left, 14);
  let free = Number.NEGATIVE_INFINITY;
  pieces.forEach(({ from, value }, index) => {
    // Stops that coincide stand side by side.
    const x = Math.max(brush.x(from), free);
    const next = Math.min(brush.width, brush.x(pieces[index + 1]?.from ?? Number.POSITIVE_INFINITY));
    const number = String(index + 1);
    brush.box(colour, x - 7, middle - 7, 14, 14, 7);
    brush.text(brush.colours.surface, number, x - brush.widthOf(number) / 2, middle, 14);
    brush.text(brush.colours.ink, String(value), x + 11, middle, next - x - 20);
    free = x + 15;
  });
}

export function paintThreads(brush: Brush, pieces: readonly FindingPiece[]): void {
  for (const { from } of pieces) {
    const x = Math.round(brush.nearX(from)) + 0.5;
    brush.line(brush.colours.edge, x, AXIS_HEIGHT, x, brush.height, [2, 3]);
  }
}
