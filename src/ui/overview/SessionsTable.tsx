import type { ReactNode } from "react";
import { type RuleRow, type RuleTally, UNCHECKED_CAUSES } from "../../analysis";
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

interface FoundRule {
  name: string;
  isUnknown: boolean;
  count: number;
  first: NonNullable<RuleTally["first"]>;
  rank: number;
}

/** The listed rule first, then the worst. A rule that several skills share is told once, and an unnamed one by its skill. */
function foundRules({ session, rules, ruleKey }: RowProps): FoundRule[] {
  const found = new Map<string, FoundRule>();
  for (const rule of rules) {
    const { first, broken = 0, unknown = 0 } = session.rules.get(rule.key) ?? {};
    if (!first) continue;
    const [name, isUnknown] = [rule.rule ?? rule.skill ?? rule.label, broken === 0];
    const rank = rule.key === ruleKey ? -1 : SEVERITIES.indexOf(first.severity);
    const same = found.get(`${isUnknown} ${name}`);
    const lead = same && (same.rank - rank || same.first.seq - first.seq) < 0 ? same : { first, rank };
    found.set(`${isUnknown} ${name}`, { ...lead, name, isUnknown, count: (same?.count ?? 0) + (broken || unknown) });
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank || b.count - a.count);
}

function FoundRules(props: RowProps): ReactNode {
  const app = useApp();
  const { row, unchecked } = props.session;
  const found = foundRules(props);
  if (found.length === 0) return unchecked && <span className="muted truncate">{UNCHECKED_CAUSES[unchecked]}</span>;
  return found.map(({ name, isUnknown, count, first }, index) => (
    <button
      key={`${isUnknown} ${name}`}
      type="button"
      className="found-rule"
      // Where there is no room for all, the last give way first.
      style={{ flexShrink: 30 ** Math.min(index, 4) }}
      data-tone={SEVERITY_LOOKS[first.severity].tone}
      data-unknown={isUnknown}
      title={first.message}
      onClick={() => reportFailure(app, showInSession(app, row.id, first.seq))}
    >
      <span className="truncate">
        {name}
        {isUnknown && ": unknown"}
        {count > 1 && ` ×${figure(count)}`}
      </span>
    </button>
  ));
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
