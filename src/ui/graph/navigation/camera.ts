import type { Viewport } from "@xyflow/react";
import { useGuidance } from "../../../app/advice/guidance";
import { type App, perApp } from "../../../app/app";
import { appStore } from "../../../app/app-store";
import { useShownPanels } from "../../../app/lessons/shown-panels";
import { currentBench, useWorkbench } from "../../../app/session/workbench";
import { keysOf } from "../../../model";
import { allHold, goalOf } from "../../../world";
import { linkedIds, nodeId } from "../diagram/diagram";
import { useArrangement } from "../layout/arrangement";
import type { Board } from "../layout/board";
import { type Box, boundsOf, centreOf, encloses, grown, type Point, type Size } from "../layout/geometry";

export const ZOOM = { least: 0.002, most: 2, fitted: 1.1, readable: 0.72, comfortable: 0.8, painted: 0.5 } as const;
/** Small print is better than a graph with one edge cut off. */
const LEAST_ZOOM_OF_WHOLE = 0.53;
const PADDING = 18;

type Camera = Viewport & Size;

/** React Flow's viewport and the size of its panel, where code outside React can read them. */
export const useCamera = appStore<Camera>(() => ({ x: 0, y: 0, zoom: 1, width: 0, height: 0 }));

const stateOf = perApp(() => ({
  rig: undefined as { frame: HTMLElement; setViewport(viewport: Viewport): unknown } | undefined,
  /** Until the user moves the view or changes the graph, it stays framed as the panel is resized. */
  framing: undefined as (() => void) | undefined,
  isSteered: false,
}));

export const visibleArea = (app: App, { x, y, zoom, width, height }: Camera = useCamera.of(app).getState()): Box => ({
  x: -x / zoom,
  y: -y / zoom,
  width: width / zoom,
  height: height / zoom,
});

export const isPainted = (app: App, board: Board, { zoom }: Camera = useCamera.of(app).getState()): boolean =>
  board.isLarge && zoom < ZOOM.painted;

export function clientToBoard(app: App, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left = 0, top = 0 } = stateOf(app).rig?.frame.getBoundingClientRect() ?? {};
  const { x, y, zoom } = useCamera.of(app).getState();
  return { x: (clientX - left - x) / zoom, y: (clientY - top - y) / zoom };
}

/** The nearest point to `point` that is in the panel, in the panel's pixels. */
export function boardToPanel(app: App, point: Point): Point {
  const { x, y, zoom, width, height } = useCamera.of(app).getState();
  return { x: clamp(point.x * zoom + x, 0, width), y: clamp(point.y * zoom + y, 0, height) };
}

/** False between one panel and the next, when the camera still has the view of the last graph. */
export const isCameraMounted = (app: App): boolean => stateOf(app).rig !== undefined;

export const focusCanvas = (app: App): void => stateOf(app).rig?.frame.focus({ preventScroll: true });

export function noteSteering(app: App): void {
  const state = stateOf(app);
  state.framing = undefined;
  state.isSteered = true;
}

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function moveTo(app: App, viewport: Viewport): void {
  useCamera.of(app).setState(viewport);
  stateOf(app).rig?.setViewport(viewport);
}

function centreOn(app: App, { x, y }: Point, zoom: number): void {
  const { width, height } = useCamera.of(app).getState();
  moveTo(app, { x: Math.round(width / 2 - x * zoom), y: Math.round(height / 2 - y * zoom), zoom });
}

export function lookAt(app: App, point: Point, zoom = useCamera.of(app).getState().zoom): void {
  noteSteering(app);
  centreOn(app, point, clamp(zoom, ZOOM.least, ZOOM.most));
}

export const zoomBy = (app: App, factor: number): void =>
  lookAt(app, centreOf(visibleArea(app)), useCamera.of(app).getState().zoom * factor);

function zoomToFit(app: App, box: Box): number {
  const { width, height } = useCamera.of(app).getState();
  const zoom = Math.min((width - 2 * PADDING) / (box.width || 1), (height - 2 * PADDING) / (box.height || 1));
  // A lesson on a large screen is probably being read from across a room.
  const isLesson = useShownPanels.of(app).getState().panels !== undefined;
  return clamp(zoom, ZOOM.least, isLesson ? clamp(innerWidth / 1150, ZOOM.fitted, ZOOM.most) : ZOOM.fitted);
}

export function fitAll(app: App): void {
  const { board } = useArrangement.of(app).getState();
  if (board) centreOn(app, centreOf(board.bounds), board.placed.size > 0 ? zoomToFit(app, board.bounds) : 1);
  stateOf(app).framing = () => fitAll(app);
}

/** The skill that is next, or the goal's fact once that holds. */
function placeOfInterest(app: App, board: Board): Box | undefined {
  const { project, world } = currentBench(app);
  const goal = goalOf(project, world);
  const [reached = ""] = allHold(project, world, goal) ? keysOf(goal) : [];
  const next = useGuidance.of(app).getState().next ?? "";
  return board.placed.get(nodeId("skill", next)) ?? board.placed.get(nodeId("fact", reached));
}

