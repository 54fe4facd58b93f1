import type { ReactNode } from "react";
import type { RuleRow } from "../../analysis";
import { showInSession } from "../../app/overview/recordings";
import { statusOf } from "../../app/overview/session-status";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Empty } from "../widgets/Section";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";
import { VirtualList } from "../widgets/VirtualList";
import { type AuditedSession, type SessionColumn, useArrangement } from "./arrangement";
import { SortButton } from "./SortButton";
import { describeStatus, describeUnchecked, STATUS_LOOKS } from "./status-looks";

interface RowProps {
  session: AuditedSession;
  rules: readonly RuleRow[];
  /** The rule whose sessions are listed. */
  ruleKey: string | undefined;
  hasRewards: boolean;
}

const SEVERITIES = Object.keys(SEVERITY_LOOKS);

/** A button for each rule with a finding in the session: the listed rule first, then the worst. */
function FoundRules({ session, rules, ruleKey }: RowProps): ReactNode {
  const app = useApp();
  const found = rules.flatMap((rule) => {
    const { first, broken = 0, unknown = 0 } = session.rules.get(rule.key) ?? {};
    const rank = rule.key === ruleKey ? -1 : SEVERITIES.indexOf(first?.severity ?? "");
    return first ? { rule, first, broken, unknown, rank } : [];
  });
  if (found.length === 0) return <span className="muted truncate">{describeUnchecked(session)}</span>;
  return found
    .sort((a, b) => a.rank - b.rank)
    .map(({ rule, first, broken, unknown }) => {
      const isNameShared = found.some((other) => other.rule !== rule && other.rule.label === rule.label);
      const count = broken || unknown;
      return (
        <button
          key={rule.key}
          type="button"
          className="found-rule"
          data-tone={SEVERITY_LOOKS[first.severity].tone}
          data-unknown={broken === 0}
          title={first.message}
          onClick={() => reportFailure(app, showInSession(app, session.row.id, first.seq))}
        >
          <span className="truncate">
            {(isNameShared || (rule.skill && !rule.rule)) && `${rule.skill}: `}
            {rule.label}
          </span>
          {broken === 0 && " unknown"}
          {count > 1 && ` ×${figure(count)}`}
        </button>
      );
    });
}

function Row(props: RowProps): ReactNode {
  const { session, ruleKey, hasRewards } = props;
  const app = useApp();
  const { row, calls, reward, worst } = session;
  const { icon: Icon, tone } = STATUS_LOOKS[statusOf(session)];
  const seq = (session.rules.get(ruleKey ?? "")?.first ?? worst)?.seq;
  return (
    <div className="overview-session" data-rewards={hasRewards}>
      <button
        type="button"
        className="link truncate"
        title={row.name}
        onClick={() => reportFailure(app, showInSession(app, row.id, seq))}
      >
        {row.name}
      </button>
      <span className="figures">{figure(calls)}</span>
      {hasRewards && <span className="figures">{reward === undefined ? "–" : Number(reward.toFixed(3))}</span>}
      <span className="row" title={describeUnchecked(session)}>
        <Icon className="toned" data-tone={tone} />
        {describeStatus(session)}
      </span>
      <span className="found-rules">
        <FoundRules {...props} />
      </span>
    </div>
  );
}

/** A row for each session. A click opens the conversation at its worst finding, or at a rule's first. */
export function SessionsTable({
  sessions,
  ...shared
}: Omit<RowProps, "session"> & { sessions: AuditedSession[] }): ReactNode {
  const app = useApp();
  const sorting = useArrangement((arrangement) => arrangement.sessions);
  const heading = (column: SessionColumn, text: string): ReactNode => (
    <span className={column === "calls" || column === "reward" ? "figures" : undefined}>
      <SortButton
        column={column}
        sorting={sorting}
        isText={column === "name"}
        onSort={(sessions) => useArrangement.of(app).setState({ sessions })}
      >
        {text}
      </SortButton>
    </span>
  );
  return (
    <>
      <div className="overview-session overview-headings small" data-rewards={shared.hasRewards}>
        {heading("name", "Session")}
        {heading("calls", "Calls")}
        {shared.hasRewards && heading("reward", "Reward")}
        {heading("findings", "Findings")}
        <span className="muted">Rules</span>
      </div>
      {sessions.length === 0 ? (
        <Empty>No session fits that any more.</Empty>
      ) : (
        <VirtualList label="Audited sessions" count={sessions.length}>
          {(index) => <Row session={sessions[index] as AuditedSession} {...shared} />}
        </VirtualList>
      )}
    </>
  );
}
