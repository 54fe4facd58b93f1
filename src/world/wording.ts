// The words for verdicts and beliefs. The engine passes data, and whoever shows it to a person or a model calls these.
import { builtInOf, formatCondition, formatValue } from "../model";
import type { Bar, Reason, Unmet } from "./actions/check";
import type { Belief } from "./belief/belief";

/** Completes "door is …". */
export function describeBelief({ status, value, confidence }: Belief): string {
  if (value === undefined || status === "stale") return status;
  if (status === "known") return formatValue(value);
  return `uncertain (${formatValue(value)}, ${Math.round(confidence * 100)}%)`;
}

/** Completes "the condition's fact is …". */
export const describeFound = ({ belief }: Unmet): string =>
  belief ? describeBelief(belief) : "unknown, as the call has no such argument";

const BARS: Record<Bar["kind"], string> = {
  "audit-only": "takes part in audits only",
  blocked: "failed, and is blocked until it is unblocked",
  completed: "has already run, and runs only once",
};

/** Completes "the skill …". */
export function describeReason(reason: Reason): string {
  if (reason.kind !== "condition") return BARS[reason.kind];
  const { condition, truth } = reason;
  const builtIn = builtInOf(condition.key);
  if (builtIn?.kind === "done" && condition.op === "is" && truth === "false") {
    return `needs ${builtIn.skill} to be done first`;
  }
  const subject = condition.op === "is" ? "which" : `but ${condition.key}`;
  return `needs ${formatCondition(condition)}, ${subject} is ${describeFound(reason)}`;
}

export const describeReasons = (reasons: readonly Reason[]): string => reasons.map(describeReason).join("; ");
