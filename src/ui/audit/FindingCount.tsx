import type { ReactNode } from "react";
import { useFindings } from "../../app/session/findings";
import { figure } from "../../model";
import { Badge } from "../widgets/Badge";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";

export function FindingCount(): ReactNode {
  const worst = useFindings(({ findings }) => findings[0]);
  const count = useFindings(({ findingCount }) => findingCount);
  return worst && <Badge tone={SEVERITY_LOOKS[worst.severity].tone}>{figure(count)}</Badge>;
}
