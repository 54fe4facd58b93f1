import { type CSSProperties, type ReactNode, useCallback } from "react";
import type { FactTruth } from "../../../analysis";
import { truthOfFact } from "../../../app/session/timeline";
import { useBench, useProject } from "../../../app/session/workbench";
import { useApp } from "../../../app/use-app";
import { type FactSpec, type Instant, summarizeValue } from "../../../model";
import { useFetched } from "../../events/use-fetched";
import { toneOfValue } from "../../world/value-tones";
import "./truth.css";

interface PlotProps {
  truth: FactTruth;
  start: Instant;
  spanMs: number;
}

/** Narrower stretches, as a share of the plot, cannot be seen, and a long run may have thousands. */
const LEAST_SHARE = 0.002;
const LEAST_LABELLED_SHARE = 0.07;

export function useFactTruth(key: string): FactTruth | undefined {
  const app = useApp();
  const project = useProject();
  const runId = useBench(({ run, session }) => run && session.id);
  return useFetched(useCallback(async () => (runId ? truthOfFact(app, key) : undefined), [key, runId, project]))?.value;
}

const spanning = (from: Instant, to: Instant, { start, spanMs }: PlotProps): CSSProperties => ({
  left: `${((from - start) / spanMs) * 100}%`,
  width: `${((to - from) / spanMs) * 100}%`,
});

export function WrongStretches(props: PlotProps): ReactNode {
  return props.truth.mistakes.map(({ from, to }) => (
    <span key={from} className="plot-wrong" style={spanning(from, to, props)} />
  ));
}

/** The row under a plot of belief. */
export function TruthStrip({ spec, ...props }: PlotProps & { spec: FactSpec }): ReactNode {
  const { truth, spanMs } = props;
  const cellOf = (time: Instant): number => Math.floor(time / (spanMs * LEAST_SHARE));
  return (
    <>
      <span className="truth-strip-label">really</span>
      <div className="truth-strip">
        {truth.values
          .filter(({ from, to }) => cellOf(to) > cellOf(from))
          .map(({ from, to, value }) => (
            <span
              key={from}
              data-tone={toneOfValue(spec, value)}
              title={summarizeValue(value)}
              style={spanning(from, to, props)}
            >
              {to - from > spanMs * LEAST_LABELLED_SHARE && summarizeValue(value)}
            </span>
          ))}
      </div>
    </>
  );
}
