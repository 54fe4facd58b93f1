import type { ReactNode } from "react";
import { seek } from "../../app/session";
import { useBench } from "../../app/workbench";
import { DEFAULT_SOURCE, formatInstant } from "../../model";
import { CallSkills } from "../audit/CallSkills";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Link } from "../widgets/links";
import { Empty, Properties, Section } from "../widgets/Section";
import { formatClock, formatDayAndClock } from "../widgets/wording";
import { describeEvent, describeNote } from "./describe-event";
import { useEventRows } from "./use-event-rows";

const MOST_NOTES = 50;

export function EventInspector({ seq }: { seq: number }): ReactNode {
  const row = useEventRows(seq, seq).get(seq);
  const position = useBench(({ world }) => world.position);
  const isLogged = useBench(({ end }) => seq >= 1 && seq <= end.position);
  if (!isLogged) return <Empty>This session has no such event. Choose one in the event list.</Empty>;
  if (!row) return null;
  const { event, notes } = row;
  const { tone, label, text } = describeEvent(event, seq);
  const remarks = new Map(
    notes.slice(0, MOST_NOTES).map((note) => [JSON.stringify(note), { at: note.at, ...describeNote(note) }]),
  );
  return (
    <div className="scroll">
      <header className="section">
        <div className="row">
          <h2 className="inspector-title grow">Event {seq}</h2>
          <Badge tone={tone}>{label}</Badge>
        </div>
        <p>{text}</p>
        <Properties
          rows={{
            Time: formatDayAndClock(event.at),
            Source: event.source ?? DEFAULT_SOURCE,
            Fact: "key" in event ? <Link kind="fact" id={event.key} /> : undefined,
            Skill: "skill" in event && event.skill ? <Link kind="skill" id={event.skill} /> : undefined,
          }}
        />
        <div className="row">
          <Button disabled={position === seq - 1} onClick={() => seek({ position: seq - 1 })}>
            Show the world before
          </Button>
          <Button disabled={position === seq} onClick={() => seek({ position: seq })}>
            Show it after
          </Button>
        </div>
      </header>
      {event.type === "tool_call" && <CallSkills key={seq} call={event} />}
      {remarks.size > 0 && (
        <Section title="What came with it">
          {[...remarks].map(([id, remark]) => (
            <p key={id}>
              <span className="muted">{formatClock(remark.at)}</span> <Badge tone={remark.tone}>{remark.label}</Badge>{" "}
              {remark.text}
            </p>
          ))}
          {notes.length > MOST_NOTES && <p className="muted">And {notes.length - MOST_NOTES} more.</p>}
        </Section>
      )}
      <Section title="As logged">
        <pre className="plain-text">{JSON.stringify({ ...event, at: formatInstant(event.at) }, null, 2)}</pre>
      </Section>
    </div>
  );
}
