import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { type TermId, termOf } from "./terms";
import type { Tone } from "./tone";

export function Badge({
  tone,
  icon: Icon,
  term,
  children,
}: {
  tone: Tone;
  icon?: LucideIcon;
  /** For words that are not themselves a label of the term. */
  term?: TermId;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone} data-term={term ?? termOf(children)}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}
