import { type ReactNode, useEffect, useRef } from "react";
import UPlot from "uplot";
import type { ChartProps, ChartSeries } from "./chart-props";
import { onThemeChange } from "./theme-change";
import "uplot/dist/uPlot.min.css";

type PlotProps = ChartProps & { onHover(index: number | undefined): void };

const MOST_MARKED_POINTS = 40;
const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** About what a label needs, with its margins. */
const widthOf = (label: string): number => 14 + 7 * label.length;

/** Read at each drawing, so that it follows the theme. */
const token = (name: string) => (): string => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const colourOf = ({ tone }: Pick<ChartSeries, "tone">): (() => string) => token(tone === "neutral" ? "edge" : tone);

function drawMarks(plot: UPlot, { x, series, guide, marks = [] }: ChartProps): void {
  const { ctx: pen, bbox } = plot;
  const pixel = UPlot.pxRatio;
  const top = (value: number): number => plot.valToPos(value, "y", true);
  pen.save();
  pen.lineWidth = 1.25 * pixel;
  for (const each of series) {
    pen.strokeStyle = colourOf(each)();
    for (const [index, [low, high]] of (each.intervals ?? []).entries()) {
      const left = plot.valToPos(x[index] ?? 0, "x", true);
      const cap = (value: number): string => `M${left - 4 * pixel} ${top(value)}h${8 * pixel}`;
      pen.stroke(new Path2D(`M${left} ${top(low)}V${top(high)}${cap(low)}${cap(high)}`));
    }
  }
  for (const mark of marks) {
    pen.strokeStyle = colourOf(mark)();
    for (const at of mark.at) pen.stroke(new Path2D(`M${plot.valToPos(at, "x", true)} ${bbox.top}v${bbox.height}`));
  }
  if (guide) {
    pen.strokeStyle = token("ink-soft")();
    pen.setLineDash([4 * pixel, 4 * pixel]);
    pen.stroke(new Path2D(`M${bbox.left} ${top(guide.value)}h${bbox.width}`));
  }
  pen.restore();
}

function optionsFor(latest: () => PlotProps, width: number): UPlot.Options {
  const { height, series, yMost } = latest();
  const axis = { stroke: token("ink-soft"), font: `11px ${token("font")()}`, ticks: { show: false }, gap: 4 };
  const xRange = (): [number, number] => {
    const { x, xStep } = latest();
    return [(x[0] ?? 0) - xStep * 0.6, (x.at(-1) ?? 0) + xStep * 0.6];
  };
  return {
    width,
    height,
    padding: [8, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { time: false, range: xRange },
      y: { range: (_plot, _least, most) => [0, yMost ?? Math.max(1, most, latest().guide?.value ?? 0) * 1.05] },
    },
    axes: [
      {
        ...axis,
        size: 22,
        space: () => latest().x.reduce((widest, x) => Math.max(widest, widthOf(latest().formatX(x))), 0),
        grid: { show: false },
        incrs: () => WHOLE_STEPS.map((step) => step * latest().xStep),
        values: (_, ticks) => ticks.map(latest().formatX),
      },
      {
        ...axis,
        size: (_, labels) => Math.max(...["00", ...(labels ?? [])].map(widthOf)),
        space: 24,
        grid: { stroke: token("line"), width: 1 },
        ...(yMost === undefined && { incrs: WHOLE_STEPS }),
        values: (_, ticks) => ticks.map(latest().formatY),
      },
    ],
    series: [
      {},
      ...series.map((each): UPlot.Series => {
        const colour = colourOf(each);
        return each.look === "bars"
          ? { fill: colour, width: 0, points: { show: false }, paths: UPlot.paths.bars?.({ size: [0.85, 40] }) }
          : {
              stroke: colour,
              width: 1.5,
              points: { show: () => latest().x.length <= MOST_MARKED_POINTS, size: 7, fill: colour },
            };
      }),
    ],
    hooks: {
      draw: [(plot) => drawMarks(plot, latest())],
      setCursor: [({ cursor }) => latest().onHover(cursor.idx ?? undefined)],
    },
  };
}

const dataOf = ({ x, series }: ChartProps): UPlot.AlignedData => [[...x], ...series.map(({ values }) => [...values])];

export default function Plot(props: PlotProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(undefined);
  const latest = useRef(props);
  const shape = JSON.stringify([props.height, props.yMost, props.series.map(({ tone, look }) => [tone, look])]);
  useEffect(() => {
    latest.current = props;
    if (plot.current?.series.length === props.series.length + 1) plot.current.setData(dataOf(props));
  });
  // A plot's options are fixed, so another shape needs a new one.
  useEffect(() => {
    const element = frame.current as HTMLDivElement;
    const made = new UPlot(
      optionsFor(() => latest.current, element.clientWidth),
      dataOf(latest.current),
      element,
    );
    plot.current = made;
    made.over.addEventListener(
      "click",
      () => typeof made.cursor.idx === "number" && latest.current.onPick?.(made.cursor.idx),
    );
    const size = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: made.height }));
    const stopFollowingTheme = onThemeChange(() => made.redraw());
    size.observe(element);
    return () => {
      size.disconnect();
      stopFollowingTheme();
      made.destroy();
      plot.current = undefined;
    };
  }, [shape]);
  return <div ref={frame} />;
}
