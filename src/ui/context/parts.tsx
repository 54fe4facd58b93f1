import type { ReactNode } from "react";
import { Empty } from "../widgets/Section";
import "./context.css";

interface GaugeProps {
  label: string;
  tokens: number;
  budget: number;
  dropped: number;
}

/** The figures beside it say the same in words. */
export function Gauge({ label, tokens, budget, dropped }: GaugeProps): ReactNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a meter element cannot take the theme's colours in every browser
    <span
      role="meter"
      className="context-gauge"
      data-tone={dropped > 0 ? "warn" : "accent"}
      aria-label={`Tokens in ${label}`}
      aria-valuemin={0}
      aria-valuemax={budget}
      aria-valuenow={tokens}
    >
      <span style={{ width: `${(100 * tokens) / budget}%` }} />
    </span>
  );
}

export const Pending = ({ failure }: { failure: string | undefined }): ReactNode => (
  <Empty>{failure === undefined ? "Counting tokens…" : `Tokens could not be counted: ${failure}`}</Empty>
);
