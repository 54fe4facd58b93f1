import { Lightbulb, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { isPartlyChecked, type RuleRow } from "../../analysis";
import { isPassed } from "../../analysis/audit/test-result";
import { useTestRun } from "../../app/overview/kept-tests";
import { useOverview } from "../../app/overview/overview";
import { useRecordings } from "../../app/overview/recordings";
import { useRuleError, useRuleSet } from "../../app/project/rule-set";
import { showFile, showSheet } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure, plural } from "../../model";
import type { SessionRow } from "../../store";
import type { Overview as Audit } from "../../workers/recordings/overview-host";
import { pickFolder } from "../shell/pickers";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { Segmented } from "../widgets/Segmented";
import { SheetFrame } from "../widgets/SheetFrame";
import { passesFilter, type SessionFilter, sortedSessions, useArrangement } from "./arrangement";
import { CatchingUp } from "./CatchingUp";
import { KeptTests } from "./KeptTests";
import { RulesTable } from "./RulesTable";
import { SessionsTable } from "./SessionsTable";
import { StatusCounts } from "./StatusCounts";
import { STATUS_LOOKS } from "./status-looks";
import "./overview.css";

/** Follows a number of sessions. Undefined if the filter's rule is no longer there. */
function describeFilter(filter: SessionFilter, rules: readonly RuleRow[]): string | undefined {
  if ("status" in filter) return STATUS_LOOKS[filter.status].label;
  const rule = rules.find(({ key }) => key === filter.ruleKey);
  const verb = filter.count === "unknown" ? "that could not be judged by" : "that broke";
  return rule && `${verb} “${rule.label}”${rule.skill ? ` in ${rule.skill}` : ""}`;
}

function RuleError(): ReactNode {
  const app = useApp();
  const error = useRuleError();
  if (!error) return null;
  return (
    <p className="callout overview-error" data-tone="bad" role="alert">
      <strong>The project has an error, so a rule may be missing from these results.</strong>{" "}
      <button type="button" className="link" onClick={() => showFile(app, error)}>
        {error.file}:{error.line}
      </button>{" "}
      {error.message}
    </p>
  );
}

function NothingChecked({ hasRules }: { hasRules: boolean }): ReactNode {
  const app = useApp();
  const isBuiltIn = useRuleSet() === "built-in";
  const cause = isBuiltIn
    ? "The built-in rules are about a coding agent's tests, commits and pushes."
    : hasRules
      ? "None of their calls matches a skill that has one."
      : "This project has no rules yet.";
  return (
    <div className="callout overview-advice row" data-tone="warn">
      <p className="grow">
        <strong>No skill's rule applied to these sessions.</strong> {cause} Have rules proposed from what the agent
        usually does, or open a session and make a skill from a call.
      </p>
      <Button look="primary" icon={Lightbulb} onClick={() => showSheet(app, { kind: "learned-rules" })}>
        Learn from these sessions
      </Button>
    </div>
  );
}

function Tables({ audit, recordings }: { audit: Audit; recordings: readonly SessionRow[] }): ReactNode {
  const app = useApp();
  const { sessions: sorting, filter: chosen } = useArrangement();
  const sessions = useMemo(() => {
    const audited = recordings.flatMap((row) => {
      const summary = audit.sessions.get(row.id);
      return summary ? { ...summary, row } : [];
    });
    return sortedSessions(audited, sorting);
  }, [audit, recordings, sorting]);
  const filterText = chosen && describeFilter(chosen, audit.rules);
  const filter = filterText ? chosen : undefined;
  const listed = useMemo(() => sessions.filter((session) => passesFilter(session, filter)), [sessions, filter]);
  const isNothingChecked = sessions.every(({ unchecked }) => unchecked && !isPartlyChecked(unchecked));
  const rules = useMemo(
    () => (isNothingChecked ? audit.rules.filter(({ broken, unknown }) => broken + unknown > 0) : audit.rules),
    [audit, isNothingChecked],
  );
  return (
    <>
      <StatusCounts sessions={sessions} />
      {isNothingChecked && <NothingChecked hasRules={audit.rules.length > 0} />}
      {rules.length > 0 && <RulesTable rules={rules} sessions={sessions} />}
      {filter && (
        <div className="overview-filter row">
          <span className="truncate" role="status">
            {plural(listed.length, "session")} {filterText}
          </span>
          <Button look="quiet" icon={X} onClick={() => useArrangement.of(app).setState({ filter: undefined })}>
            Show all
          </Button>
        </div>
      )}
      <SessionsTable
        sessions={listed}
        rules={audit.rules}
        ruleKey={filter && "ruleKey" in filter ? filter.ruleKey : undefined}
        hasRewards={sessions.some(({ reward }) => reward !== undefined)}
      />
    </>
  );
}

/** The audit of all the project's recordings: by rule, by session, and which broke which. */
export function Overview(): ReactNode {
  const app = useApp();
  const recordings = useRecordings();
  const { answer, isCatchingUp, failure } = useOverview();
  const ruleSet = useRuleSet();
  const tests = useTestRun();
  const list = useArrangement((arrangement) => arrangement.list);
  const showsTests = tests.hasTests && (list === "tests" || recordings.length === 0);
  const failing = tests.results?.filter((result) => !isPassed(result)).length;
  function body(): ReactNode {
    if (showsTests) return <KeptTests {...tests} />;
    if (recordings.length === 0) {
      return (
        <Empty action={<Button onClick={() => pickFolder(app)}>Open a folder…</Button>}>
          This project has no recordings. Drop a folder of transcripts or episodes on the page, to see which rules they
          break.
        </Empty>
      );
    }
    if (failure !== undefined) return <Empty>The sessions could not be checked. {failure}</Empty>;
    if (!answer) return <Empty>Checking {plural(recordings.length, "session")}…</Empty>;
    return <Tables audit={answer} recordings={recordings} />;
  }
  return (
    <SheetFrame
      label="Overview"
      title={
        showsTests
          ? "Recordings kept as tests"
          : `Overview, under ${ruleSet === "own" ? "this project's" : "the built-in"} rules`
      }
      actions={
        <>
          {isCatchingUp && <CatchingUp hasFigures={answer !== undefined} />}
          {tests.hasTests && recordings.length > 0 && (
            <Segmented
              label="Show"
              value={list}
              options={{ sessions: "Sessions", tests: failing ? `Tests, ${figure(failing)} failing` : "Tests" }}
              onChange={(list) => useArrangement.of(app).setState({ list })}
            />
          )}
          <Button icon={Lightbulb} onClick={() => showSheet(app, { kind: "learned-rules" })}>
            Learn rules
          </Button>
        </>
      }
    >
      <div className="pane overview-sheet" aria-busy={isCatchingUp}>
        <RuleError />
        {body()}
      </div>
    </SheetFrame>
  );
}
