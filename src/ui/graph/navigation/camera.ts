import type { Viewport } from "@xyflow/react";
import { create } from "zustand";
import { useGuidance } from "../../../app/advice/guidance";
import { useShownPanels } from "../../../app/lessons/lessons";
import { useWorkbench } from "../../../app/session/workbench";
import { linkedIds, nodeId } from "../diagram/diagram";
import { useArrangement } from "../layout/arrangement";
import type { Board } from "../layout/board";
import { type Box, boundsOf, centreOf, encloses, grown, type Point, type Size } from "../layout/geometry";

export const ZOOM = { least: 0.002, most: 2, fitted: 1.1, readable: 0.62, comfortable: 0.8, painted: 0.5 } as const;
/** Small print is better than a graph with one edge cut off. */
const LEAST_ZOOM_OF_WHOLE = 0.53;
const PADDING = 18;

type Camera = Viewport & Size;

/** React Flow's viewport and the size of its panel, where code outside React can read them. */
export const useCamera = create<Camera>(() => ({ x: 0, y: 0, zoom: 1, width: 0, height: 0 }));

let rig: { frame: HTMLElement; setViewport(viewport: Viewport): unknown } | undefined;
/** Until the user moves the view or changes the graph, it stays framed as the panel is resized. */
let framing: (() => void) | undefined;
let isSteered = false;

export const visibleArea = ({ x, y, zoom, width, height }: Camera = useCamera.getState()): Box => ({
  x: -x / zoom,
  y: -y / zoom,
  width: width / zoom,
  height: height / zoom,
});

export const isPainted = (board: Board, { zoom }: Camera = useCamera.getState()): boolean =>
  board.isLarge && zoom < ZOOM.painted;

export function clientToBoard({ clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left = 0, top = 0 } = rig?.frame.getBoundingClientRect() ?? {};
  const { x, y, zoom } = useCamera.getState();
  return { x: (clientX - left - x) / zoom, y: (clientY - top - y) / zoom };
}

/** The nearest point to `point` that is in the panel, in the panel's pixels. */
export function boardToPanel(point: Point): Point {
  const { x, y, zoom, width, height } = useCamera.getState();
  return { x: clamp(point.x * zoom + x, 0, width), y: clamp(point.y * zoom + y, 0, height) };
}

export const focusCanvas = (): void => rig?.frame.focus({ preventScroll: true });

