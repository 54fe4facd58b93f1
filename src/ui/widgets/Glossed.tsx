import type { ReactNode } from "react";
import { type TermId, termOf } from "./terms";

/** Words that a name in the same sentence is unlikely to be, and never a part of a name such as `door.stale`. */
const IN_A_SENTENCE =
  /(?<![^\s(])(stale|unknown|uncertain|contract|preconditions?|owners?|inferences?|confidence|(?<=[Tt]he )(?:gate|registers?))(?=[,.;:)]*(?:\s|$))/;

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
 * One of the workbench's own sentences, with the first use of each term marked. `isAlone` makes them tab stops, for a
 * sentence that has no link or button beside it to explain them.
 */
export function Glossed({ children, isAlone }: { children: string; isAlone?: boolean }): ReactNode {
  const parts = children.split(IN_A_SENTENCE);
  return parts.map((part, index) =>
    index % 2 === 1 && parts.indexOf(part) === index ? (
      <Word key={part} of={termOf(part)} isStop={isAlone}>
        {part}
      </Word>
    ) : (
      part
    ),
  );
}
