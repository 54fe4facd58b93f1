import { type PointerEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from "react";
import { useApp } from "../../../app/use-app";
import type { Board } from "../layout/board";
import { encloses, grown, type Size } from "../layout/geometry";
import { lookAt, useCamera, visibleArea } from "../navigation/camera";
import { Painting, watchLooks } from "./paint";

const MOST: Size = { width: 132, height: 84 };
const LEAST: Size = { width: 48, height: 32 };
const USEFUL_FROM_NODES = 10;
/** A glance at the minimap needs no more, and each refresh looks at every node. */
const REFRESH_AFTER_MS = 500;

function Picture({ board }: { board: Board }): ReactNode {
  const app = useApp();
  const [canvas, view] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  const { area, scale } = useMemo(() => {
    const { x, y, width, height } = grown(board.bounds, Math.max(board.bounds.width, board.bounds.height) / 30);
    const scale = Math.min(MOST.width / width, MOST.height / height);
    const size = { width: Math.max(width, LEAST.width / scale), height: Math.max(height, LEAST.height / scale) };
    return { scale, area: { x: x - (size.width - width) / 2, y: y - (size.height - height) / 2, ...size } };
  }, [board]);

  useLayoutEffect(() => {
    const [picture, frame] = [canvas.current, view.current];
    if (!picture || !frame) return;
    let painting: Painting;
    let timer: number | undefined;
    const repaint = (): void => {
      painting = new Painting(app, picture, board, area, scale, false);
    };
    const refreshSoon = (): void => {
      timer ??= window.setTimeout(() => {
        timer = undefined;
        painting.refresh();
      }, REFRESH_AFTER_MS);
    };
    const follow = (): void => {
      const { x, y, width, height } = visibleArea(app);
      frame.style.transform = `translate(${(x - area.x) * scale}px, ${(y - area.y) * scale}px)`;
      Object.assign(frame.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    };
    repaint();
    follow();
    const stops = [
      useCamera.of(app).subscribe(follow),
      watchLooks(app, refreshSoon, repaint),
      (): void => clearTimeout(timer),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [board, area, scale, canvas, view]);

  const steer = ({ currentTarget, pointerId, buttons, clientX, clientY }: PointerEvent): void => {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    lookAt(app, { x: area.x + (clientX - left) / scale, y: area.y + (clientY - top) / scale });
  };
  return (
    <div className="graph-minimap" role="img" aria-label="Minimap" onPointerDown={steer} onPointerMove={steer}>
      <canvas ref={canvas} />
      <div ref={view} className="minimap-view" />
    </div>
  );
}

/** Shown only while a good part of the graph is out of view. */
export function Minimap({ board }: { board: Board }): ReactNode {
  const app = useApp();
  const isUseful = useCamera(
    (camera) =>
      board.placed.size >= USEFUL_FROM_NODES &&
      camera.height > 2.5 * MOST.height &&
      !encloses(grown(visibleArea(app, camera), 60 / camera.zoom), board.bounds),
  );
  return isUseful && <Picture board={board} />;
}
