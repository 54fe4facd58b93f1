import { type ReactNode, useMemo } from "react";
import { figure, formatAge } from "../../model";
import type { RunResult } from "../../simulation";
import { Chart } from "../widgets/Chart";
import { Section } from "../widgets/Section";
import { NUMBER_STEPS, spreadOf, timeSteps } from "./spread";

const MEASURES = {
  cost: { title: "Cost", stepsFor: () => NUMBER_STEPS, format: figure },
  tookMs: { title: "Time", stepsFor: timeSteps, format: formatAge },
};

function Histogram({ results, measure }: { results: readonly RunResult[]; measure: keyof typeof MEASURES }): ReactNode {
  const { title, stepsFor, format } = MEASURES[measure];
  const { step, centres, all, passed, median, high } = useMemo(
    () =>
      spreadOf(
        results.map((run) => ({ value: run[measure], isPassed: run.breaches.length === 0 })),
        stepsFor(results.map((run) => run[measure])),
      ),
    [results, measure, stepsFor],
  );
  const describe = (bin: number): string => {
    const [runs = 0, good = 0] = [all[bin], passed[bin]];
    return `About ${format(centres[bin] ?? 0)}: ${figure(good)} passed, ${figure(runs - good)} failed`;
  };
  const aside = (
    <span className="muted small">
      median {format(median)}, 95% within {format(high)}
    </span>
  );
  return (
    <Section title={title} aside={aside}>
      <Chart
        label={[`Runs by ${title.toLowerCase()}`, ...all.flatMap((runs, bin) => (runs > 0 ? describe(bin) : []))].join(
          ". ",
        )}
        height={110}
        x={centres}
        xStep={step}
        series={[
          { label: "failed runs", tone: "bad", look: "bars", values: all },
          { label: "passed runs", tone: "neutral", look: "bars", values: passed },
        ]}
        formatX={format}
        formatY={figure}
        describe={describe}
      />
    </Section>
  );
}

export function Histograms({ results }: { results: readonly RunResult[] }): ReactNode {
  return (
    <div className="histograms">
      <Histogram results={results} measure="cost" />
      <Histogram results={results} measure="tookMs" />
    </div>
  );
}
