import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Button } from "../widgets/Button";
import { plural } from "../widgets/wording";
import { excerptRange, hitsIn, type TextRange } from "./excerpt";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with ESC
const COLOUR_CODE = /\u001b\[[\d;]*[A-Za-z]/g;

function marked(text: string, [from, to]: TextRange, hits: readonly TextRange[]): ReactNode[] {
  const parts: ReactNode[] = [];
  let done = from;
  for (const [start, end] of hits.filter((hit) => hit[0] >= from && hit[1] <= to)) {
    parts.push(text.slice(done, start), <mark key={start}>{text.slice(start, end)}</mark>);
    done = end;
  }
  return [...parts, text.slice(done, to)];
}

interface LongTextProps {
  text: string;
  /** A tool's verdict is at the end of its output, so that part can be kept. */
  keeps?: "start" | "end";
  /** Marked wherever it occurs, and the first time brought into view. */
  sought?: string;
}

/** Part of a text, with a button for the rest. */
export function LongText({ text: given, keeps = "start", sought = "" }: LongTextProps): ReactNode {
  const [isWhole, setWhole] = useState(false);
  const box = useRef<HTMLPreElement>(null);
  const text = useMemo(() => given.replace(COLOUR_CODE, "").trimEnd(), [given]);
  const hits = useMemo(() => hitsIn(text, sought), [text, sought]);
  useEffect(() => {
    box.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [hits, isWhole]);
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
