import { memo, type ReactNode, useMemo } from "react";
import { seek } from "../../app/session/actions";
import { useBench, useProject } from "../../app/session/workbench";
import { reportFailure } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { asNumber, type FactSpec, type Instant, isDigest, specOf, summarizeValue, type Value } from "../../model";
import { type Belief, type BeliefSample, type FactHistory, sampleBelief } from "../../world";
import { TruthStrip, useFactTruth, WrongStretches } from "../scenarios/truth/PlotTruth";
import type { Tone } from "../widgets/tone";
import { useDateDetail } from "../widgets/When";
import { dateDetailOf, formatDay, formatMoment } from "../widgets/wording";
import { isHeld } from "./BeliefText";
import { toneOfValue } from "./value-tones";

const [WIDTH, HEIGHT] = [1000, 100];
const STEPS = 160;
const LEAST_SPAN_MS = 60_000;
/** The time axis grows in steps of this ratio, so a running clock seldom redraws the curves. */
const SPAN_GROWTH = 1.25;
const LONGEST_SPAN_WITH_HOURS_MS = 7 * 86_400_000;
const MOST_CURVES = 6;

interface Curve {
  label: string;
  tone: Tone;
  /** From 0 to 1; undefined while nothing is believed. */
  height(belief: Belief): number | undefined;
}

interface Chart {
  curves: Curve[];
  top: string;
  bottom: string;
  threshold: number | undefined;
}

function numberChart(numbers: readonly number[]): Chart {
  const [low, high] = [Math.min(0, ...numbers), Math.max(...numbers)];
  const height = (belief: Belief): number | undefined =>
    isHeld(belief) ? (Number(belief.value) - low) / (high - low || 1) : undefined;
  const [top, bottom] = [summarizeValue(high), summarizeValue(low)];
  return { curves: [{ label: "value", tone: "info", height }], top, bottom, threshold: undefined };
}

function chartOf(spec: FactSpec, samples: readonly BeliefSample[]): Chart {
  const held = [...new Set(samples.flatMap(({ belief }) => (isHeld(belief) ? (belief.value ?? []) : [])))];
  if (!spec.values && held.length > 0 && held.every((value) => typeof value === "number")) {
    return numberChart(held.flatMap((value) => asNumber(value) ?? []));
  }
  // Each report of a record is another value, so one curve says when there was one to rely on.
  if (spec.type === "record" || held.some(isDigest)) {
    const height = (belief: Belief): number | undefined => (isHeld(belief) ? belief.confidence : undefined);
    return {
      curves: [{ label: "known", tone: "info", height }],
      top: "100%",
      bottom: "0%",
      threshold: spec.minConfidence,
    };
  }
  const hasDistribution = spec.fusion !== "latest" && spec.values !== undefined && spec.values.length <= MOST_CURVES;
  const curveOf = (value: Value): Curve => ({
    label: summarizeValue(value),
    tone: toneOfValue(spec, value),
    height: (belief) =>
      belief.distribution?.[spec.values?.indexOf(value) ?? 0] ??
      (isHeld(belief) && belief.value === value ? belief.confidence : undefined),
  });
  const curves = (hasDistribution ? (spec.values ?? []) : held.slice(-MOST_CURVES)).map(curveOf);
  return { curves, top: "100%", bottom: "0%", threshold: spec.minConfidence };
}

type Point = { x: number; y: number };