/** Shows as much of `main` as can be read, around the place of interest or else its first node. */
function frameStartOf(app: App, board: Board, main: Box, nodes: readonly Box[]): void {
  const zoom = clamp(zoomToFit(app, main), ZOOM.readable, ZOOM.comfortable);
  const { x, y } = centreOf(placeOfInterest(app, board) ?? nodes.reduce((a, b) => (b.x < a.x ? b : a)));
  const { width, height } = useCamera.of(app).getState();
  const along = (wanted: number, start: number, length: number, room: number): number => {
    const half = (room / 2 - PADDING) / zoom;
    return clamp(wanted, start + half, start + length - half);
  };
  centreOn(app, { x: along(x, main.x, main.width, width), y: along(y, main.y, main.height, height) }, zoom);
}

/** All of the graph if that can be read or is painted. Unconnected nodes are the first to be left out of view. */
function frameReadably(app: App): void {
  const { board } = useArrangement.of(app).getState();
  if (!board || board.isLarge || board.placed.size === 0) fitAll(app);
  else {
    const linked = [...linkedIds(board.diagram)].flatMap((id) => board.placed.get(id) ?? []);
    const nodes = linked.length > 0 ? linked : [...board.placed.values()];
    const main = boundsOf(nodes);
    const wanted = clamp(zoomToFit(app, main) * 0.85, LEAST_ZOOM_OF_WHOLE, ZOOM.comfortable);
    if (zoomToFit(app, board.bounds) >= wanted) fitAll(app);
    else frameStartOf(app, board, main, nodes);
  }
  stateOf(app).framing = () => frameReadably(app);
}

/** Brings a box into view by the shortest move, zooming in if it could not be read. */
export function reveal(app: App, box: Box): void {
  const { board } = useArrangement.of(app).getState();
  const { zoom } = useCamera.of(app).getState();
  const view = visibleArea(app);
  if (board && isPainted(app, board)) lookAt(app, centreOf(box), ZOOM.comfortable);
  else if (!encloses(view, box)) {
    const { x, y, width, height } = grown(box, (2 * PADDING) / zoom);
    const shift = {
      x: clamp(view.x, x + width - view.width, x) - view.x,
      y: clamp(view.y, y + height - view.height, y) - view.y,
    };
    const isFar = Math.abs(shift.x) > view.width || Math.abs(shift.y) > view.height;
    lookAt(app, centreOf(isFar ? box : { ...view, x: view.x + shift.x, y: view.y + shift.y }));
  }
}

const hasSameNodes = ({ placed }: Board, before: Board | undefined): boolean =>
  placed.size === before?.placed.size &&
  [...placed].every(([id, box]) => {
    const was = before.placed.get(id);
    return was !== undefined && encloses(was, box) && encloses(box, was);
  });

function followBoard(app: App, board: Board, before: Board | undefined): void {
  const state = stateOf(app);
  const { cause } = useArrangement.of(app).getState();
  const mayHaveLeft = cause === "laid-out" || board.diagram === before?.diagram;
  if (cause === "opened") state.isSteered = false;
  if (cause !== "changed" && !state.isSteered) frameReadably(app);
  else if (mayHaveLeft && board.placed.size > 0 && board.boxes.within(visibleArea(app)).length === 0)
    frameReadably(app);
  else if (!hasSameNodes(board, before)) state.framing = undefined;
}

/** Connects the camera to React Flow and its panel. Returns what disconnects it. */
export function mountCamera(app: App, frame: HTMLElement, setViewport: (viewport: Viewport) => unknown): () => void {
  const state = stateOf(app);
  state.rig = { frame, setViewport };
  let lastTop = frame.getBoundingClientRect().top;
  const measure = (): void => {
    const { top, width, height } = frame.getBoundingClientRect();
    useCamera.of(app).setState({ width, height });
    const { x, y, zoom } = useCamera.of(app).getState();
    if (state.framing) state.framing();
    // A banner that comes or goes above the canvas must not carry the graph with it.
    else if (top !== lastTop) moveTo(app, { x, y: y + lastTop - top, zoom });
    lastTop = top;
  };
  state.framing = () => frameReadably(app);
  measure();
  const observer = new ResizeObserver(measure);
  observer.observe(frame);
  const stop = useArrangement
    .of(app)
    .subscribe(({ board }, before) => board && board !== before.board && followBoard(app, board, before.board));
  // A run's banner stays, and must not hide a part of the graph.
  const stopRuns = useWorkbench.of(app).subscribe(({ bench }, before) => {
    if (bench?.run && bench.session.id !== before.bench?.session.id && !state.isSteered) frameReadably(app);
  });
  return () => {
    observer.disconnect();
    stop();
    stopRuns();
    state.rig = undefined;
  };
}
