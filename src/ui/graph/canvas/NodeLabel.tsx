import type { ReactNode } from "react";
import { wordsOf } from "../diagram/text-size";

/** A name that wraps at its dots and hyphens. */
export function NodeLabel({ label }: { label: string }): ReactNode {
  let offset = 0;
  const words = wordsOf(label).flatMap((word) => {
    offset += word.length;
    return [word, <wbr key={offset} />];
  });
  return <span className="node-label">{words}</span>;
}
