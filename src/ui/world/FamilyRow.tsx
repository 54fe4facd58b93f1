import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { FactFamily } from "../../app/session/fact-list";
import { select, useIsSelected } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { describeMemberCount } from "./fact-wording";

interface FamilyRowProps {
  family: FactFamily;
  isOpen: boolean;
  onToggle(): void;
}

export function FamilyRow({ family: { pattern, members }, isOpen, onToggle }: FamilyRowProps): ReactNode {
  const app = useApp();
  const isSelected = useIsSelected("fact", pattern);
  return (
    <div className="list-row fact-row" data-family-row={pattern} aria-current={isSelected}>
      <button
        type="button"
        className="family-toggle"
        aria-label={`Members of ${pattern}`}
        aria-expanded={isOpen && members.length > 0}
        disabled={members.length === 0}
        onClick={onToggle}
      >
        {isOpen && members.length > 0 ? <ChevronDown /> : <ChevronRight />}
      </button>
      <button
        type="button"
        className="fact-key truncate"
        title={pattern}
        onClick={() => select(app, { kind: "fact", id: pattern })}
      >
        {pattern}
      </button>
      <span className="fact-end">{describeMemberCount(members.length)}</span>
    </div>
  );
}
