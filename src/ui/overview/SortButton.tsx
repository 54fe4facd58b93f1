import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Sorting } from "./arrangement";

interface SortButtonProps<Column extends string> {
  column: Column;
  sorting: Sorting<Column>;
  /** Names start from A, and figures from the largest. */
  isText?: boolean;
  /** Says what the column holds. */
  title?: string;
  onSort(sorting: Sorting<Column>): void;
  children: string;
}

/** A column's heading, which sorts by it and then turns the order round. */
export function SortButton<Column extends string>(props: SortButtonProps<Column>): ReactNode {
  const { column, sorting, isText, title, onSort, children } = props;
  const isSorted = sorting.column === column;
  const Arrow = sorting.isDescending ? ArrowDown : ArrowUp;
  return (
    <button
      type="button"
      className="sort-button"
      data-sorted={isSorted}
      data-repeats
      title={title}
      aria-label={`Sort by ${children.toLowerCase()}${isSorted ? `, now ${sorting.isDescending ? "descending" : "ascending"}` : ""}`}
      onClick={() => onSort({ column, isDescending: isSorted ? !sorting.isDescending : !isText })}
    >
      {children}
      {isSorted && <Arrow />}
    </button>
  );
}
