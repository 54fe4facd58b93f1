import {
  Background,
  type OnMove,
  ReactFlow,
  type ReactFlowInstance,
  type ReactFlowProps,
  type Viewport,
} from "@xyflow/react";
import type { App } from "../../../app/app";
import { perApp } from "../../../app/app";
import { useApp } from "../../../app/use-app";
import "@xyflow/react/dist/base.css";
import { type ReactNode, type RefObject, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { onDemand } from "../../widgets/on-demand";
import type { Board } from "../layout/board";
import { isPainted, mountCamera, noteSteering, useCamera, ZOOM } from "../navigation/camera";
import * as pointer from "../navigation/pointer";
import { SelectionBox } from "../navigation/SelectionBox";
import { keepSelectionInStep } from "../navigation/selection";
import { Minimap } from "../overview/Minimap";
import { EdgeLayer } from "./EdgeLayer";
import { dragged, type FlowNode, flowNode, useDrag } from "./flow";
import { PlaceNode } from "./PlaceNode";
import { SkillNode } from "./SkillNode";
import { useShownNodes } from "./use-shown-nodes";

export const Overview = onDemand(async () => (await import("../overview/Overview")).Overview);

const NODE_TYPES = { skill: SkillNode, fact: PlaceNode, entity: PlaceNode };

const followViewport = (app: App, viewport: Viewport): void => useCamera.of(app).setState(viewport);

/** Made once, since React Flow takes a new handler for a change. */
const handlersOf = perApp(
  (app): ReactFlowProps<FlowNode> => ({
    onViewportChange: (viewport) => followViewport(app, viewport),
    onClick: (event) => pointer.onClick(app, event),
    onDoubleClick: (event) => pointer.onDoubleClick(app, event),
    onContextMenu: (event) => pointer.onContextMenu(app, event),
    onMouseMove: (event) => pointer.onMouseMove(app, event),
    onMouseLeave: () => pointer.onMouseLeave(app),
    onNodeDrag: pointer.onNodeDragOf(app),
    onNodeDragStop: () => pointer.onNodeDragStop(app),
    onConnectEnd: pointer.onConnectEndOf(app),
  }),
);

/** React Flow pans, zooms and drags. Selection and keys are handled outside it, since it holds only the nodes in view. */
export function Canvas({ board, frame }: { board: Board; frame: RefObject<HTMLElement | null> }): ReactNode {
  const app = useApp();
  const [flow, setFlow] = useState<ReactFlowInstance<FlowNode>>();
  const shown = useShownNodes(board);
  const drag = useDrag((state) => state.drag);
  const nodes = useMemo(() => (flow ? shown.map((box) => flowNode(dragged(box, drag))) : []), [flow, shown, drag]);
  const showsOverview = useCamera((camera) => isPainted(app, board, camera));

  useEffect(() => {
    if (!flow || !frame.current) return;
    const unmountCamera = mountCamera(app, frame.current, flow.setViewport);
    const stopSelection = keepSelectionInStep(app);
    return () => {
      stopSelection();
      unmountCamera();
    };
  }, [flow, frame]);

  const lastZoom = useRef(1);
  const onMove = useCallback<OnMove>(
    (event, { zoom }) => {
      if (event) noteSteering(app);
      const isPanning = String(Boolean(event) && zoom === lastZoom.current);
      if (frame.current && frame.current.dataset.panning !== isPanning) frame.current.dataset.panning = isPanning;
      lastZoom.current = zoom;
    },
    [frame],
  );

  return (
    <>
      {showsOverview && <Overview board={board} />}
      <ReactFlow
        nodes={nodes}
        nodeTypes={NODE_TYPES}
        minZoom={ZOOM.least}
        maxZoom={ZOOM.most}
        elementsSelectable={false}
        nodesFocusable={false}
        disableKeyboardA11y
        connectOnClick={false}
        connectionRadius={0}
        nodeDragThreshold={3}
        zoomOnDoubleClick={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        aria-label="Nodes and links"
        onInit={setFlow}
        onMove={onMove}
        {...handlersOf(app)}
      >
        {!board.isLarge && <Background gap={20} />}
        {flow && <EdgeLayer board={board} shown={shown} />}
      </ReactFlow>
      <SelectionBox frame={frame} />
      <Minimap board={board} />
    </>
  );
}
