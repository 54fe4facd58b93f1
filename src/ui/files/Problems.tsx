import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { showFile } from "../../app/screen";
import { useProject, useWorkbench } from "../../app/workbench";
import type { Diagnostic } from "../../model";
import { Badge } from "../widgets/Badge";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";

const SEVERITIES = {
  error: { rank: 0, tone: "bad", icon: CircleAlert },
  warning: { rank: 1, tone: "warn", icon: TriangleAlert },
  info: { rank: 2, tone: "info", icon: Info },
} as const;

/** Worst first. */
function useProblems(): Diagnostic[] {
  const { diagnostics } = useProject();
  const imported = useWorkbench((state) => state.importDiagnostics);
  return useMemo(
    () => [...diagnostics, ...imported].sort((a, b) => SEVERITIES[a.severity].rank - SEVERITIES[b.severity].rank),
    [diagnostics, imported],
  );
}

export function ProblemCount(): ReactNode {
  const problems = useProblems();
  return problems[0] && <Badge tone={SEVERITIES[problems[0].severity].tone}>{problems.length}</Badge>;
}

export function Problems(): ReactNode {
  const problems = useProblems();
  if (problems.length === 0) return <Empty>Every file was read without a problem.</Empty>;
  return (
    <VirtualList label="Problems" count={problems.length} rowHeight={42}>
      {(index) => {
        const { severity, code, file, line, message, fix } = problems[index] as Diagnostic;
        const { tone, icon } = SEVERITIES[severity];
        return (
          <button
            type="button"
            className="list-row"
            title={[message, fix].join("\n").trim()}
            onClick={() => showFile({ file, line })}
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
        );
      }}
    </VirtualList>
  );
}
