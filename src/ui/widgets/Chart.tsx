import { type ReactNode, useState } from "react";
import type { ChartProps } from "./chart-props";
import { onDemand } from "./on-demand";
import "./chart.css";

const Plot = onDemand(async () => (await import("./Plot")).default);

export function Chart(props: ChartProps): ReactNode {
  const { label, height, x, series, guide, marks = [], describe, onPick } = props;
  const [hovered, setHovered] = useState<number>();
  return (
    <div className="chart" data-pickable={onPick !== undefined}>
      <div role="img" aria-label={label} style={{ height }}>
        <Plot {...props} onHover={setHovered} />
      </div>
      <p className="chart-key row muted small" aria-hidden>
        {hovered !== undefined && hovered < x.length ? (
          <span className="truncate">{describe(hovered)}</span>
        ) : (
          [
            ...series,
            ...marks.map((mark) => ({ ...mark, look: "mark" })),
            ...(guide ? [{ label: guide.label, tone: "neutral", look: "guide" }] : []),
          ].map((each) => (
            <span key={each.label} className="row" data-tone={each.tone} data-look={each.look}>
              {each.label}
            </span>
          ))
        )}
      </p>
    </div>
  );
}
