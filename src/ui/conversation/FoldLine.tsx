import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface FoldLineProps {
  isUnfolded: boolean;
  onFold(isUnfolded: boolean): void;
  children: ReactNode;
}

/** The one line that a row is folded to. */
export function FoldLine({ isUnfolded, onFold, children }: FoldLineProps): ReactNode {
  return (
    <button type="button" className="entry-line" aria-expanded={isUnfolded} onClick={() => onFold(!isUnfolded)}>
      {isUnfolded ? <ChevronDown className="muted" /> : <ChevronRight className="muted" />}
      {children}
    </button>
  );
}
