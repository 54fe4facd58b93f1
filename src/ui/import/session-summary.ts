import type { SessionRow } from "../../store";
import { plural } from "../widgets/wording";

/** A count of findings is left out once the rules that gave it have changed. */
export function summariseSession({ length, audited }: SessionRow, revision: string): string {
  const findings = audited?.revision === revision ? audited.findings : 0;
  return findings > 0 ? `${plural(findings, "finding")}, ${plural(length, "event")}` : plural(length, "event");
}
