import { Popover } from "radix-ui";
import type { CSSProperties, ReactNode } from "react";
import type { App } from "../../../app/app";
import { useApp } from "../../../app/use-app";
import type { Box, Point } from "../layout/geometry";
import { boardToPanel, focusCanvas } from "../navigation/camera";
import { usePopup } from "./popups";

export function anchorStyle(app: App, at: Point): { left: number; top: number } {
  const { x, y } = boardToPanel(app, at);
  return { left: x, top: y };
}

function anchorRound(app: App, box: Box): CSSProperties {
  const [from, to] = [boardToPanel(app, box), boardToPanel(app, { x: box.x + box.width, y: box.y + box.height })];
  return { left: from.x, top: from.y, width: to.x - from.x, height: to.y - from.y };
}

/** The keyboard goes back to the canvas, unless something else has opened or taken it. */
export function returnFocus(app: App, event: Event): void {
  event.preventDefault();
  if (!usePopup.of(app).getState().popup && document.activeElement === document.body) focusCanvas(app);
}

interface CanvasPopoverProps {
  label: string;
  at: Point;
  /** A part of the board that it opens beside, and not over. */
  clearOf?: Box;
  /** A selector for what takes the keyboard, if not the first control. */
  focus?: string;
  onClose(): void;
  children: ReactNode;
}

/** A small form at a point of the board. Open for as long as it is mounted. */
export function CanvasPopover({ label, at, clearOf, focus, onClose, children }: CanvasPopoverProps): ReactNode {
  const app = useApp();
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor className="popup-anchor" style={clearOf ? anchorRound(app, clearOf) : anchorStyle(app, at)} />
      <Popover.Portal>
        <Popover.Content
          className="popup canvas-popover"
          aria-label={label}
          side={clearOf ? "right" : "bottom"}
          updatePositionStrategy={clearOf ? "always" : "optimized"}
          onOpenAutoFocus={(event) => {
            const first = focus && (event.target as Element).querySelector<HTMLElement>(focus);
            if (!first) return;
            event.preventDefault();
            first.focus();
          }}
          sideOffset={10}
          collisionPadding={8}
          onFocusOutside={(event) => event.preventDefault()}
          // Escape closes it only after a box inside has heard the key, and given up its text.
          onEscapeKeyDown={(event) =>
            event.target instanceof Element && event.target.closest(".entry-box") && event.preventDefault()
          }
          onKeyDown={({ key, nativeEvent }) => key === "Escape" && !nativeEvent.isComposing && onClose()}
          onCloseAutoFocus={(event) => returnFocus(app, event)}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
