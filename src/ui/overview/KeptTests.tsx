import { CircleCheck, CircleX, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { type AuditTestResult, describeExpected, describeResult, isPassed } from "../../analysis/audit/test-result";
import { acceptFindings, removeTest, type TestRun } from "../../app/overview/kept-tests";
import { useRuleError } from "../../app/project/rule-set";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { figure } from "../../model";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";

function Changes({ change, findings }: { change: "appeared" | "went"; findings: AuditTestResult["went"] }): ReactNode {
  return findings.map((finding, index) => (
    <p key={index} className="test-change" title={describeExpected(finding)}>
      <span className="toned" data-tone={change === "appeared" ? "bad" : "warn"}>
        {change === "appeared" ? "+" : "−"} {change}
      </span>
      <span className="muted figures">event {figure(finding.event)}</span>
      <strong className="truncate">{[finding.rule, finding.skill].filter(Boolean).join(", ") || finding.code}</strong>
      <span className="muted truncate">{finding.message}</span>
    </p>
  ));
}

function KeptTest({ result }: { result: AuditTestResult }): ReactNode {
  const app = useApp();
  const { name, file, appeared, went, problems, updated } = result;
  const hasRuleError = useRuleError() !== undefined;
  return (
    <li className="kept-test">
      <div className="row">
        <Badge {...(isPassed(result) ? { tone: "good", icon: CircleCheck } : { tone: "bad", icon: CircleX })}>
          {isPassed(result) ? "passes" : "fails"}
        </Badge>
        <button type="button" className="link truncate" title={file} onClick={() => showFile(app, { file, line: 1 })}>
          {name}
        </button>
        <span className="muted grow">{describeResult(result)}</span>
        {updated !== undefined && !hasRuleError && (
          <Button onClick={() => acceptFindings(app, result)}>Accept these findings</Button>
        )}
        <Button icon={Trash2} tip={`Delete the test ${name}`} onClick={() => removeTest(app, result)} />
      </div>
      {problems.map((problem) => (
        <p key={problem}>{problem}</p>
      ))}
      <Changes change="appeared" findings={appeared} />
      <Changes change="went" findings={went} />
    </li>
  );
}

/** The recordings that were kept as tests, as `worldbench test` would report them now. */
export function KeptTests({ results, failure }: TestRun): ReactNode {
  if (failure !== undefined) return <Empty>The tests could not be run. {failure}</Empty>;
  if (!results) return <Empty>Running the tests…</Empty>;
  return (
    <ul className="scroll" aria-label="Kept tests">
      {results.map((result) => (
        <KeptTest key={result.file} result={result} />
      ))}
    </ul>
  );
}
