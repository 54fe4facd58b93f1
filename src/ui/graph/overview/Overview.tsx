import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useApp } from "../../../app/use-app";
import { figure } from "../../../model";
import type { Board } from "../layout/board";
import { type Box, boxBetween, encloses, grown, overlaps } from "../layout/geometry";
import { useCamera, visibleArea } from "../navigation/camera";
import { Painting, watchLooks } from "./paint";

/** In pixels beyond each side of the panel, so that most pans only shift the picture. */
const MARGIN = 400;
const SETTLED_AFTER_MS = 120;

const sharedPart = (a: Box, b: Box): Box =>
  boxBetween(
    { x: Math.max(a.x, b.x), y: Math.max(a.y, b.y) },
    { x: Math.min(a.x + a.width, b.x + b.width), y: Math.min(a.y + a.height, b.y + b.height) },
  );

/** A large graph from afar: one picture, moved and scaled with the view, and painted again when it no longer serves. */
export function Overview({ board }: { board: Board }): ReactNode {
  const app = useApp();
  const ref = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    let painting: Painting | undefined;
    let timer: number | undefined;
    const position = (): void => {
      if (!painting) return;
      const { x, y, zoom } = useCamera.of(app).getState();
      const [left, top] = [Math.round(x + painting.area.x * zoom), Math.round(y + painting.area.y * zoom)];
      canvas.style.transform = `translate(${left}px, ${top}px) scale(${zoom / painting.scale})`;
    };
    const whole = (): Box => grown(board.bounds, 4 / useCamera.of(app).getState().zoom);
    const repaint = (): void => {
      const { zoom } = useCamera.of(app).getState();
      const near = grown(visibleArea(app), MARGIN / zoom);
      if (overlaps(near, whole())) painting = new Painting(app, canvas, board, sharedPart(near, whole()), zoom, true);
      position();
    };
    const follow = (): void => {
      clearTimeout(timer);
      const ratio = useCamera.of(app).getState().zoom / (painting?.scale ?? 1);
      const isBare =
        overlaps(visibleArea(app), board.bounds) &&
        !(painting && encloses(grown(painting.area, 1), sharedPart(visibleArea(app), board.bounds)));
      if (ratio > 3 || (isBare && (ratio === 1 || ratio < 0.4))) repaint();
      else if (ratio !== 1) timer = window.setTimeout(repaint, SETTLED_AFTER_MS);
      position();
    };
    repaint();
    const stops = [
      useCamera.of(app).subscribe(follow),
      watchLooks(app, () => painting?.refresh(), repaint),
      (): void => clearTimeout(timer),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [board]);
  return (
    <canvas
      ref={ref}
      className="graph-overview"
      role="img"
      aria-label={`Overview of ${figure(board.placed.size)} nodes`}
    />
  );
}
