import { Split } from "lucide-react";
import type { ReactNode } from "react";
import { summarizeValue } from "../../model";
import type { Belief } from "../../world";
import { Badge } from "../widgets/Badge";
import { FACT_TONES, lookOf } from "../widgets/FreshnessRing";
import "./beliefs.css";

/** A value as it is believed, or the last report struck out when stale. It has a question mark when too weak to act on. */
export function BeliefValue({ belief }: { belief: Belief }): ReactNode {
  const look = lookOf(belief);
  return (
    <span
      className="belief-value truncate"
      data-look={look}
      title={belief.status === "stale" ? "The last report. Nothing is believed now." : undefined}
      data-tone={FACT_TONES[look]}
      data-term={belief.value === undefined ? "unknown" : undefined}
    >
      {belief.value === undefined ? "unknown" : summarizeValue(belief.value) || '""'}
      {belief.status === "uncertain" && "?"}
    </span>
  );
}

/** The word for a belief that is in doubt; nothing for one that is not. */
export function DoubtBadge({ belief }: { belief: Belief }): ReactNode {
  const look = lookOf(belief);
  if (look !== "stale" && look !== "uncertain" && look !== "conflict") return null;
  return (
    <Badge tone={FACT_TONES[look]} icon={look === "conflict" ? Split : undefined}>
      {look}
    </Badge>
  );
}

/** A bar filled to `share`, with a notch at `mark`. The figure beside it says the same in text. */
export function ShareBar({ share, mark }: { share: number; mark?: number }): ReactNode {
  return (
    <span className="share-bar" aria-hidden="true">
      <span className="share-fill" style={{ width: `${share * 100}%` }} />
      {mark !== undefined && <span className="share-mark" style={{ left: `${mark * 100}%` }} />}
    </span>
  );
}

export const isHeld = ({ status }: Belief): boolean => status === "known" || status === "uncertain";
