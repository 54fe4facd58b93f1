import type { ElkNode, ElkPort } from "elkjs/lib/elk-api";
import type { App } from "../../../app/app";
import { backboneOf, fanOf, HUB_FROM, LARGE_FROM_NODES } from "../diagram/crowding";
import { type Diagram, type DiagramEdge, type DiagramNode, linkedIds, partOf } from "../diagram/diagram";
import { chooseColumns, suitsColumns } from "./columns";
import FIRST from "./first-layout.json";
import { boundsOf, type Point, type Positions, portY } from "./geometry";
import { shelve } from "./placement";
import { quickLayout } from "./quick-layout";

export interface Layout {
  positions: Positions;
  /** For an edge that passes other nodes: the points that keep it clear of them, from source to target. */
  bends: ReadonlyMap<string, readonly Point[]>;
}

/** Past this many nodes, ELK's search for fewer crossings takes longer than anyone waits. */
const THOROUGH_UP_TO = 300;

/** Keeps each node in its given column, and packs the columns tightly rather than straightening edges. */
const inColumns = (count: number): Record<string, string> => ({
  "elk.partitioning.activate": "true",
  "elk.separateConnectedComponents": "false",
  "elk.spacing.nodeNode": "22",
  // Few columns leave width to spare, which makes their edges less steep.
  "elk.layered.spacing.edgeEdgeBetweenLayers": count > 4 ? "5" : "11",
  "elk.layered.nodePlacement.strategy": "SIMPLE",
});

/**
 * The edges to draw from right to left, so that the rest flow left to right. ELK could choose them, but a port's
 * side has to be fixed beforehand. Where a skill both needs and changes a fact, the positive clause sets the direction.
 */
function backwardEdges({ nodes, edges }: Diagram): Set<DiagramEdge> {
  const onward = new Map([...nodes.keys()].map((id) => [id, new Set<string>()]));
  const precedence = ({ isNegative, owner }: DiagramEdge): number =>
    isNegative ? 2 : owner?.clause.role === "needs" ? 0 : 1;
  const entered = new Set<string>();
  for (const { source, target } of edges.toSorted((a, b) => precedence(a) - precedence(b))) {
    if (onward.get(target)?.has(source)) continue;
    onward.get(source)?.add(target);
    entered.add(target);
  }
  // Depth first, without recursion: a chain may be thousands of nodes long.
  const finishedAs = new Map<string, number>();
  const visited = new Set<string>();
  for (const root of [...nodes.keys()].sort((a, b) => Number(entered.has(a)) - Number(entered.has(b)))) {
    const stack = [root];
    for (let id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
      if (visited.has(id)) {
        stack.pop();
        if (!finishedAs.has(id)) finishedAs.set(id, finishedAs.size);
      } else {
        visited.add(id);
        for (const next of onward.get(id) ?? []) if (!visited.has(next)) stack.push(next);
      }
    }
  }
  return new Set(edges.filter(({ source, target }) => (finishedAs.get(source) ?? 0) < (finishedAs.get(target) ?? 0)));
}

/** A fact's ring is narrower than its box, which leaves room for an edge. Two cards need more, and a label more still. */
function layerGap({ nodes, edges, isCompact }: Diagram): number {
  if (!edges.some(({ owner }) => owner)) return isCompact || edges.every(({ suggestions }) => suggestions) ? 44 : 84;
  const joinsCards = ({ source, target }: DiagramEdge): boolean =>
    [source, target].every((id) => nodes.get(id)?.kind === "skill");
  return edges.some(joinsCards) ? 34 : 14;
}

