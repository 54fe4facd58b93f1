import type { ReactNode } from "react";
import { Term } from "../widgets/Tip";
import type { TermId } from "../widgets/terms";

const LOOKS: [term: TermId | undefined, word: string, look: string][] = [
  ["tool-call", "Tool call", "green; a red cross if it failed, dashed with no result"],
  [undefined, "Idle gap", "a tear, or a notch in the axis, where time is folded"],
  ["confidence", "Confidence", "the height of a fact's fill"],
  ["uncertain", "Uncertain", "dashed, with a question mark"],
  ["stale", "Stale", "hatched"],
  ["unknown", "Unknown", "a dotted line"],
  ["hidden-world", "Really", "the lane under a fact, in a simulated run"],
  ["wrong-belief", "Wrong belief", "a red frame around both"],
  ["refusal", "Refusal", "a cross in the lane Refused"],
  ["violation", "Violation", "a triangle there, or a mark among the findings"],
  ["plan", "Plan", "a bar, with a triangle where it was invalidated"],
  ["wait", "Wait", "a bar in the lane Waits, while the plan lets time pass"],
  ["trigger", "Trigger", "a mark each time that it fired"],
  ["compaction", "Compaction", "a mark where the history was replaced"],
  ["playhead", "Playhead", "the upright line"],
];

/** The words of the canvas, where the keyboard can reach them. */
export function Legend(): ReactNode {
  return (
    <dl className="properties">
      {LOOKS.flatMap(([term, word, look]) => [
        <dt key={word}>{term ? <Term of={term}>{word}</Term> : word}</dt>,
        <dd key={look}>{look}</dd>,
      ])}
    </dl>
  );
}
