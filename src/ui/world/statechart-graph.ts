import type { ElkExtendedEdge, ElkNode } from "elkjs";
import {
  allStates,
  formatDuration,
  labelOf,
  type Machine,
  type MachineState,
  type MachineTransition,
} from "../../model";
import { roundedLine } from "../graph/layout/geometry";

/** Labels are set in the monospaced font, so their width follows from their length. */
const LABEL_CHARACTER = 6.3;
const NAME_CHARACTER = 7.4;
const START_SIZE = 8;
const CORNER = 7;

/** Each nested state takes its own copy. */
const LEVEL_OPTIONS = {
  "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
  "elk.spacing.nodeNode": "14",
  "elk.spacing.edgeEdge": "8",
  "elk.spacing.edgeNode": "10",
  "elk.spacing.edgeLabel": "1",
  "elk.layered.spacing.nodeNodeBetweenLayers": "14",
  "elk.layered.spacing.edgeNodeBetweenLayers": "8",
};

export const stateId = (path: string): string => `state ${path}`;
export const startId = (path: string): string => `start ${path}`;
export const transitionId = (path: string, index: number): string => `transition ${index} ${path}`;

/** A wide character, as in Chinese, takes two cells. */
export const cellsOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffdc]/g)?.length ?? 0);

function captionOf({ cause, when }: MachineTransition): string {
  const guard = when.map(labelOf).join(", ");
  if (cause.kind === "always") return guard || "at once";
  const stimulus = cause.kind === "signal" ? `on ${cause.name}` : `after ${formatDuration(cause.delayMs)}`;
  return guard === "" ? stimulus : `${stimulus} if ${guard}`;
}

function nodesOf(parent: string, states: readonly MachineState[]): ElkNode[] {
  const nodes = states.map(({ path, name, states: children }): ElkNode => {
    const width = Math.max(64, cellsOf(name) * NAME_CHARACTER + 24);
    if (children.length === 0) return { id: stateId(path), width, height: 30 };
    const layoutOptions = {
      ...LEVEL_OPTIONS,
      "elk.padding": "[top=24,left=10,bottom=10,right=10]",
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": `(${width},30)`,
    };
    return { id: stateId(path), layoutOptions, children: nodesOf(path, children) };
  });
  const layoutOptions = { "elk.layered.layering.layerConstraint": "FIRST" };
  return [{ id: startId(parent), width: START_SIZE, height: START_SIZE, layoutOptions }, ...nodes];
}

function startEdge(parent: string, initial: string): ElkExtendedEdge {
  const target = stateId(parent === "" ? initial : `${parent}.${initial}`);
  return { id: `from ${startId(parent)}`, sources: [startId(parent)], targets: [target] };
}

function edgesOf({ path, initial, transitions }: MachineState): ElkExtendedEdge[] {
  const edges = transitions.map((transition, index): ElkExtendedEdge => {
    const text = captionOf(transition);
    const layoutOptions = { "elk.edgeLabels.inline": "true" };
    return {
      id: transitionId(path, index),
      sources: [stateId(path)],
      targets: [stateId(transition.target)],
      labels: [{ text, width: cellsOf(text) * LABEL_CHARACTER + 10, height: 16, layoutOptions }],
    };
  });
  return initial === undefined ? edges : [startEdge(path, initial), ...edges];
}

/** A machine as ELK lays it out. Every coordinate in the answer is from the root. */
export function statechartGraph(machine: Machine): ElkNode {
  return {
    id: "machine",
    layoutOptions: {
      ...LEVEL_OPTIONS,
      "elk.algorithm": "layered",
      "elk.direction": "RIGHT",
      "elk.hierarchyHandling": "INCLUDE_CHILDREN",
      "elk.padding": "[top=8,left=8,bottom=8,right=8]",
      "elk.json.shapeCoords": "ROOT",
      "elk.json.edgeCoords": "ROOT",
    },
    children: nodesOf("", machine.states),
    edges: [startEdge("", machine.initial), ...allStates(machine.states).flatMap(edgesOf)],
  };
}

/** The SVG path of an edge that ELK has routed. */
export function roundedPath({ sections = [] }: ElkExtendedEdge): string {
  const points = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [startPoint, ...bendPoints, endPoint]);
  return roundedLine(points, CORNER);
}
