import { summarizeValueBeside } from "../../model";
import type { Belief } from "../../world";
import { formatPercent } from "../widgets/wording";

/** One side of a change, with what it takes to tell it from the `other`. */
export function beliefText({ status, value, confidence }: Belief, other: Belief | undefined): string {
  if (value === undefined) return status;
  const text = summarizeValueBeside(value, other?.value);
  if (status === "stale") return `stale (last report: ${text})`;
  return `${text}${confidence < 1 ? `, ${formatPercent(confidence)}` : ""}${status === "uncertain" ? ", uncertain" : ""}`;
}
