import type { ElkNode } from "elkjs";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { describeHeld, describeOrdering, type Learned, type LearnedRule } from "../../analysis/learning";
import { useLearnedRules } from "../../app/learned-rules/learned-rules";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { Empty } from "../widgets/Section";
import { roundedPath } from "../world/statechart-graph";
import { ruleGraph } from "./rule-graph";

/** Smaller than this the labels cannot be read, so the graph scrolls instead. */
const LEAST_SCALE = 0.85;
const MOST_SCALE = 1.3;
const LOOKS = ["proposed", "stated", "chosen"] as const;

interface RuleGraphProps {
  learned: Learned;
  chosen: LearnedRule | undefined;
  /** The rules that the project has. */
  stated: { has(rule: LearnedRule): boolean };
}

function Drawing({
  learned: { rules, tools },
  chosen,
  stated,
  layout,
}: RuleGraphProps & { layout: ElkNode }): ReactNode {
  const [app, arrow] = [useApp(), useId()];
  const chosenLabel = useRef<SVGRectElement>(null);
  useEffect(() => void chosenLabel.current?.scrollIntoView({ block: "nearest", inline: "nearest" }), [chosen]);
  const { width = 0, height = 0, children = [], edges = [] } = layout;
  const drawn = edges.map((edge, index) => ({ edge, rule: rules[index] as LearnedRule }));
  // The chosen edge is drawn last, on top of any that it crosses.
  drawn.sort((a, b) => Number(a.rule === chosen) - Number(b.rule === chosen));
  return (
    <svg
      role="img"
      aria-label={`A graph of the ${plural(rules.length, "rule")} that are listed below`}
      viewBox={`0 0 ${width} ${height}`}
      style={{ minWidth: width * LEAST_SCALE, minHeight: height * LEAST_SCALE, maxWidth: width * MOST_SCALE }}
    >
      {LOOKS.map((look) => (
        <marker
          key={look}
          id={arrow + look}
          data-look={look}
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      ))}
      {children.map(({ id, x = 0, y = 0, width = 0, height = 0, labels }) => {
        const { tool, calls = 0 } = tools[Number(id)] ?? {};
        return (
          <g key={id} className="learned-tool" data-chosen={tool === chosen?.before || tool === chosen?.after}>
            <title>{tool}</title>
            <rect x={x} y={y} width={width} height={height} rx={8} />
            <text x={x + width / 2} y={y + 13}>
              {labels?.[0]?.text}
            </text>
            <text x={x + width / 2} y={y + 27} className="learned-calls">
              {plural(calls, "call")}
            </text>
          </g>
        );
      })}
      {drawn.map(({ edge, rule }) => {
        const look = rule === chosen ? "chosen" : stated.has(rule) ? "stated" : "proposed";
        const { text, x = 0, y = 0, width = 0, height = 0 } = edge.labels?.[0] ?? {};
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list below does the same for the keyboard.
          <g
            key={edge.id}
            className="learned-edge"
            data-look={look}
            data-stated={stated.has(rule)}
            onClick={() => useLearnedRules.of(app).setState({ view: "rules", chosen: describeOrdering(rule) })}
          >
            <title>{`${describeOrdering(rule)}: ${describeHeld(rule)}`}</title>
            <path d={roundedPath(edge)} markerEnd={`url(#${arrow}${look})`} />
            <rect
              ref={rule === chosen ? chosenLabel : undefined}
              x={x}
              y={y}
              width={width}
              height={height}
              rx={height / 2}
            />
            <text x={x + width / 2} y={y + height / 2}>
              {stated.has(rule) && "✓ "}
              {text}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

/** Each rule as an arrow, from the tool that comes first to the one that follows it. */
export function RuleGraph(props: RuleGraphProps): ReactNode {
  const [app, { learned }] = [useApp(), props];
  const [laid, setLaid] = useState<{ learned: Learned; layout?: ElkNode; failure?: string }>();
  useEffect(() => {
    const stopper = new AbortController();
    app.workers.layOut(ruleGraph(learned.rules, learned.tools), stopper.signal).then(
      (layout) => setLaid({ learned, layout }),
      (error: unknown) => stopper.signal.aborted || setLaid({ learned, failure: describeError(error) }),
    );
    return () => stopper.abort();
  }, [learned]);
  function body(): ReactNode {
    if (laid?.learned !== learned) return <Empty>Drawing the rules…</Empty>;
    if (!laid.layout) return <Empty>The rules could not be drawn: {laid.failure}</Empty>;
    return <Drawing {...props} layout={laid.layout} />;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a large graph scrolls, which the keyboard must be able to do.
    <div className="learned-graph" tabIndex={0}>
      {body()}
    </div>
  );
}
