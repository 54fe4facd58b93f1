import { useEffect, useMemo, useState } from "react";
import { useApp } from "../../../app/use-app";
import type { Board } from "../layout/board";
import { type Box, encloses, grown, type PlacedNode } from "../layout/geometry";
import { isCameraMounted, isPainted, useCamera, visibleArea } from "../navigation/camera";
import { useDrag } from "./flow";

/** In pixels of the screen, beyond each side of the panel. */
const MARGIN = 160;

/** The nodes to put in the page: all of a small graph, those near the view in a large one, none under the overview. */
export function useShownNodes(board: Board): readonly PlacedNode[] {
  const app = useApp();
  const [area, setArea] = useState<Box>();
  useEffect(() => {
    if (!board.isLarge) return;
    const follow = (): void => {
      const view = visibleArea(app);
      const wanted = grown(view, MARGIN / useCamera.of(app).getState().zoom);
      const isEmpty = !isCameraMounted(app) || isPainted(app, board);
      const suits = (held: Box): boolean => encloses(held, view) && held.width < 1.5 * wanted.width;
      setArea((held) => (isEmpty ? undefined : held && suits(held) ? held : wanted));
    };
    follow();
    return useCamera.of(app).subscribe(follow);
  }, [board]);
  return useMemo(() => {
    if (!board.isLarge) return [...board.placed.values()];
    // A node that is being dragged must stay, however far the view has scrolled with it.
    const inHand = [...(useDrag.of(app).getState().drag?.ids ?? [])].flatMap((id) => board.placed.get(id) ?? []);
    return area ? [...new Set([...board.boxes.within(area), ...inHand])] : [];
  }, [board, area]);
}