function elkGraph(
  diagram: Diagram,
  backward: ReadonlySet<DiagramEdge>,
  columns?: ReadonlyMap<string, number>,
): ElkNode {
  const ports = new Map([...diagram.nodes.keys()].map((id) => [id, new Map<string, ElkPort>()]));
  const portAt = (id: string, edge: DiagramEdge, side: "WEST" | "EAST"): string => {
    const node = diagram.nodes.get(id) as DiagramNode;
    const y = portY(node, edge);
    const port = { id: `${id} ${side} ${y}`, x: side === "EAST" ? node.width : 0, y, width: 0, height: 0 };
    ports.get(id)?.set(port.id, { ...port, layoutOptions: { "elk.port.side": side } });
    return port.id;
  };
  const edges = diagram.edges.map((edge) => {
    const [left, right] = backward.has(edge) ? [edge.target, edge.source] : [edge.source, edge.target];
    return { id: edge.id, sources: [portAt(left, edge, "EAST")], targets: [portAt(right, edge, "WEST")] };
  });
  const isSmall = diagram.nodes.size <= THOROUGH_UP_TO;
  return {
    id: "root",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "RIGHT",
      "elk.edgeRouting": "POLYLINE",
      "elk.aspectRatio": "1.6",
      "elk.spacing.nodeNode": "30",
      "elk.spacing.edgeNode": "14",
      "elk.spacing.edgeEdge": "8",
      "elk.spacing.componentComponent": "28",
      "elk.layered.spacing.nodeNodeBetweenLayers": String(layerGap(diagram)),
      "elk.layered.thoroughness": isSmall ? "12" : "1",
      "elk.layered.nodePlacement.strategy": isSmall ? "NETWORK_SIMPLEX" : "SIMPLE",
      ...(columns && inColumns(new Set(columns.values()).size)),
    },
    children: [...diagram.nodes.values()].map(({ id, width, height }) => ({
      id,
      width,
      height,
      ports: [...(ports.get(id)?.values() ?? [])],
      layoutOptions: {
        "elk.portConstraints": "FIXED_POS",
        ...(columns && { "elk.partitioning.partition": String(columns.get(id)) }),
      },
    })),
    edges,
  };
}

function withLooseNodes({ nodes }: Diagram, positions: Positions): Positions {
  const placed = [...nodes.values()].flatMap((node) => {
    const position = positions.get(node.id);
    return position ? { ...position, width: node.width, height: node.height } : [];
  });
  const loose = [...nodes.values()].filter(({ id }) => !positions.has(id));
  return new Map([...positions, ...shelve(loose, boundsOf(placed))]);
}

export function layOutQuickly(diagram: Diagram): Layout {
  const linked = backboneOf(partOf(diagram, linkedIds(diagram)));
  return { positions: withLooseNodes(diagram, quickLayout(linked, backwardEdges(linked))), bends: new Map() };
}

/** ELK is as large as the rest of a first visit, so its answer for the graph that opens then is shipped. */
const isFirstGraph = (graph: ElkNode): boolean =>
  graph.edges?.length === FIRST.graph.edges.length && JSON.stringify(graph) === JSON.stringify(FIRST.graph);

/** A compact graph is packed if it has a hub, or if its links are mostly not contracts. */
function suitsPacking(diagram: Diagram): boolean {
  const { nodes, edges, isCompact } = diagram;
  if (!isCompact || nodes.size > LARGE_FROM_NODES) return false;
  const fan = fanOf(diagram);
  const isLoose = edges.filter(({ owner }) => owner).length < edges.length / 2;
  return isLoose || edges.some((edge) => fan(edge).all > HUB_FROM);
}

export async function layOutDiagram(app: App, diagram: Diagram, signal: AbortSignal): Promise<Layout> {
  if (diagram.edges.length === 0) return layOutQuickly(diagram);
  const whole = partOf(diagram, linkedIds(diagram));
  if (suitsPacking(whole))
    return { positions: withLooseNodes(diagram, (await import("./packing")).packNodes(whole)), bends: new Map() };
  const linked = backboneOf(whole);
  const columns = suitsColumns(linked) ? chooseColumns(linked) : undefined;
  const backward = columns
    ? new Set(linked.edges.filter(({ source, target }) => Number(columns.get(source)) > Number(columns.get(target))))
    : backwardEdges(linked);
  const graph = elkGraph(linked, backward, columns);
  const { children = [], edges = [] } = isFirstGraph(graph) ? FIRST.laidOut : await app.workers.layOut(graph, signal);
  const bendsById = new Map(edges.map(({ id, sections }) => [id, sections?.[0]?.bendPoints ?? []]));
  const bends = diagram.edges.map((edge): [string, Point[]] => {
    const points = bendsById.get(edge.id) ?? [];
    return [edge.id, backward.has(edge) ? points.toReversed() : points];
  });
  const positions = new Map(children.map(({ id, x = 0, y = 0 }) => [id, { x: Math.round(x), y: Math.round(y) }]));
  return { positions: withLooseNodes(diagram, positions), bends: new Map(bends) };
}
