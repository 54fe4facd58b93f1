import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { App } from "../../../app/app";
import { useApp } from "../../../app/use-app";
import type { Point } from "../layout/geometry";
import { boardToPanel, focusCanvas } from "../navigation/camera";
import { usePopup } from "./popups";

export function anchorStyle(app: App, at: Point): { left: number; top: number } {
  const { x, y } = boardToPanel(app, at);
  return { left: x, top: y };
}

/** The keyboard goes back to the canvas, unless something else has opened or taken it. */
export function returnFocus(app: App, event: Event): void {
  event.preventDefault();
  if (!usePopup.of(app).getState().popup && document.activeElement === document.body) focusCanvas(app);
}

interface CanvasPopoverProps {
  label: string;
  at: Point;
  onClose(): void;
  children: ReactNode;
}

/** A small form at a point of the board. Open for as long as it is mounted. */
export function CanvasPopover({ label, at, onClose, children }: CanvasPopoverProps): ReactNode {
  const app = useApp();
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor className="popup-anchor" style={anchorStyle(app, at)} />
      <Popover.Portal>
        <Popover.Content
          className="popup canvas-popover"
          aria-label={label}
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
