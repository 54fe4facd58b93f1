import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { TermId } from "./glossary";
import type { Tone } from "./tone";

export function Badge({
  tone,
  icon: Icon,
  term,
  children,
}: {
  tone: Tone;
  icon?: LucideIcon;
  term?: TermId;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone} data-term={term}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}
