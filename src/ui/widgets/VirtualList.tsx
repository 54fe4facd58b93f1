import { type ReactNode, useEffect, useState } from "react";
import { onDemand } from "./on-demand";

/** About a screenful. Up to here every row is rendered, and the virtualizer is not fetched. */
const MOST_PLAIN_ROWS = 32;
const RowsInView = onDemand(async () => (await import("./RowsInView")).RowsInView);

interface VirtualListProps {
  label: string;
  count: number;
  rowHeight?: number;
  /** Scrolled into view whenever it changes. */
  revealed?: number;
  onRangeChange?(first: number, last: number): void;
  children(index: number): ReactNode;
}

/** Of a long list, renders only the rows in view. */
export function VirtualList({
  label,
  count,
  rowHeight = 28,
  revealed,
  onRangeChange,
  children,
}: VirtualListProps): ReactNode {
  const [scroller, setScroller] = useState<HTMLDivElement | null>(null);
  const [inView, setInView] = useState<[number, number]>([0, MOST_PLAIN_ROWS - 1]);
  const isLong = count > MOST_PLAIN_ROWS;
  const [first, last] = isLong ? [inView[0], Math.min(inView[1], count - 1)] : [0, count - 1];
  useEffect(() => {
    if (!scroller || revealed === undefined || revealed < 0) return;
    const top = revealed * rowHeight;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + rowHeight - scroller.clientHeight));
  }, [revealed, rowHeight, scroller]);
  useEffect(() => {
    if (first <= last) onRangeChange?.(first, last);
  }, [first, last, onRangeChange]);
  return (
    <div ref={setScroller} className="scroll">
      {isLong && scroller && (
        <RowsInView scroller={scroller} count={count} rowHeight={rowHeight} onChange={setInView} />
      )}
      <ul className="virtual-rows" aria-label={label} style={{ height: count * rowHeight }}>
        {Array.from({ length: last - first + 1 }, (_, offset) => first + offset).map((index) => (
          <li key={index} style={{ height: rowHeight, top: index * rowHeight }}>
            {children(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
