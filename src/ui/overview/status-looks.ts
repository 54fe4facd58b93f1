import { CircleCheck, CircleDashed, CircleHelp, type LucideIcon } from "lucide-react";
import { type RatedSummary, UNCHECKED_CAUSES } from "../../analysis";
import { type SessionStatus, statusOf } from "../../app/overview/session-status";
import { plural } from "../../model";
import { SEVERITY_LOOKS } from "../widgets/severity-looks";
import type { Tone } from "../widgets/tone";

/** `label` follows a number of sessions. */
export const STATUS_LOOKS: Record<SessionStatus, { tone: Tone; icon: LucideIcon; label: string }> = {
  error: { ...SEVERITY_LOOKS.error, label: "with errors" },
  warning: { ...SEVERITY_LOOKS.warning, label: "with warnings" },
  info: { ...SEVERITY_LOOKS.info, label: "with notes" },
  "partly-checked": { tone: "neutral", icon: CircleHelp, label: "partly checked" },
  unchecked: { tone: "neutral", icon: CircleDashed, label: "not checked" },
  clean: { tone: "good", icon: CircleCheck, label: "with no findings" },
};

/** `3 findings`, `no findings` or `not checked`. */
export function describeStatus(summary: Pick<RatedSummary, "findings" | "worst" | "unchecked">): string {
  if (summary.findings > 0) return plural(summary.findings, "finding");
  return summary.unchecked ? STATUS_LOOKS[statusOf(summary)].label : "no findings";
}

export function describeUnchecked({ unchecked }: Pick<RatedSummary, "unchecked">): string | undefined {
  if (!unchecked) return undefined;
  const { label } = STATUS_LOOKS[statusOf({ unchecked, worst: undefined })];
  return `${label.charAt(0).toUpperCase()}${label.slice(1)}: ${UNCHECKED_CAUSES[unchecked]}`;
}
