import type { ReactNode } from "react";
import { hitsIn, type TextRange } from "./hits";
import "./marked.css";

/** A part of a text, with the hits that lie in it marked. */
export function marked(text: string, [from, to]: TextRange, hits: readonly TextRange[]): ReactNode[] {
  const parts: ReactNode[] = [];
  let done = from;
  for (const [start, end] of hits.filter((hit) => hit[0] >= from && hit[1] <= to)) {
    parts.push(
      text.slice(done, start),
      <mark key={start} className="hit">
        {text.slice(start, end)}
      </mark>,
    );
    done = end;
  }
  return [...parts, text.slice(done, to)];
}

export const Marked = ({ text, sought }: { text: string; sought: string }): ReactNode =>
  sought === "" ? text : marked(text, [0, text.length], hitsIn(text, sought));
