import { CircleCheck, CircleX, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { type AuditTestResult, describeExpected, describeResult, isPassed } from "../../analysis/audit/test-result";
import { acceptFindings, removeTest, type TestRun } from "../../app/overview/kept-tests";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";

function KeptTest({ result }: { result: AuditTestResult }): ReactNode {
  const app = useApp();
  const { name, file, appeared, went, problems, updated } = result;
  const details = [
    ...problems,
    ...appeared.map((finding) => `Appeared: ${describeExpected(finding)}`),
    ...went.map((finding) => `Went: ${describeExpected(finding)}`),
  ];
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
        {updated !== undefined && <Button onClick={() => acceptFindings(app, result)}>Accept these findings</Button>}
        <Button icon={Trash2} tip={`Delete the test ${name}`} onClick={() => removeTest(app, result)} />
      </div>
      {details.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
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
