import type { SessionRow } from "../../store";
import { plural } from "../widgets/wording";

function auditSummary({ findings, isChecked }: NonNullable<SessionRow["audited"]>): string | undefined {
  if (findings > 0) return plural(findings, "finding");
  if (isChecked === undefined) return undefined;
  return isChecked ? "no findings" : "not checked";
}

/** What the audit found is left out once the rules that gave it have changed. */
export function summariseSession({ length, audited }: SessionRow, revision: string): string {
  const audit = audited?.revision === revision ? auditSummary(audited) : undefined;
  return [audit, plural(length, "event")].filter(Boolean).join(", ");
}
