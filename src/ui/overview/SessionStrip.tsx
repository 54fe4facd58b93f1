import { type MouseEvent, memo, type ReactNode, useMemo } from "react";
import type { RuleRow } from "../../analysis";
import { appStore } from "../../app/app-store";
import { showInSession } from "../../app/overview/recordings";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import type { AuditedSession } from "./arrangement";

/** The session under the pointer, which every strip marks. */
export const usePointedSession = appStore<{ pointed?: { index: number; text: string } | undefined }>(() => ({}));

type Mark = "kept" | "unknown" | "broken";

/** Shares of the strip's height, so that marks differ in more than colour. */
const HEIGHTS: Record<Mark, number> = { kept: 0.2, unknown: 0.55, broken: 1 };
/** With fewer sessions the marks keep their size, and leave the rest of the strip empty. */
const FEWEST_COLUMNS = 24;
/** With more, a mark can be thinner than a pixel. */
const MOST_SPACED_COLUMNS = 120;
const REACH_PX = 4;

function markOf(session: AuditedSession, rule: RuleRow): Mark | undefined {
  const { broken = 0, unknown = 0, checked = 0 } = session.rules.get(rule.key) ?? {};
  if (broken + unknown > 0) return broken > 0 ? "broken" : "unknown";
  return checked > 0 || (rule.check && !session.unchecked) ? "kept" : undefined;
}

function describeCell(session: AuditedSession, rule: RuleRow): string {
  const { broken = 0, unknown = 0, checked = 0, first } = session.rules.get(rule.key) ?? {};
  const counts = [broken > 0 && `${figure(broken)} broken`, unknown > 0 && `${figure(unknown)} unknown`];
  const verdict = counts.filter(Boolean).join(", ") || (markOf(session, rule) ? "held" : "not checked");
  const total = checked > 0 ? ` (${figure(checked)} checked)` : "";
  return `${session.row.name}: ${verdict}${total}${first ? `. ${first.message}` : ""}`;
}

function barsOf(heights: readonly (number | undefined)[]): string {
  const width = heights.length > MOST_SPACED_COLUMNS ? 1 : 0.8;
  return heights.map((height, index) => (height ? `M${index} 1v${-height}h${width}v${height}z` : "")).join("");
}

function Pointer(): ReactNode {
  const index = usePointedSession(({ pointed }) => pointed?.index);
  return index !== undefined && <rect className="strip-pointer" x={index - 0.1} width={1} height={1} />;
}

interface StripProps {
  label: string;
  sessions: readonly AuditedSession[];
  /** Whether the pointer is drawn to a session's mark from a few pixels away. */
  attracts(session: AuditedSession): boolean;
  describe(session: AuditedSession): string;
  seqOf(session: AuditedSession): number | undefined;
  children: ReactNode;
}

/** A column for each session. The list of sessions leads to the same places from the keyboard. */
function Strip({ label, sessions, attracts, describe, seqOf, children }: StripProps): ReactNode {
  const app = useApp();
  const columns = Math.max(FEWEST_COLUMNS, sessions.length);
  function sessionAt({ clientX, currentTarget }: MouseEvent): AuditedSession | undefined {
    const { left, width } = currentTarget.getBoundingClientRect();
    const under = Math.floor(((clientX - left) / width) * columns);
    for (let distance = 0; distance <= (REACH_PX / width) * columns; distance++) {
      const near = [sessions[under - distance], sessions[under + distance]].find((each) => each && attracts(each));
      if (near) return near;
    }
    return sessions[under];
  }
  const point = (session: AuditedSession | undefined): void =>
    usePointedSession
      .of(app)
      .setState({ pointed: session && { index: sessions.indexOf(session), text: describe(session) } });
  function open(event: MouseEvent): void {
    const session = sessionAt(event);
    point(undefined);
    if (session) reportFailure(app, showInSession(app, session.row.id, seqOf(session)));
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list of sessions has a button for each mark.
    <svg
      className="session-strip"
      role="img"
      aria-label={label}
      data-dense={columns > MOST_SPACED_COLUMNS}
      viewBox={`0 0 ${columns} 1`}
      preserveAspectRatio="none"
      onPointerMove={(event) => point(sessionAt(event))}
      onPointerLeave={() => point(undefined)}
      onClick={open}
    >
      <Pointer />
      {children}
    </svg>
  );
}

/** Which sessions broke a rule, left it unknown, or kept it. */
export const RuleStrip = memo(function RuleStrip(props: { rule: RuleRow; sessions: readonly AuditedSession[] }) {
  const { rule, sessions } = props;
  const marks = useMemo(() => sessions.map((session) => markOf(session, rule)), [rule, sessions]);
  return (
    <Strip
      label={`${figure(rule.sessions)} of ${figure(sessions.length)} sessions broke ${rule.label}`}
      sessions={sessions}
      attracts={({ rules }) => rules.get(rule.key)?.first !== undefined}
      describe={(session) => describeCell(session, rule)}
      seqOf={({ rules }) => rules.get(rule.key)?.first?.seq}
    >
      {Object.entries(HEIGHTS).map(([mark, height]) => (
        <path key={mark} data-mark={mark} d={barsOf(marks.map((each) => (each === mark ? height : undefined)))} />
      ))}
    </Strip>
  );
});

/** Each session's reward, from the lowest or 0 to the highest. */
export function RewardStrip({ sessions }: { sessions: readonly AuditedSession[] }): ReactNode {
  const rewards = sessions.flatMap(({ reward }) => reward ?? []);
  const [low, high] = [rewards.reduce((a, b) => Math.min(a, b), 0), rewards.reduce((a, b) => Math.max(a, b), 0)];
  const heightOf = (reward: number): number => 0.08 + (0.92 * (reward - low)) / (high - low || 1);
  return (
    <Strip
      label="The reward of each session"
      sessions={sessions}
      attracts={() => false}
      describe={({ row, reward }) => `${row.name}: ${reward === undefined ? "no reward" : `reward ${reward}`}`}
      seqOf={() => undefined}
    >
      <path
        data-mark="reward"
        d={barsOf(sessions.map(({ reward }) => (reward === undefined ? 0 : heightOf(reward))))}
      />
    </Strip>
  );
}
