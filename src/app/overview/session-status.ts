import { isPartlyChecked, type RatedSummary } from "../../analysis";

/** In the order of a list. A session in which nothing was checked is never `clean`. */
export const SESSION_STATUSES = ["error", "warning", "info", "clean", "partly-checked", "unchecked"] as const;
export type SessionStatus = (typeof SESSION_STATUSES)[number];

export function statusOf({ worst, unchecked }: Pick<RatedSummary, "worst" | "unchecked">): SessionStatus {
  if (worst) return worst.severity;
  if (!unchecked) return "clean";
  return isPartlyChecked(unchecked) ? "partly-checked" : "unchecked";
}
