import { ChevronDown, ChevronRight, Plug, Radio, Shield } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RatedSummary } from "../../analysis";
import { useGuarded } from "../../app/guard/guarded";
import { openGuarded } from "../../app/guard/guarded-sessions";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useIsInOverview } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { GuardListing, ListedSession } from "../../guard/listing";
import { figure } from "../../model";
import { describeStatus } from "../overview/status-looks";
import { Button } from "../widgets/Button";
import { CopyButton } from "../widgets/CopyButton";
import { VirtualList } from "../widgets/VirtualList";
import { dateDetailOf, formatClock, formatDay, formatDayAndClock } from "../widgets/wording";
import "./guard.css";

const ROW_HEIGHT = 40;

function Row(props: { session: ListedSession; summary: RatedSummary | undefined; isOpen: boolean }): ReactNode {
  const { session, summary, isOpen } = props;
  const { title, client, cwd, changedAt } = session;
  const app = useApp();
  const isLive = useGuarded(({ trouble }) => session.isLive && !trouble);
  const detail = dateDetailOf(changedAt, app.clock.now());
  const when = detail === "clock" ? formatClock(changedAt).slice(0, -3) : formatDay(changedAt, detail);
  const Icon = isLive ? Radio : Shield;
  return (
    <button
      type="button"
      className="list-row"
      aria-current={isOpen}
      title={[title, cwd, `Last event: ${formatDayAndClock(changedAt)}`].filter(Boolean).join("\n")}
      onClick={() => reportFailure(app, openGuarded(app, session))}
    >
      <Icon className="toned" data-tone={isLive ? "good" : "neutral"} />
      <span className="two-lines">
        <span className="truncate">{title}</span>
        <span className="truncate muted small">
          {[isLive ? "Live" : when, client, summary?.findings && describeStatus(summary)].filter(Boolean).join(", ")}
        </span>
      </span>
    </button>
  );
}

function Connect({ connect }: Pick<GuardListing, "connect">): ReactNode {
  const [chosen, setChosen] = useState(0);
  const { command } = connect[chosen] ?? {};
  if (command === undefined) return null;
  return (
    <div className="guard-connect small">
      <p className="muted">To guard an agent, run this in the folder where it works. Its sessions then appear here.</p>
      <div className="row">
        <select
          className="input grow"
          aria-label="Agent client"
          value={chosen}
          onChange={(event) => setChosen(Number(event.target.value))}
        >
          {connect.map(({ client }, index) => (
            <option key={client} value={index}>
              {client}
            </option>
          ))}
        </select>
        <CopyButton what="the command" text={command} />
      </div>
      <code className="guard-command" title={command}>
        <span>{command}</span>
      </code>
    </div>
  );
}

interface GuardedSessionsProps {
  listing: GuardListing;
  /** In lower case. */
  query: string;
  summaries: ReadonlyMap<string, RatedSummary> | undefined;
}

/** The sessions in the state folder of the project that the command serves, or the command that would start one. */
export function GuardedSessions({ listing, query, summaries }: GuardedSessionsProps): ReactNode {
  const { folder, sessions, connect } = listing;
  const { sessionIds, projectId, trouble } = useGuarded();
  const openId = useBench(({ session }) => session.id);
  const isItsProject = useBench(({ session }) => session.projectId === projectId);
  const hasRecordingOpen = useBench(({ session }) => session.recordingId !== undefined);
  const isInOverview = useIsInOverview();
  const [wantsOpen, setWantsOpen] = useState<boolean>();
  const [isConnecting, setIsConnecting] = useState(false);
  // Someone who came to read recordings keeps the room for them.
  const isOpen = wantsOpen ?? (sessions.length > 0 || !hasRecordingOpen);
  const shown = sessions.filter(({ title, client, cwd }) =>
    `${title} ${client} ${cwd ?? ""}`.toLowerCase().includes(query),
  );
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <section className="guarded-sessions" aria-label="Guarded" data-has-rows={isOpen && shown.length > 0}>
      <div className="row guarded-heading">
        <button type="button" className="row grow" aria-expanded={isOpen} onClick={() => setWantsOpen(!isOpen)}>
          <Chevron />
          <span className="eyebrow">Guarded</span>
          <span className="muted small">{figure(sessions.length)}</span>
        </button>
        {isOpen && sessions.length > 0 && (
          <Button
            icon={Plug}
            tip="Guard another agent"
            aria-pressed={isConnecting}
            onClick={() => setIsConnecting(!isConnecting)}
          />
        )}
      </div>
      {isOpen && (
        <>
          {!isItsProject && connect.length > 0 && (
            <p className="guard-note muted small">
              By {folder === undefined ? "the built-in rules" : `the rules in ${folder}`}.
            </p>
          )}
          {trouble && (
            <p className="guard-note toned small" data-tone="warn" role="status">
              {trouble}
            </p>
          )}
          {(sessions.length === 0 || isConnecting) && <Connect connect={connect} />}
          {shown.length > 0 && !isConnecting && (
            <VirtualList label="Guarded" count={shown.length} rowHeight={ROW_HEIGHT}>
              {(index) => {
                const session = shown[index] as ListedSession;
                const id = sessionIds.get(session.log);
                return (
                  <Row session={session} summary={summaries?.get(id ?? "")} isOpen={id === openId && !isInOverview} />
                );
              }}
            </VirtualList>
          )}
        </>
      )}
    </section>
  );
}
