import { type ReactNode, useMemo } from "react";
import { useAnalysis } from "../../app/project/analysis";
import { useWorkbench } from "../../app/session/workbench";
import type { Diagnostic } from "../../model";
import { Badge } from "../widgets/Badge";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";

const RANKS = { error: 0, warning: 1, info: 2 };

/** Worst first. */
export function useProblems(): Diagnostic[] {
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const imported = useWorkbench((state) => state.importDiagnostics);
  return useMemo(
    () => [...diagnostics, ...imported].sort((a, b) => RANKS[a.severity] - RANKS[b.severity]),
    [diagnostics, imported],
  );
}

export function ProblemCount(): ReactNode {
  const problems = useProblems();
  return problems[0] && <Badge tone={SEVERITY_LOOKS[problems[0].severity].tone}>{problems.length}</Badge>;
}
