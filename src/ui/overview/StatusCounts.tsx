import type { ReactNode } from "react";
import { SESSION_STATUSES, statusOf } from "../../app/overview/session-status";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import { type AuditedSession, useArrangement } from "./arrangement";
import { STATUS_LOOKS } from "./status-looks";

/** How many sessions have each status. Each count lists its sessions. */
export function StatusCounts({ sessions }: { sessions: readonly AuditedSession[] }): ReactNode {
  const app = useApp();
  const chosen = useArrangement(({ filter }) => (filter && "status" in filter ? filter.status : undefined));
  const statuses = sessions.map(statusOf);
  const counts = SESSION_STATUSES.map((status) => ({
    status,
    count: statuses.filter((each) => each === status).length,
    ...STATUS_LOOKS[status],
  })).filter(({ count }) => count > 0);
  const findings = sessions.reduce((sum, session) => sum + session.findings, 0);
  return (
    <div className="status-counts row wrap">
      <p className="status-total">
        <strong>{plural(sessions.length, "session")}</strong>
        {findings > 0 && <span className="muted">, {plural(findings, "finding")}</span>}
      </p>
      {counts.map(({ status, count, tone, label, icon: Icon }) => (
        <button
          key={status}
          type="button"
          className="status-count row"
          data-tone={tone}
          aria-pressed={status === chosen}
          onClick={() =>
            useArrangement.of(app).setState({ filter: status === chosen ? undefined : { status }, list: "sessions" })
          }
        >
          <Icon />
          <strong>{figure(count)}</strong> {label}
        </button>
      ))}
      <div className="status-bar" aria-hidden>
        {counts.map(({ status, count, tone }) => (
          <span key={status} data-tone={tone} style={{ flexGrow: count }} />
        ))}
      </div>
    </div>
  );
}
