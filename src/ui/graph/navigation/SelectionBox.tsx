import { type ReactNode, type RefObject, useEffect, useState } from "react";
import { useApp } from "../../../app/use-app";
import { useArrangement } from "../layout/arrangement";
import { type Box, boxBetween } from "../layout/geometry";
import { boardToPanel, clientToBoard, focusCanvas } from "./camera";
import { pick, usePicked } from "./selection";

/** Shift and a drag on the canvas adds the nodes in a box to the selection, painted ones too. */
export function SelectionBox({ frame }: { frame: RefObject<HTMLElement | null> }): ReactNode {
  const app = useApp();
  const [box, setBox] = useState<Box>();
  useEffect(() => {
    let gesture: AbortController | undefined;
    const start = (press: MouseEvent): void => {
      if (
        !press.shiftKey ||
        press.button !== 0 ||
        !(press.target as Element).matches(".react-flow__pane, .link-target")
      )
        return;
      // Keeps the drag from panning the view, or from selecting text.
      press.stopPropagation();
      press.preventDefault();
      focusCanvas(app);
      const from = clientToBoard(app, press);
      const draw = (move: MouseEvent): void =>
        setBox(boxBetween(boardToPanel(app, from), boardToPanel(app, clientToBoard(app, move))));
      const finish = (release: MouseEvent): void => {
        gesture?.abort();
        setBox(undefined);
        const inside =
          useArrangement
            .of(app)
            .getState()
            .board?.boxes.within(boxBetween(from, clientToBoard(app, release))) ?? [];
        pick(app, [...usePicked.of(app).getState().ids, ...inside.map(({ node }) => node.id)]);
      };
      gesture = new AbortController();
      addEventListener("mousemove", draw, { signal: gesture.signal });
      addEventListener("mouseup", finish, { signal: gesture.signal });
    };
    const element = frame.current;
    element?.addEventListener("mousedown", start, true);
    return () => {
      element?.removeEventListener("mousedown", start, true);
      gesture?.abort();
    };
  }, [frame]);
  return (
    box && <div className="selection-box" style={{ left: box.x, top: box.y, width: box.width, height: box.height }} />
  );
}
