import { Background, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { reportFailure } from "../../app/notices";
import { select } from "../../app/screen";
import { useBench, useProject } from "../../app/workbench";
import { usageOf } from "../../model";
import { goalOf, runtimeEdges } from "../../world";
import { Empty } from "../widgets/Section";
import { type Diagram, diagramOf, relationEdges } from "./diagram";
import { type FlowEdge, flowEdge, flowNode } from "./flow";
import { FIT, GraphToolbar } from "./GraphToolbar";
import { useGraphView } from "./graph-view";
import { LinkEdge } from "./LinkEdge";
import { type Layout, layOutDiagram } from "./layout";
import { PlaceNode } from "./PlaceNode";
import { SkillNode } from "./SkillNode";
import { useScene } from "./scene";
import "./graph.css";

const NODE_TYPES = { skill: SkillNode, fact: PlaceNode, entity: PlaceNode };
const EDGE_TYPES = { link: LinkEdge };
const CULL_FROM_NODES = 150;

/** The last diagram that has been laid out. It stays on screen while the next one is. */
function useLaidOut(diagram: Diagram): { diagram: Diagram; layout: Layout } | undefined {
  const [laidOut, setLaidOut] = useState<{ diagram: Diagram; layout: Layout }>();
  useEffect(() => {
    let isCurrent = true;
    reportFailure(layOutDiagram(diagram).then((layout) => isCurrent && setLaidOut({ diagram, layout })));
    return () => {
      isCurrent = false;
    };
  }, [diagram]);
  return laidOut;
}

/** COMPLETED and BLOCKED_BY edges come and go with the playhead, so they are drawn over the layout. */
function useRuntimeEdges(diagram: Diagram, relations: readonly string[]): FlowEdge[] {
  const project = useProject();
  const json = useScene(({ world, isLive }) =>
    JSON.stringify(
      isLive && relations.length > 0 ? runtimeEdges(world).filter(({ relation }) => relations.includes(relation)) : [],
    ),
  );
  return useMemo(
    () => relationEdges(project, diagram.nodes, JSON.parse(json)).map((edge) => flowEdge(edge, undefined)),
    [project, diagram, json],
  );
}

function Canvas({
  diagram,
  layout,
  relations,
}: {
  diagram: Diagram;
  layout: Layout;
  relations: readonly string[];
}): ReactNode {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null);
  const hasMoved = useRef(false);
  const overlay = useRuntimeEdges(diagram, relations);
  const nodes = useMemo(
    () => [...diagram.nodes.values()].map((node) => flowNode(node, layout.positions.get(node.id) ?? { x: 0, y: 0 })),
    [diagram, layout],
  );
  const edges = useMemo(
    () => [...diagram.edges.map((edge) => flowEdge(edge, layout.bends.get(edge.id))), ...overlay],
    [diagram, layout, overlay],
  );

  // The graph stays fitted to its panel until the user moves the view.
  useEffect(() => {
    if (!frame.current || nodes.length === 0) return;
    hasMoved.current = false;
    const observer = new ResizeObserver(() => requestAnimationFrame(() => hasMoved.current || flow.fitView(FIT)));
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [flow, nodes]);

  return (
    <ReactFlow
      ref={frame}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      fitView
      fitViewOptions={FIT}
      minZoom={0.03}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      panActivationKeyCode={null}
      onlyRenderVisibleElements={nodes.length > CULL_FROM_NODES}
      onPaneClick={() => select(undefined)}
      onMoveEnd={(event) => {
        hasMoved.current ||= event !== null;
      }}
    >
      <Background gap={20} />
    </ReactFlow>
  );
}

/** `children` are banners, shown between the toolbar and the canvas. */
export function GraphPanel({ children }: { children: ReactNode }): ReactNode {
  const project = useProject();
  const { showsFacts, relations: chosen } = useGraphView();
  const goalKeys = useBench(
    useShallow(({ world }) =>
      goalOf(project, world)
        .map(({ key }) => key)
        .filter((key) => !usageOf(project).has(key)),
    ),
  );
  // With no skills to draw, the stated edges are the graph.
  const relations = useMemo(
    () => chosen ?? (project.skills.size > 0 ? [] : [...new Set(project.edges.map(({ relation }) => relation))]),
    [chosen, project],
  );
  const diagram = useMemo(
    () => diagramOf(project, { showsFacts, relations, goalKeys }),
    [project, showsFacts, relations, goalKeys],
  );
  const laidOut = useLaidOut(diagram);
  return (
    <ReactFlowProvider>
      <section className="pane" aria-label="Graph">
        <GraphToolbar relations={relations} />
        {children}
        <div className="graph-canvas" aria-busy={laidOut?.diagram !== diagram}>
          {diagram.nodes.size === 0 ? (
            <Empty>This project has no skills. Drop a folder of SKILL.md files anywhere on this page.</Empty>
          ) : (
            laidOut && <Canvas {...laidOut} relations={relations} />
          )}
          {laidOut?.diagram !== diagram && (
            <p className="graph-wait">Laying out {diagram.nodes.size.toLocaleString("en")} nodes…</p>
          )}
        </div>
      </section>
    </ReactFlowProvider>
  );
}