export function noteSteering(): void {
  framing = undefined;
  isSteered = true;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function moveTo(viewport: Viewport): void {
  useCamera.setState(viewport);
  rig?.setViewport(viewport);
}

function centreOn({ x, y }: Point, zoom: number): void {
  const { width, height } = useCamera.getState();
  moveTo({ x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom });
}

export function lookAt(point: Point, zoom = useCamera.getState().zoom): void {
  noteSteering();
  centreOn(point, clamp(zoom, ZOOM.least, ZOOM.most));
}

export const zoomBy = (factor: number): void => lookAt(centreOf(visibleArea()), useCamera.getState().zoom * factor);

function zoomToFit(box: Box): number {
  const { width, height } = useCamera.getState();
  const zoom = Math.min((width - 2 * PADDING) / (box.width || 1), (height - 2 * PADDING) / (box.height || 1));
  // A lesson on a large screen is probably being read from across a room.
  const isLesson = useShownPanels.getState().panels !== undefined;
  return clamp(zoom, ZOOM.least, isLesson ? clamp(innerWidth / 1150, ZOOM.fitted, ZOOM.most) : ZOOM.fitted);
}

export function fitAll(): void {
  const { board } = useArrangement.getState();
  if (board) centreOn(centreOf(board.bounds), board.placed.size > 0 ? zoomToFit(board.bounds) : 1);
  framing = fitAll;
}

/** Shows as much of `main` as can be read, around the skill that is next or else its first node. */
function frameStartOf(board: Board, main: Box, nodes: readonly Box[]): void {
  const zoom = clamp(zoomToFit(main), ZOOM.readable, ZOOM.comfortable);
  const next = board.placed.get(nodeId("skill", useGuidance.getState().next ?? ""));
  const { x, y } = centreOf(next ?? nodes.reduce((a, b) => (b.x < a.x ? b : a)));
  const { width, height } = useCamera.getState();
  const along = (wanted: number, start: number, length: number, room: number): number => {
    const half = (room / 2 - PADDING) / zoom;
    return clamp(wanted, start + half, start + length - half);
  };
  centreOn({ x: along(x, main.x, main.width, width), y: along(y, main.y, main.height, height) }, zoom);
}

/** All of the graph if that can be read or is painted. Unconnected nodes are the first to be left out of view. */
function frameReadably(): void {
  const { board } = useArrangement.getState();
  if (!board || board.isLarge || board.placed.size === 0) fitAll();
  else {
    const linked = [...linkedIds(board.diagram)].flatMap((id) => board.placed.get(id) ?? []);
    const nodes = linked.length > 0 ? linked : [...board.placed.values()];
    const main = boundsOf(nodes);
    const wanted = clamp(zoomToFit(main) * 0.85, LEAST_ZOOM_OF_WHOLE, ZOOM.comfortable);
    if (zoomToFit(board.bounds) >= wanted) fitAll();
    else frameStartOf(board, main, nodes);
  }
  framing = frameReadably;
}

/** Brings a box into view by the shortest move, zooming in if it could not be read. */
export function reveal(box: Box): void {
  const { board } = useArrangement.getState();
  const { zoom } = useCamera.getState();
  const view = visibleArea();
  if (board && isPainted(board)) lookAt(centreOf(box), ZOOM.comfortable);
  else if (!encloses(view, box)) {
    const { x, y, width, height } = grown(box, (2 * PADDING) / zoom);
    const shift = {
      x: clamp(view.x, x + width - view.width, x) - view.x,
      y: clamp(view.y, y + height - view.height, y) - view.y,
    };
    const isFar = Math.abs(shift.x) > view.width || Math.abs(shift.y) > view.height;
    lookAt(centreOf(isFar ? box : { ...view, x: view.x + shift.x, y: view.y + shift.y }));
  }
}

function followBoard(board: Board, before: Board | undefined): void {
  const { cause } = useArrangement.getState();
  const mayHaveLeft = cause === "laid-out" || board.diagram === before?.diagram;
  if (cause === "opened") isSteered = false;
  if (cause !== "changed" && !isSteered) frameReadably();
  else if (mayHaveLeft && board.placed.size > 0 && board.boxes.within(visibleArea()).length === 0) frameReadably();
  else framing = undefined;
}

/** Connects the camera to React Flow and its panel. Returns what disconnects it. */
export function mountCamera(frame: HTMLElement, setViewport: (viewport: Viewport) => unknown): () => void {
  rig = { frame, setViewport };
  let lastTop = frame.getBoundingClientRect().top;
  const measure = (): void => {
    const { top, width, height } = frame.getBoundingClientRect();
    useCamera.setState({ width, height });
    const { x, y, zoom } = useCamera.getState();
    if (framing) framing();
    // A banner that comes or goes above the canvas must not carry the graph with it.
    else if (top !== lastTop) moveTo({ x, y: y + lastTop - top, zoom });
    lastTop = top;
  };
  framing = frameReadably;
  measure();
  const observer = new ResizeObserver(measure);
  observer.observe(frame);
  const stop = useArrangement.subscribe(
    ({ board }, before) => board && board !== before.board && followBoard(board, before.board),
  );
  // A run's banner stays, and must not hide a part of the graph.
  const stopRuns = useWorkbench.subscribe(({ bench }, before) => {
    if (bench?.run && bench.session.id !== before.bench?.session.id && !isSteered) frameReadably();
  });
  return () => {
    observer.disconnect();
    stop();
    stopRuns();
    rig = undefined;
  };
}
