import { FlaskConical, GitFork, History, LayoutGrid, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { RatedSummary } from "../../analysis";
import { useGuarded } from "../../app/guard/guarded";
import { useOverview } from "../../app/overview/overview";
import { showInSession } from "../../app/overview/recordings";
import { statusOf } from "../../app/overview/session-status";
import { startSession } from "../../app/project/library";
import { useFindings } from "../../app/session/findings";
import { useBench } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { showDialog, showSheet, useIsInOverview } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { isTestPath } from "../../formats";
import { figure, plural } from "../../model";
import type { SessionRow } from "../../store";
import { bySessionName, isImported } from "../../workers/recordings/imported";
import { GuardedSessions } from "../guard/GuardedSessions";
import { askToRemoveSession } from "../shell/library-questions";
import { useProjectSessions } from "../shell/use-library";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { RuleSetChoice } from "./RuleSetChoice";
import { describeStatus, describeUnchecked, STATUS_LOOKS } from "./status-looks";
import "./overview.css";

const FILTER_FROM_SESSIONS = 12;

function Row(props: { session: SessionRow; summary: RatedSummary | undefined; isOpen: boolean }): ReactNode {
  const { session, summary, isOpen } = props;
  const app = useApp();
  const { id, name, parent, length } = session;
  const { icon: Icon, tone } = summary
    ? STATUS_LOOKS[statusOf(summary)]
    : { icon: parent ? GitFork : History, tone: "neutral" };
  const about = parent
    ? `Forked from ${parent.name} after event ${parent.position}`
    : summary && describeUnchecked(summary);
  return (
    <div className="list-row session-row" aria-current={isOpen}>
      <button
        type="button"
        className="row grow"
        title={[name, about].filter(Boolean).join("\n")}
        onClick={() => reportFailure(app, showInSession(app, id, summary?.worst?.seq))}
      >
        <Icon className="toned" data-tone={tone} />
        <span className="two-lines">
          <span className="truncate">{name}</span>
          <span className="truncate muted small">
            {summary && (
              <span className="session-status" data-tone={summary.findings > 0 ? tone : "neutral"}>
                {describeStatus(summary)},{" "}
              </span>
            )}
            {plural(length, "event")}
          </span>
        </span>
      </button>
      <Button icon={Trash2} aria-label={`Delete ${name}`} onClick={() => askToRemoveSession(app, session)} />
    </div>
  );
}

/** Recordings by name, each followed by its forks, and then the sessions that were made here. */
function inListOrder(sessions: readonly SessionRow[]): SessionRow[] {
  const isRecorded = (session: SessionRow): boolean => isImported(session) || session.recordingId !== undefined;
  return [...sessions.filter(isRecorded).sort(bySessionName), ...sessions.filter((each) => !isRecorded(each))];
}

/** The project's sessions with their findings, under the way to the overview of them all. */
export function SessionsColumn(): ReactNode {
  const app = useApp();
  const all = useProjectSessions();
  const [openId, projectId] = [useBench(({ session }) => session.id), useBench(({ session }) => session.projectId)];
  const isInOverview = useIsInOverview();
  // The list is shorter beside a session, so its row is revealed once the panels have settled.
  const wasInOverview = useDeferredValue(isInOverview);
  const { answer, isCatchingUp } = useOverview();
  const hasOwnCalls = useFindings(({ callCount }) => callCount > 0);
  const files = useBench((bench) => bench.files);
  const hasTests = useMemo(() => files.some(({ path }) => isTestPath(path)), [files]);
  const [typed, setTyped] = useState("");
  const guardedCount = useGuarded(({ listing }) => listing?.sessions.length ?? 0);
  const hasFilter = Math.max(all.length, guardedCount) >= FILTER_FROM_SESSIONS;
  const query = hasFilter ? typed.trim().toLowerCase() : "";
  const { listing, sessionIds } = useGuarded();
  const shown = useMemo(() => {
    const listedAbove = new Set(listing?.sessions.map(({ log }) => sessionIds.get(log)));
    return inListOrder(all.filter(({ id, name }) => !listedAbove.has(id) && name.toLowerCase().includes(query)));
  }, [all, query, listing, sessionIds]);
  const unopenedCount = listing?.sessions.filter(({ log }) => !sessionIds.has(log)).length ?? 0;
  const withFindings = [...(answer?.sessions.values() ?? [])].filter(({ findings }) => findings > 0).length;
  const hasCalls = [...(answer?.sessions.values() ?? [])].some(({ unchecked }) => unchecked !== "no-calls");
  return (
    <nav className="pane sessions-column" aria-label="Sessions">
      <div className="bar">
        <h2 className="grow">
          Sessions <span className="muted small">{figure(all.length + unopenedCount)}</span>
        </h2>
        <Button icon={Plus} tip="New session" onClick={() => startSession(app, projectId)} />
      </div>
      {hasCalls && <RuleSetChoice />}
      {(all.some(isImported) || hasTests) && (
        <button
          type="button"
          className="list-row overview-link"
          aria-current={isInOverview}
          onClick={() => showSheet(app, { kind: "overview" })}
        >
          <LayoutGrid className="toned" data-tone="accent" />
          <span className="two-lines">
            <strong>Overview</strong>
            <span className="truncate muted small">
              {isCatchingUp
                ? "Catching up…"
                : withFindings > 0
                  ? `${figure(withFindings)} with findings`
                  : "All rules and sessions"}
            </span>
          </span>
        </button>
      )}
      {hasFilter && (
        <input
          className="input side-filter"
          type="search"
          aria-label="Filter sessions"
          placeholder="Filter"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      {listing && <GuardedSessions listing={listing} query={query} summaries={answer?.sessions} />}
      <div className="pane session-rows" aria-busy={isCatchingUp}>
        {shown.length === 0 && query !== "" && <Empty>No session has that in its name.</Empty>}
        <VirtualList
          label="Sessions"
          count={shown.length}
          rowHeight={40}
          revealed={wasInOverview ? undefined : shown.findIndex(({ id }) => id === openId)}
        >
          {(index) => {
            const session = shown[index] as SessionRow;
            const summary = hasCalls ? answer?.sessions.get(session.id) : undefined;
            return <Row session={session} summary={summary} isOpen={session.id === openId && !isInOverview} />;
          }}
        </VirtualList>
      </div>
      {(hasOwnCalls || Boolean(answer?.sessions.get(openId)?.calls)) && !isInOverview && (
        <div className="keep-test">
          <Button icon={FlaskConical} onClick={() => showDialog(app, "keep-test")}>
            Keep as a test
          </Button>
        </div>
      )}
    </nav>
  );
}
