import { figure } from "../../model";
import type { Readiness } from "../../planner";

/** `isBrief` leaves out a total that would not fit on a card. */
export function describeReadiness({ ready, total, isPartial }: Readiness, isBrief = false): string {
  const count = `${figure(ready.length)}${isPartial ? "+" : ""}`;
  return isBrief && total >= 100 ? `${count} ready` : `${count} of ${figure(total)} ready`;
}
