import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight?: number;
  /** Scrolled into view whenever it changes. */
  revealed?: number;
  onRangeChange?(first: number, last: number): void;
  children(index: number): ReactNode;
}

/** Renders only the rows in view. */
export function VirtualList({
  label,
  count,
  rowHeight = 28,
  revealed,
  onRangeChange,
  children,
}: VirtualListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const [first, last] = [items[0]?.index, items.at(-1)?.index];
  useEffect(() => {
    if (revealed !== undefined && revealed >= 0) virtualizer.scrollToIndex(revealed);
  }, [revealed, virtualizer]);
  useEffect(() => {
    if (first !== undefined && last !== undefined) onRangeChange?.(first, last);
  }, [first, last, onRangeChange]);
  return (
    <div ref={scroller} className="scroll">
      <ul className="virtual-rows" aria-label={label} style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => (
          <li key={index} style={{ height: rowHeight, transform: `translateY(${start}px)` }}>
            {children(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
