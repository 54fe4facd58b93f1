import { type ReactNode, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { FINDING_LABELS, MARK, type Piece, STRETCH, timeOfPlace } from "../../analysis";
import type { App } from "../../app/app";
import { currentBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure, formatAge, plural, summarizeValue } from "../../model";
import { describeEvent, describeNote } from "../events/describe-event";
import { onDemand } from "../widgets/on-demand";
import { type TermId, termOf } from "../widgets/terms";
import { formatDayAndClock, formatPercent } from "../widgets/wording";
import type { FindingPiece } from "./finding-pieces";
import { termOfLane } from "./LaneName";
import type { Spot } from "./surface";
import { currentAxis } from "./viewport";

export type Hovered = Spot & { x: number; y: number };

const Meaning = onDemand(async () => (await import("../widgets/Meanings")).Meaning);

const WIDTH = 340;
const STATUSES = ["known", "uncertain", "stale", "unknown"] as const;
const OUTCOMES: [number, string][] = [
  [MARK.bad, "failed"],
  [MARK.warn, "refused or partly done"],
  [MARK.open, "no result"],
  [MARK.good, "succeeded"],
];

function lengthOf(app: App, { from, to }: Piece): string {
  const { unit, folds } = currentAxis(app);
  if (unit === "steps") return plural(Math.round(to - from), "step");
  return formatAge(timeOfPlace(folds, to) - timeOfPlace(folds, from));
}

function describeStretch({ from, to, count, flags, value, range, confidence = [] }: Piece, place: number): string {
  const statuses = STATUSES.filter((status) => flags & STRETCH[status]).join(", ");
  if (count > 1)
    return `${range ? `${range.map(summarizeValue).join(" to ")}, ` : ""}${statuses}. Zoom in to see each value.`;
  if (value === undefined) return "Unknown";
  if (flags & STRETCH.stale) return `Stale. The last report said ${summarizeValue(value)}.`;
  const point = Math.min(1, (place - from) / (to - from || 1)) * (confidence.length - 1);
  const [before = 0, after = before] = confidence.slice(Math.floor(point));
  return `${summarizeValue(value)}: ${statuses}, ${before === after ? "" : "about "}${formatPercent(before + (after - before) * (point % 1))} sure`;
}

function headlineOf(app: App, { lane, piece, place }: Spot): string | undefined {
  if (!lane || !piece) {
    const fold = currentAxis(app).folds.find((each) => place >= each.place && place <= each.place + each.width);
    return fold && `${formatAge(fold.until - fold.from)} without events, folded`;
  }
  if (lane.kind === "truth" && piece.count === 1) return `= ${summarizeValue(piece.value ?? "")}`;
  if (lane.subject?.kind === "fact") return describeStretch(piece, place);
  if ("finding" in piece) {
    const { link, finding } = piece as FindingPiece;
    return link ? `${link.role}: ${link.quote}` : finding.message;
  }
  if (piece.count > 1) return `${figure(piece.count)} here. Zoom in to see each.`;
  if (lane.id === "mistakes" || lane.id === "waits") return `${piece.value}, for ${lengthOf(app, piece)}`;
  if (lane.id === "breaches" || lane.kind === "triggers" || (lane.kind === "plans" && piece.flags & MARK.warn))
    return String(piece.value);
  const outcome = lane.kind === "findings" ? undefined : OUTCOMES.find(([flag]) => piece.flags & flag)?.[1];
  return [outcome, piece.to > piece.from && lengthOf(app, piece)].filter(Boolean).join(", ");
}

/** The word that most needs explaining: a fact's doubt, what came of the event, or else the lane's own. */
function termAt({ lane, piece }: Spot, noted: TermId | undefined): TermId | undefined {
  if (!lane || !piece) return undefined;
  if (lane.subject?.kind === "fact" && lane.kind !== "truth")
    return STATUSES.filter((status) => status !== "known").find((status) => piece.flags & STRETCH[status]);
  if ("finding" in piece) {
    const { code, nearMiss } = (piece as FindingPiece).finding;
    return nearMiss ? "near-miss" : termOf(FINDING_LABELS[code]);
  }
  return lane.id === "refused" ? (noted ?? "refusal") : termOfLane(lane);
}

function useEventLines(seq: number): { lines: string[]; noted?: TermId } {
  const app = useApp();
  const [read, setRead] = useState<{ seq: number; lines: string[]; noted?: TermId }>({ seq: 0, lines: [] });
  useEffect(() => {
    if (seq === 0) return;
    reportFailure(
      app,
      app.workers.session.rows(seq, seq).then(([row]) => {
        const { project } = currentBench(app);
        const parts = row
          ? [
              describeEvent(project, row.event, seq),
              ...row.notes.slice(0, 3).map((note) => describeNote(project, note)),
            ]
          : [];
        const noted = row?.notes.some(({ kind }) => kind === "violation") ? "violation" : undefined;
        setRead({ seq, noted, lines: parts.map(({ label, text }) => `${label} · ${text.slice(0, 200)}`) });
      }),
    );
  }, [seq]);
  return read.seq === seq ? read : { lines: [] };
}

/** Says what is under the pointer. */
export function Hover({ hovered }: { hovered: Hovered }): ReactNode {
  const app = useApp();
  const { lane, piece, place, x, y } = hovered;
  const { lines, noted } = useEventLines(piece && !("finding" in piece) ? piece.seq : 0);
  const { unit, folds } = currentAxis(app);
  const headline = headlineOf(app, hovered);
  if (headline === undefined) return null;
  const time = timeOfPlace(folds, piece && lane?.subject?.kind !== "fact" ? piece.from : place);
  const when = [unit === "clock" && formatDayAndClock(time), piece?.seq && `event ${figure(piece.seq)}`];
  const term = termAt(hovered, noted);
  const style = { left: Math.min(x + 12, innerWidth - WIDTH - 8), bottom: innerHeight - y + 14, maxWidth: WIDTH };
  return createPortal(
    <div role="tooltip" className="popup timeline-hover" style={style}>
      <p>
        {piece && lane?.id !== "chain" && <strong>{lane?.name} </strong>}
        {headline.slice(0, 400)}
      </p>
      {[...new Set(lines)].map((line) => (
        <p key={line} className="small">
          {line}
        </p>
      ))}
      <p className="muted small">{when.filter(Boolean).join(" · ")}</p>
      {term && (
        <div className="timeline-meaning small">
          <Meaning of={term} />
        </div>
      )}
    </div>,
    document.body,
  );
}
