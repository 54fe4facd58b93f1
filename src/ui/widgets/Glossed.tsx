import type { ReactNode } from "react";
import { type Mark, unmarked } from "../../world";
import { type TermId, termOf } from "./terms";

/** Stands on each side of a marked term. */
const FENCE = "\0";

/** A term in running text, which wraps as the text does. */
export function Word({ of, isStop, children }: { of?: TermId; isStop?: boolean; children: ReactNode }): ReactNode {
  if (!of) return children;
  return (
    <span className="term" data-term={of} tabIndex={isStop ? 0 : undefined}>
      {children}
    </span>
  );
}

/**
 * One of the workbench's own sentences, with an explanation on the first use of each term that its wording marks.
 * `isAlone` makes them tab stops, for a sentence that has no link or button beside it to explain them.
 */
export function Glossed({
  children: say,
  isAlone,
}: {
  children: (mark: Mark) => string;
  isAlone?: boolean;
}): ReactNode {
  const plain = say(unmarked);
  // A user's text that holds the fence could pass for a term.
  if (plain.includes(FENCE)) return plain;
  const parts = say((term) => FENCE + term + FENCE).split(FENCE);
  const isFirstUse = (term: string, index: number): boolean =>
    parts.findIndex((part, at) => at % 2 === 1 && part === term) === index;
  return parts.map((part, index) =>
    isFirstUse(part, index) ? (
      <Word key={part} of={termOf(part)} isStop={isAlone}>
        {part}
      </Word>
    ) : (
      part
    ),
  );
}
