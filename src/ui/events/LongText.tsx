import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { plural } from "../../model";
import { Button } from "../widgets/Button";
import { hitsIn } from "../widgets/hits";
import { marked } from "../widgets/Marked";
import { excerptRange, withoutColours } from "./excerpt";

interface LongTextProps {
  text: string;
  /** A tool's verdict is at the end of its output, so that part can be kept. */
  keeps?: "start" | "end";
  /** Marked wherever it occurs, and the first time brought into view. */
  sought?: string;
  /** False within a pane that decides for itself what is in view. */
  revealsHit?: boolean;
}

/** Part of a text, with a button for the rest. */
export function LongText({ text: given, keeps = "start", sought = "", revealsHit = true }: LongTextProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const box = useRef<HTMLPreElement>(null);
  const text = useMemo(() => withoutColours(given).trimEnd(), [given]);
  const hits = useMemo(() => hitsIn(text, sought), [text, sought]);
  useEffect(() => {
    if (revealsHit) box.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [hits, isWhole, revealsHit]);
  if (text === "") return <p className="muted">Empty.</p>;
  const part = excerptRange(text, keeps, hits[0]);
  const [from, to] = isWhole ? [0, text.length] : part;
  return (
    <>
      <pre ref={box} className="plain-text event-text">
        {from > 0 && "…"}
        {marked(text, [from, to], hits)}
        {to < text.length && "…"}
      </pre>
      {part[1] - part[0] < text.length && (
        <div className="row">
          <Button aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? "Show less" : `Show all ${plural(text.length, "character")}`}
          </Button>
        </div>
      )}
    </>
  );
}
