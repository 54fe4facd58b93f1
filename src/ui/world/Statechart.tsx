import type { ElkNode } from "elkjs";
import { type ReactNode, useEffect, useId, useState } from "react";
import { useWorld } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import { allStates, type Machine } from "../../model";
import { pendingDelays } from "../../world";
import { Empty } from "../widgets/Section";
import { roundedPath, startId, statechartGraph, stateId, transitionId } from "./statechart-graph";

/** Smaller than this the labels cannot be read, so the chart scrolls instead. */
const LEAST_SCALE = 0.85;
const MOST_SCALE = 1.25;

const everyNode = (node: ElkNode): ElkNode[] => [node, ...(node.children ?? []).flatMap(everyNode)];

function Chart({ machine, layout }: { machine: Machine; layout: ElkNode }): ReactNode {
  const world = useWorld();
  const arrow = useId();
  const run = world.machines.get(machine.name);
  const states = allStates(machine.states);
  const nodes = new Map(everyNode(layout).map((node) => [node.id, node]));
  const isActive = (path: string): boolean => run?.enteredAt[path] !== undefined;
  const armed = new Set(
    states.flatMap(({ path, transitions }) => (isActive(path) ? transitions.map((_, i) => transitionId(path, i)) : [])),
  );
  const delays = run ? pendingDelays(machine, run) : [];
  const { width = 0, height = 0, edges = [] } = layout;
  return (
    <svg
      className="statechart"
      role="img"
      aria-label={`The machine ${machine.name}, now in ${run?.path}`}
      viewBox={`0 0 ${width} ${height}`}
      style={{
        minWidth: width * LEAST_SCALE,
        minHeight: height * LEAST_SCALE,
        maxWidth: width * MOST_SCALE,
        maxHeight: height * MOST_SCALE,
      }}
    >
      {["rest", "armed"].map((look) => (
        <marker
          key={look}
          id={arrow + look}
          className={look}
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      ))}
      {states.map(({ path, name, states: children }) => {
        const { x = 0, y = 0, width = 0, height = 0 } = nodes.get(stateId(path)) ?? {};
        const isLeaf = children.length === 0;
        const delay = delays.find((delay) => delay.path === path);
        return (
          <g
            key={path}
            className={isLeaf ? "state" : "state compound"}
            data-state-path={path}
            data-active={isActive(path)}
          >
            <rect x={x} y={y} width={width} height={height} rx={9} />
            <text x={isLeaf ? x + width / 2 : x + 10} y={isLeaf ? y + height / 2 : y + 13}>
              {name}
            </text>
            {delay && (
              <path
                className="state-delay"
                d={`M${x + 9} ${y + height - 4}h${((width - 18) * (delay.dueAt - world.clock)) / delay.delayMs}`}
              />
            )}
          </g>
        );
      })}
      {["", ...states.map(({ path }) => path)].map((path) => {
        const { x, y = 0, width = 0 } = nodes.get(startId(path)) ?? {};
        return x !== undefined && <circle key={path} cx={x + width / 2} cy={y + width / 2} r={width / 2} />;
      })}
      {edges.map((edge) => {
        const look = armed.has(edge.id) ? "armed" : "rest";
        const { text, x = 0, y = 0, width = 0, height = 0 } = edge.labels?.[0] ?? {};
        return (
          <g key={edge.id} className={`transition ${look}`}>
            <path d={roundedPath(edge)} markerEnd={`url(#${arrow}${look})`} />
            {text && <rect x={x} y={y} width={width} height={height} rx={height / 2} />}
            {text && (
              <text x={x + width / 2} y={y + height / 2}>
                {text}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

export function Statechart({ machine }: { machine: Machine }): ReactNode {
  const app = useApp();
  const [laid, setLaid] = useState<{ machine: Machine; layout?: ElkNode; failure?: string }>();
  useEffect(() => {
    let isWanted = true;
    app.workers.layOut(statechartGraph(machine)).then(
      (layout) => isWanted && setLaid({ machine, layout }),
      (error: unknown) => isWanted && setLaid({ machine, failure: describeError(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [machine]);
  if (laid?.machine !== machine) return <Empty>Drawing {machine.name}…</Empty>;
  if (!laid.layout) return <Empty>This machine could not be drawn: {laid.failure}</Empty>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a large chart scrolls, which the keyboard must be able to do.
    <div className="scroll statechart-canvas" tabIndex={0}>
      <Chart machine={machine} layout={laid.layout} />
    </div>
  );
}
