import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import type { Point } from "../layout/geometry";
import { boardToPanel, focusCanvas } from "../navigation/camera";
import { usePopup } from "./popups";

export function anchorStyle(at: Point): { left: number; top: number } {
  const { x, y } = boardToPanel(at);
  return { left: x, top: y };
}

/** The keyboard goes back to the canvas, unless something else has opened or taken it. */
export function returnFocus(event: Event): void {
  event.preventDefault();
  if (!usePopup.getState().popup && document.activeElement === document.body) focusCanvas();
}

interface CanvasPopoverProps {
  label: string;
  at: Point;
  onClose(): void;
  children: ReactNode;
}

/** A small form at a point of the board. Open for as long as it is mounted. */
export function CanvasPopover({ label, at, onClose, children }: CanvasPopoverProps): ReactNode {
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor className="popup-anchor" style={anchorStyle(at)} />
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
          onCloseAutoFocus={returnFocus}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
