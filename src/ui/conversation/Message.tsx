import { type ReactNode, useMemo } from "react";
import type { EventOf } from "../../model";
import { firstLine } from "../events/describe-event";
import { LongText } from "../events/LongText";
import { Button } from "../widgets/Button";
import { Marked } from "../widgets/Marked";
import { FoldLine } from "./FoldLine";
import { renderMarkdown } from "./Markdown";
import type { BodyProps } from "./row-props";
import { useWholeEvent } from "./use-whole-event";

/** What a client puts into the user's turn by itself: a reminder, the environment, the project's instructions. */
const INJECTED = /^\s*(<[a-z][\w -]*>[\s\S]*<\/[\w -]+>\s*$|# AGENTS\.md instructions)/;
const LONGEST_OPEN_ASIDE = 200;

function Text({ text, sought, hit }: { text: string } & Pick<BodyProps, "sought" | "hit">): ReactNode {
  const rendered = useMemo(() => renderMarkdown(text, sought), [text, sought]);
  if (text === "") return <p className="muted">(no text)</p>;
  return <div data-hit={hit}>{rendered ?? <LongText text={text} sought={sought} revealsHit={false} />}</div>;
}

/** A message in full. Instructions, which nobody said, are folded to a line. */
export function Message({ entry, sought, hit, isUnfolded = hit !== undefined, onFold }: BodyProps): ReactNode {
  const { text } = useWholeEvent(entry, isUnfolded) as EventOf<"message">;
  const start = (entry.event as EventOf<"message">).text;
  const isAside = entry.speaker === "system" || (entry.speaker === "user" && INJECTED.test(start));
  if (isAside && (start.length > LONGEST_OPEN_ASIDE || start.includes("\n"))) {
    return (
      <>
        <FoldLine isUnfolded={isUnfolded} onFold={onFold}>
          <span className="truncate muted">
            <Marked text={firstLine(start)} sought={sought} />
          </span>
        </FoldLine>
        {isUnfolded && (
          <div className="entry-detail">
            <Text text={text} sought={sought} hit={hit} />
          </div>
        )}
      </>
    );
  }
  return (
    <div className="message">
      <Text text={entry.isCut && text === start ? `${text}…` : text} sought={sought} hit={hit} />
      {entry.isCut && (
        <Button aria-expanded={isUnfolded} onClick={() => onFold(!isUnfolded)}>
          {isUnfolded ? "Show less" : "Show the whole message"}
        </Button>
      )}
    </div>
  );
}
