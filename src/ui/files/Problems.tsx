import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useAnalysis } from "../../app/project/analysis";
import { showFile } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { Diagnostic } from "../../model";
import { Badge } from "../widgets/Badge";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";
import { VirtualList } from "../widgets/VirtualList";
import { useProblems } from "./ProblemCount";
import { applyRepair, identityOf } from "./repair";
import "./problems.css";

function Problem({ problem }: { problem: Diagnostic }): ReactNode {
  const app = useApp();
  const { severity, code, file, line, message, fix, repair } = problem;
  const { tone, icon } = SEVERITY_LOOKS[severity];
  return (
    <div className="problem">
      <button
        type="button"
        className="list-row"
        title={[message, fix, `[${code}]`].join("\n")}
        onClick={() => showFile(app, { file, line })}
      >
        <Badge tone={tone} icon={icon}>
          {severity}
        </Badge>
        <span className="two-lines">
          <span className="truncate">{message}</span>
          <span className="truncate muted small">
            {file}:{line} · {fix ?? code}
          </span>
        </span>
      </button>
      {repair && (
        <Button icon={Wrench} title={repair.label} onClick={() => applyRepair(app, problem)}>
          <span className="truncate">{repair.label}</span>
        </Button>
      )}
    </div>
  );
}

export function Problems(): ReactNode {
  const problems = useProblems();
  const isCurrent = useAnalysis((analysis) => analysis.isCurrent);
  if (problems.length === 0) {
    return (
      <Empty>{isCurrent ? "No problems found. The project is checked again after each edit." : "Checking…"}</Empty>
    );
  }
  return (
    <VirtualList label="Problems" count={problems.length} rowHeight={42}>
      {(index) => {
        const problem = problems[index] as Diagnostic;
        // Keyed, so that a press that began on one problem cannot end on the one that takes its row.
        return <Problem key={identityOf(problem)} problem={problem} />;
      }}
    </VirtualList>
  );
}