/** The unbroken runs of a curve. */
function runsOf(samples: readonly BeliefSample[], height: Curve["height"], toX: (at: Instant) => number): Point[][] {
  const runs: Point[][] = [[]];
  for (const { at, belief } of samples) {
    const level = height(belief);
    if (level !== undefined) runs.at(-1)?.push({ x: toX(at), y: (1 - level) * HEIGHT });
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs.filter((run) => run.length > 1);
}

const lineOf = (run: readonly Point[]): string =>
  `M${run.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
const areaOf = (run: readonly Point[]): string => `${lineOf(run)}V${HEIGHT}H${run[0]?.x}Z`;

interface CurvesProps {
  chart: Chart;
  samples: readonly BeliefSample[];
  start: Instant;
  spanMs: number;
}

const Curves = memo(({ chart, samples, start, spanMs }: CurvesProps): ReactNode => {
  const toX = (at: Instant): number => ((at - start) / spanMs) * WIDTH;
  const staleRuns = runsOf(samples, ({ status }) => (status === "stale" ? 1 : undefined), toX);
  return (
    <>
      {staleRuns.map((run) => {
        const [left = 0, right = 0] = [run[0], run.at(-1)].map((point) => ((point?.x ?? 0) / WIDTH) * 100);
        return <span key={left} className="plot-stale" style={{ left: `${left}%`, width: `${right - left}%` }} />;
      })}
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        {chart.threshold !== undefined && (
          <path className="plot-threshold" d={`M0 ${(1 - chart.threshold) * HEIGHT}H${WIDTH}`} />
        )}
        {chart.curves.map(({ label, tone, height }) => {
          const runs = runsOf(samples, height, toX);
          return (
            <g key={label} data-tone={tone}>
              <path className="plot-area" d={runs.map(areaOf).join("")} />
              <path className="plot-line" d={runs.map(lineOf).join("")} />
            </g>
          );
        })}
      </svg>
    </>
  );
});

/** Over several days the hour is noise, and the year is always given. */
function axisLabel(at: Instant, start: Instant, spanMs: number): string {
  const detail = dateDetailOf(start, start + spanMs);
  if (detail === "clock") return formatMoment(at, detail);
  return spanMs > LONGEST_SPAN_WITH_HOURS_MS ? formatDay(at, "year") : formatMoment(at, "day").slice(0, -":00".length);
}

/** Belief over the whole log, and on past its end as it would age if nothing more were heard. */
export function BeliefPlot({ factKey, stretches }: { factKey: string } & Pick<FactHistory, "stretches">): ReactNode {
  const app = useApp();
  const project = useProject();
  const now = useBench(({ world }) => world.clock);
  const latest = useBench(({ world, end }) => Math.max(world.clock, end.time));
  const truth = useFactTruth(factKey);
  const detail = useDateDetail();
  const position = useBench(({ world }) => world.position);
  const start = stretches[0]?.from ?? now;
  const growths = Math.ceil(Math.log(Math.max(1, ((latest - start) * 1.1) / LEAST_SPAN_MS)) / Math.log(SPAN_GROWTH));
  const spanMs = Math.round(LEAST_SPAN_MS * SPAN_GROWTH ** growths);
  const { chart, samples } = useMemo(() => {
    const samples = sampleBelief(project, factKey, stretches, start + spanMs, spanMs / STEPS);
    return { samples, chart: chartOf(specOf(project, factKey), samples) };
  }, [project, factKey, stretches, start, spanMs]);
  return (
    <div className={truth ? "plot with-truth" : "plot"}>
      <div className="plot-scale">
        <span>{chart.top}</span>
        <span>{chart.bottom}</span>
      </div>
      <div className="plot-field">
        <Curves chart={chart} samples={samples} start={start} spanMs={spanMs} />
        {truth && <WrongStretches truth={truth} start={start} spanMs={spanMs} />}
        <span className="plot-future" style={{ left: `${((now - start) / spanMs) * 100}%` }} />
        <input
          type="range"
          aria-label={`Move the playhead along the history of ${factKey}`}
          aria-valuetext={detail ? formatMoment(now, detail) : `step ${position}`}
          max={STEPS}
          value={Math.round(((now - start) / spanMs) * STEPS)}
          onChange={(event) => {
            const time = Math.round(start + (event.target.valueAsNumber / STEPS) * spanMs);
            reportFailure(app, seek(app, { time: Math.min(time, latest) }));
          }}
        />
      </div>
      {truth && <TruthStrip spec={specOf(project, factKey)} truth={truth} start={start} spanMs={spanMs} />}
      <div className="plot-axis">
        <span>{detail ? axisLabel(start, start, spanMs) : "start"}</span>
        <span className="plot-legend">
          {chart.curves.map(({ label, tone }) => (
            <span key={label} className="truncate" data-tone={tone}>
              {label}
            </span>
          ))}
          {samples.some(({ belief }) => belief.status === "stale") && <span data-stale="">stale</span>}
          {Boolean(truth?.mistakes.length) && <span data-wrong="">wrong</span>}
        </span>
        <span>{detail && axisLabel(start + spanMs, start, spanMs)}</span>
      </div>
    </div>
  );
}
