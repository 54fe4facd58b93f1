import type { RatedSummary, RuleRow } from "../../analysis";
import { appStore } from "../../app/app-store";
import { SESSION_STATUSES, type SessionStatus, statusOf } from "../../app/overview/session-status";
import type { SessionRow } from "../../store";
import { bySessionName } from "../../workers/recordings/imported";

export interface AuditedSession extends RatedSummary {
  row: SessionRow;
}

export interface Sorting<Column extends string> {
  column: Column;
  isDescending: boolean;
}

/** A column's value. Rows that have none come last, whichever way it is sorted. */
type Values<Row> = Record<string, (row: Row) => number | string | undefined>;

const RULE_VALUES = {
  rule: ({ label }) => label,
  skill: ({ skill }) => skill,
  checked: ({ checked }) => checked,
  broken: ({ broken }) => broken,
  unknown: ({ unknown }) => unknown,
  sessions: ({ sessions }) => sessions,
  rewardIfBroken: ({ rewardIfBroken }) => rewardIfBroken?.mean,
  rewardIfKept: ({ rewardIfKept }) => rewardIfKept?.mean,
} satisfies Values<RuleRow>;

const SESSION_VALUES = {
  name: ({ row }) => row.name,
  // By status, and within one by count.
  findings: (session) => -SESSION_STATUSES.indexOf(statusOf(session)) - 1 / (session.findings + 2),
  calls: ({ calls }) => calls,
  reward: ({ reward }) => reward,
} satisfies Values<AuditedSession>;

export type RuleColumn = keyof typeof RULE_VALUES;
export type SessionColumn = keyof typeof SESSION_VALUES;

/** Which sessions are listed: those of one status, or those with a finding of one rule. */
export type SessionFilter = { status: SessionStatus } | { ruleKey: string; count: "broken" | "unknown" };

interface Arrangement {
  rules: Sorting<RuleColumn>;
  sessions: Sorting<SessionColumn>;
  filter: SessionFilter | undefined;
  list: "sessions" | "tests";
}

/** Outlives the sheet, so that it is as it was left when the user comes back from a session. */
export const useArrangement = appStore<Arrangement>(() => ({
  rules: { column: "sessions", isDescending: true },
  sessions: { column: "findings", isDescending: true },
  filter: undefined,
  list: "sessions",
}));

function sorted<Row>(rows: readonly Row[], valueFor: Values<Row>[string], isDescending: boolean): Row[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [valueFor(first), valueFor(second)];
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    const order = typeof a === "number" ? a - Number(b) : bySessionName({ name: a }, { name: String(b) });
    return isDescending ? -order : order;
  });
}

/** Among equals, the rules that had most to say come first. */
export function sortedRules(rules: readonly RuleRow[], { column, isDescending }: Sorting<RuleColumn>): RuleRow[] {
  const busiest = rules.toSorted(
    (a, b) => b.broken - a.broken || b.unknown - a.unknown || (b.checked ?? 0) - (a.checked ?? 0),
  );
  return sorted(busiest, RULE_VALUES[column], isDescending);
}

export const sortedSessions = (
  sessions: readonly AuditedSession[],
  { column, isDescending }: Sorting<SessionColumn>,
): AuditedSession[] => sorted(sessions, SESSION_VALUES[column], isDescending);

export function passesFilter(session: AuditedSession, filter: SessionFilter | undefined): boolean {
  if (!filter) return true;
  if ("status" in filter) return statusOf(session) === filter.status;
  return Boolean(session.rules.get(filter.ruleKey)?.[filter.count]);
}
