import { Info } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { seek } from "../../app/session/actions";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { select } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import type { EventRow } from "../../workers/session/session-host";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { useDateDetail } from "../widgets/When";
import { formatClock, formatDay } from "../widgets/wording";
import { describeEvent, describeNote } from "./describe-event";
import { useEventRows } from "./use-event-rows";
import "./events.css";

const NOTES_IN_A_ROW = 2;
/** Browsers cap an element's height, so a longer log is listed a stretch at a time, around the playhead. */
const STRETCH = 200_000;

function EventLine({ row: { seq, event, notes, partner }, position }: { row: EventRow; position: number }): ReactNode {
  const app = useApp();
  const project = useProject();
  const { tone, label, text } = describeEvent(project, event, seq, partner?.event);
  const detail = useDateDetail();
  const remarks = notes
    .map((note) => describeNote(project, note))
    .sort((a, b) => Number(b.tone === "bad") - Number(a.tone === "bad"));
  const shown = [...new Map(remarks.map((remark) => [remark.label, remark])).values()].slice(0, NOTES_IN_A_ROW);
  return (
    <div className="list-row event-row" aria-current={seq === position} data-future={seq > position}>
      <button type="button" className="row grow" onClick={() => reportFailure(app, seek(app, { position: seq }))}>
        <span className="event-seq muted figures">{figure(seq)}</span>
        {detail && (
          <time className="muted">
            {detail !== "clock" && (
              <span className="event-day" data-detail={detail}>
                {formatDay(event.at, detail)}{" "}
              </span>
            )}
            {formatClock(event.at)}
          </time>
        )}
        <span className="event-type">
          <Badge tone={tone}>{label}</Badge>
        </span>
        <span className="grow truncate" title={text}>
          {"agent" in event && <span className="muted">{event.agent} · </span>}
          {text}
          {event.source && <span className="muted"> from {event.source}</span>}
        </span>
        {shown.map((remark) => (
          <span key={remark.label} title={remark.text} className="row">
            <Badge tone={remark.tone} term={remark.term}>
              {remark.label}
            </Badge>
          </span>
        ))}
        {remarks.length > shown.length && <span className="muted small">+{remarks.length - shown.length}</span>}
      </button>
      <Button
        icon={Info}
        aria-label={`Inspect event ${seq}`}
        onClick={() => select(app, { kind: "event", id: String(seq) })}
      />
    </div>
  );
}

export function EventList(): ReactNode {
  const length = useBench(({ end }) => end.position);
  const position = useBench(({ world }) => world.position);
  const [[first, last], setRange] = useState([0, 40]);
  const skipped = Math.max(0, Math.floor(position / STRETCH) - 1) * STRETCH;
  const rows = useEventRows(skipped + first + 1, skipped + last + 1);
  const onRangeChange = useCallback((first: number, last: number) => setRange([first, last]), []);
  if (length === 0) return <Empty>Nothing has happened yet. Press Step in the Navigator, or inject an event.</Empty>;
  return (
    <VirtualList
      label="Events"
      count={Math.min(length - skipped, 3 * STRETCH)}
      rowHeight={26}
      revealed={Math.max(0, position - skipped - 1)}
      onRangeChange={onRangeChange}
    >
      {(index) => {
        const row = rows.get(skipped + index + 1);
        return row && <EventLine row={row} position={position} />;
      }}
    </VirtualList>
  );
}
