import { ViewportPortal } from "@xyflow/react";
import { type ReactNode, useMemo } from "react";
import { useProject } from "../../../app/session/workbench";
import { runtimeEdges } from "../../../world";
import type { DiagramEdge } from "../diagram/diagram";
import { useGraphView } from "../diagram/graph-view";
import { relationEdges } from "../diagram/project-diagram";
import { usePopup, useReviewed } from "../editing/popups";
import type { Board } from "../layout/board";
import { type EdgeShape, edgeShape } from "../layout/edge-shape";
import type { PlacedNode } from "../layout/geometry";
import { usePicked } from "../navigation/selection";
import { dragged, useDrag } from "./flow";
import { LinkEdge } from "./LinkEdge";
import { useScene } from "./scene";

/** A fact that thousands of skills need would otherwise bring all their edges into view with it. */
const MOST_EDGES_OF_A_NODE = 60;
const NO_IDS: ReadonlySet<string> = new Set();

/** COMPLETED and BLOCKED_BY edges come and go with the playhead, so they take no part in the layout. */
function useRuntimeEdges({ diagram }: Board): DiagramEdge[] {
  const project = useProject();
  const relations = useGraphView((view) => view.relations);
  const json = useScene(({ world, isLive }) =>
    JSON.stringify(
      isLive && relations?.length ? runtimeEdges(world).filter(({ relation }) => relations.includes(relation)) : [],
    ),
  );
  return useMemo(() => relationEdges(project, diagram.nodes, JSON.parse(json)), [project, diagram, json]);
}

/** The edges of the nodes that are shown. React Flow's own edges would need the far end in the page too. */
export function EdgeLayer({ board, shown }: { board: Board; shown: readonly PlacedNode[] }): ReactNode {
  const runtime = useRuntimeEdges(board);
  const drag = useDrag((state) => state.drag);
  const open = usePopup(({ popup }) => (popup?.type === "link" ? popup.link : undefined));
  const reviewed = useReviewed(({ id }) => id);
  const hasLoose = useMemo(() => board.diagram.edges.some(({ owner }) => !owner), [board]);
  const picked = usePicked(({ ids }) => (hasLoose ? ids : NO_IDS));
  const edges = useMemo(() => {
    const ids = new Set(shown.map(({ node }) => node.id));
    const own = [...ids].flatMap(
      (id) => board.edgesAt.get(id)?.slice(0, board.isLarge ? MOST_EDGES_OF_A_NODE : undefined) ?? [],
    );
    return [...new Set(own), ...runtime.filter(({ source, target }) => ids.has(source) || ids.has(target))];
  }, [board, shown, runtime]);

  const shapeOf = (edge: DiagramEdge): EdgeShape | undefined => {
    const [source, target] = [board.placed.get(edge.source), board.placed.get(edge.target)];
    if (!source || !target || !(drag?.ids.has(edge.source) || drag?.ids.has(edge.target))) return board.shapeOf(edge);
    return edgeShape(edge, dragged(source, drag), dragged(target, drag), drag.others);
  };
  const [under, over]: [ReactNode[], ReactNode[]] = [[], []];
  for (const edge of edges) {
    const resting = runtime.includes(edge) ? "drawn" : board.restingOf(edge);
    const isReviewed = reviewed !== undefined && edge.suggestions?.includes(reviewed) === true;
    // The way of an edge that is out of sight is not worth finding.
    if (resting === "hidden" && !edge.owner && !isReviewed && !picked.has(edge.source) && !picked.has(edge.target))
      continue;
    const shape = shapeOf(edge);
    const { node, clause } = edge.owner ?? {};
    const isOpen =
      open !== undefined && node === `skill:${open.skill}` && clause?.role === open.role && clause.index === open.index;
    if (shape) {
      const link = <LinkEdge key={edge.id} edge={edge} shape={shape} resting={resting} isOpen={isOpen || isReviewed} />;
      (shape.isClear || (!edge.owner && resting !== "drawn") ? under : over).push(link);
    }
  }
  return (
    <ViewportPortal>
      <svg className="edge-layer" aria-hidden="true">
        {under}
      </svg>
      <svg className="edge-layer over-cards" aria-hidden="true">
        {over}
      </svg>
    </ViewportPortal>
  );
}
