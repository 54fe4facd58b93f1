import { type ReactNode, useCallback } from "react";
import { seek, storedEvent } from "../../app/session/actions";
import { useTimeline } from "../../app/session/timeline";
import { useBench, useProject } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { DEFAULT_SOURCE, figure, formatInstant } from "../../model";
import { CallSkills } from "../audit/CallSkills";
import { CallWorking } from "../audit/CallWorking";
import { WhatIfButtons } from "../compare/WhatIfButtons";
import { CallFields } from "../rules/CallFields";
import { Breaches } from "../scenarios/truth/RunBanner";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Glossed, Word } from "../widgets/Glossed";
import { Link } from "../widgets/links";
import { Empty, Properties, Section } from "../widgets/Section";
import { Label } from "../widgets/Tip";
import { termOf } from "../widgets/terms";
import { When } from "../widgets/When";
import { formatDayAndClock } from "../widgets/wording";
import { describeEvent, describeNote } from "./describe-event";
import { Changes, Raw, Texts } from "./EventSections";
import { LongText } from "./LongText";
import { mainTextHolds } from "./main-texts";
import { useEventRows } from "./use-event-rows";
import { useFetched } from "./use-fetched";

const MOST_NOTES = 50;

export function EventInspector({ seq }: { seq: number }): ReactNode {
  const sessionId = useBench(({ session }) => session.id);
  return <EventDetail key={`${sessionId} ${seq}`} seq={seq} />;
}

function EventDetail({ seq }: { seq: number }): ReactNode {
  const app = useApp();
  const project = useProject();
  const event = useFetched(useCallback(() => storedEvent(app, seq), [seq]))?.value;
  const isUntimed = useBench(({ session }) => session.isUntimed);
  const row = useEventRows(seq, seq).get(seq);
  const position = useBench(({ world }) => world.position);
  const isLogged = useBench(({ end }) => seq >= 1 && seq <= end.position);
  const query = useTimeline((state) => state.query);
  if (!isLogged) return <Empty>This session has no such event. Choose one in the event list.</Empty>;
  if (!row || !event) return null;
  const { notes, partner } = row;
  const { tone, label, text } = describeEvent(project, row.event, seq, partner?.event);
  const hasTexts = event.type === "message" || event.type === "tool_call" || event.type === "tool_result";
  const isSimulators = event.type === "scenario" || event.type === "truth" || event.type === "verdict";
  const isReport = event.type === "observe" || event.type === "infer" || event.type === "retract";
  const logged = { ...event, at: isUntimed ? undefined : formatInstant(event.at), raw: undefined };
  const remarks = new Map(
    notes.slice(0, MOST_NOTES).map((note) => [JSON.stringify(note), { note, ...describeNote(project, note) }]),
  );
  return (
    <div className="scroll">
      <header className="section">
        <div className="row">
          <h2 className="inspector-title grow">Event {figure(seq)}</h2>
          <Badge tone={tone}>
            <Label>{label}</Label>
          </Badge>
        </div>
        <p className={hasTexts || event.type === "answer" ? "truncate" : undefined}>{text}</p>
        <Properties
          rows={{
            Time: isUntimed ? "not recorded" : formatDayAndClock(event.at),
            Source: event.source ?? (isSimulators ? "the simulation" : isReport ? DEFAULT_SOURCE : undefined),
            "Sub-agent": "agent" in event ? event.agent : undefined,
            [event.type === "tool_call" ? "Result" : "Call"]: partner && (
              <div className="truncate">
                <Link kind="event" id={String(partner.seq)} />{" "}
                {describeEvent(project, partner.event, partner.seq, event).text}
              </div>
            ),
            "Tokens read":
              "context_tokens" in event && event.context_tokens !== undefined
                ? figure(event.context_tokens)
                : undefined,
            "Tokens written":
              "output_tokens" in event && event.output_tokens !== undefined ? figure(event.output_tokens) : undefined,
            Ending: event.type === "verdict" ? event.ending : undefined,
            Fact: "key" in event ? <Link kind="fact" id={event.key} /> : undefined,
            Skill: "skill" in event && event.skill ? <Link kind="skill" id={event.skill} /> : undefined,
          }}
        />
        <div className="row">
          <Button disabled={position === seq - 1} onClick={() => seek(app, { position: seq - 1 })}>
            Show the world before
          </Button>
          <Button disabled={position === seq} onClick={() => seek(app, { position: seq })}>
            Show it after
          </Button>
        </div>
        {!isSimulators && <WhatIfButtons seq={seq} />}
      </header>
      {hasTexts && (
        <CallWorking seq={Math.min(seq, partner?.seq ?? seq)} resultSeq={partner && Math.max(seq, partner.seq)} />
      )}
      {event.type === "tool_call" || event.type === "tool_result" ? (
        <CallFields event={event} partnerSeq={partner?.seq} isSearched={query !== ""}>
          <Texts event={event} sought={query} />
        </CallFields>
      ) : (
        <Texts event={event} sought={query} />
      )}
      {event.type === "verdict" && event.breaches.length > 0 && (
        <Section title="What went wrong">
          <Breaches breaches={event.breaches} />
        </Section>
      )}
      {!isSimulators && <Changes seq={seq} resultSeq={event.type === "tool_call" ? partner?.seq : undefined} />}
      {event.type === "tool_call" && <CallSkills call={event} />}
      {remarks.size > 0 && (
        <Section title="What came with it">
          {[...remarks].map(([id, remark]) => (
            <p key={id}>
              {!isUntimed && (
                <span className="muted">
                  <When at={remark.note.at} seq={seq} />{" "}
                </span>
              )}
              <Badge tone={remark.tone}>
                <Word of={remark.term ?? termOf(remark.label)} isStop>
                  {remark.label}
                </Word>
              </Badge>{" "}
              <Glossed isAlone>{(mark) => describeNote(project, remark.note, mark).text}</Glossed>
            </p>
          ))}
          {notes.length > MOST_NOTES && <p className="muted">And {notes.length - MOST_NOTES} more.</p>}
        </Section>
      )}
      {event.raw && <Raw span={event.raw} />}
      <Section title="As logged">
        <LongText text={JSON.stringify(logged, null, 2)} sought={mainTextHolds(event, query) ? "" : query} />
      </Section>
    </div>
  );
}
