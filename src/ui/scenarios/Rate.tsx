import { Check, Ellipsis, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Trial } from "../../app/simulation/simulation";
import { figure } from "../../model";
import type { Summary } from "../../simulation";
import { Badge } from "../widgets/Badge";

/** To one decimal. Only none reads as 0%, and only all as 100%. */
export function formatRate(share: number): string {
  const tenths = Math.round(share * 1000);
  return `${(share > 0 && share < 1 ? Math.min(999, Math.max(1, tenths)) : tenths) / 10}%`;
}

export const formatInterval = ({ interval }: Summary): string => interval.map(formatRate).join(" to ");
export const formatTally = ({ successes, runs }: Summary): string => `${figure(successes)} of ${figure(runs)}`;

/** Whether the rate is what the scenario asks for. Runs that are not all done get no verdict. */
export function RateVerdict({ trial: { summary, runs } }: { trial: Trial }): ReactNode {
  const wanted = formatRate(summary.leastRate);
  if (summary.runs < runs) {
    return (
      <Badge tone="neutral" icon={Ellipsis}>
        unfinished, needs {wanted}
      </Badge>
    );
  }
  return (
    <Badge tone={summary.isPassed ? "good" : "bad"} icon={summary.isPassed ? Check : X}>
      {summary.isPassed ? "meets" : "below"} {wanted}
    </Badge>
  );
}

/** The rate and its interval on a scale from none to all, with a tick at what is needed. */
export function RateBar({ summary: { rate, interval, leastRate } }: { summary: Summary }): ReactNode {
  const along = (share: number): string => `${share * 100}%`;
  return (
    <div className="rate-bar" aria-hidden>
      <span className="rate-interval" style={{ left: along(interval[0]), right: along(1 - interval[1]) }} />
      <span className="rate-needed" style={{ left: along(leastRate) }} />
      <span className="rate-point" style={{ left: along(rate) }} />
    </div>
  );
}
