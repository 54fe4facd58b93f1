import { useVirtualizer } from "@tanstack/react-virtual";
import { useLayoutEffect } from "react";

interface RowsInViewProps {
  scroller: HTMLElement;
  count: number;
  rowHeight: number;
  onChange(range: [first: number, last: number]): void;
}

/** Shows nothing: it says which rows of a long list are worth rendering. */
export function RowsInView({ scroller, count, rowHeight, onChange }: RowsInViewProps): null {
  const items = useVirtualizer({
    count,
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    initialOffset: () => scroller.scrollTop,
    overscan: 8,
  }).getVirtualItems();
  const [first, last] = [items[0]?.index, items.at(-1)?.index];
  useLayoutEffect(() => {
    if (first !== undefined && last !== undefined) onChange([first, last]);
  }, [first, last, onChange]);
  return null;
}
