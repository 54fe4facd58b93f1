import type { App } from "../../app/app";
import { seek } from "../../app/session/actions";
import { chooseFinding } from "../../app/session/findings";
import { showEvent, useTimeline } from "../../app/session/timeline";
import { reportFailure } from "../../app/shell/notices";
import { select } from "../../app/shell/screen";
import type { FindingPiece } from "./finding-pieces";
import type { Hovered } from "./Hover";
import type { Spot, Surface } from "./surface";
import { pan, scrubTo, zoom } from "./viewport";

const DRAG_PX = 4;
const ZOOM_PER_PX = 0.006;
const MOST_ZOOM_PX = 70;
const LINE_PX = 20;

function choose(app: App, { lane, piece, place }: Spot): Promise<void> {
  if (lane?.subject?.kind === "fact") {
    useTimeline.of(app).setState({ fact: lane.subject.id });
    // The playhead goes where the click was, since a belief ages along its stretch.
    select(app, piece?.seq && piece.value !== undefined ? { kind: "event", id: String(piece.seq) } : lane.subject);
    return scrubTo(app, place);
  }
  if (!piece) return scrubTo(app, place);
  if (!("finding" in piece)) return showEvent(app, piece.seq);
  const { finding, link } = piece as FindingPiece;
  select(app, { kind: "event", id: String(piece.seq) });
  return link ? seek(app, { position: link.position }) : chooseFinding(app, finding);
}

/** A click chooses, a drag scrubs, and with Shift or the middle button a drag pans. */
export function listenToGestures(
  app: App,
  canvas: HTMLCanvasElement,
  surface: Surface,
  onHover: (hovered: Hovered | undefined) => void,
  signal: AbortSignal,
): void {
  let press: { x: number; isPan: boolean; isDrag: boolean } | undefined;
  const spotOf = ({ offsetX, offsetY }: MouseEvent): Spot => surface.spotAt(offsetX, offsetY);
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    press = { x: event.offsetX, isPan: event.shiftKey || event.button === 1, isDrag: false };
    onHover(undefined);
  });
  on("pointermove", (event) => {
    if (!press) return onHover({ ...spotOf(event), x: event.clientX, y: event.clientY });
    press.isDrag ||= Math.abs(event.offsetX - press.x) >= DRAG_PX;
    if (!press.isDrag) return;
    if (press.isPan) pan(app, (press.x - event.offsetX) / canvas.clientWidth);
    else
      reportFailure(
        app,
        scrubTo(app, surface.spotAt(Math.max(0, Math.min(event.offsetX, canvas.clientWidth)), 0).place),
      );
    press.x = event.offsetX;
  });
  on("pointerup", (event) => {
    if (press && !press.isDrag && !press.isPan) reportFailure(app, choose(app, spotOf(event)));
  });
  on("lostpointercapture", () => {
    press = undefined;
  });
  on("pointerleave", () => onHover(undefined));
  on("wheel", (event) => {
    event.preventDefault();
    onHover(undefined);
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.ctrlKey || event.metaKey) {
      zoom(app, Math.exp(-Math.max(-MOST_ZOOM_PX, Math.min(down, MOST_ZOOM_PX)) * ZOOM_PER_PX), spotOf(event).place);
    } else if (event.shiftKey || Math.abs(across) > Math.abs(down)) pan(app, (across || down) / canvas.clientWidth);
    else canvas.parentElement?.querySelector(".scroll")?.scrollBy(0, down);
  });
}
