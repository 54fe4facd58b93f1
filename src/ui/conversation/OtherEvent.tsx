import { Scissors } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { plural, type WorldEvent } from "../../model";
import { describeEvent } from "../events/describe-event";
import { LongText } from "../events/LongText";
import { mainTextsOf } from "../events/main-texts";
import { Badge } from "../widgets/Badge";
import { Marked } from "../widgets/Marked";
import { FoldLine } from "./FoldLine";
import { RefusalNote } from "./RefusalNote";
import { WOULD_REFUSE } from "./refusal";
import type { BodyProps } from "./row-props";
import { useWholeEvent } from "./use-whole-event";

/** Whatever is neither a message nor a call: a compaction, a report, a skill, a plan. */
export function OtherEvent({ entry, sought, hit, isUnfolded = hit !== undefined, onFold }: BodyProps): ReactNode {
  const event = useWholeEvent(entry, isUnfolded) as WorldEvent;
  const { tone, label, text } = describeEvent(useProject(), event, entry.seq);
  if (event.type === "compaction") {
    return (
      <p className="compaction toned" data-tone="warn">
        <Scissors />
        <strong>Compaction.</strong> {text}
        {event.tokens_before !== undefined && `, at ${plural(event.tokens_before, "token")}`}.
      </p>
    );
  }
  if (event.type === "refusal") return <RefusalNote title="Refused by the gate" reason={event.text} sought={sought} />;
  if (event.type === "objection") {
    const title = event.call === undefined ? "Refused by the guard" : WOULD_REFUSE;
    return <RefusalNote title={title} reason={event.text} sought={sought} />;
  }
  const [body] = mainTextsOf(event);
  const line = (
    <>
      <span className="entry-kind">
        <Badge tone={tone}>{label}</Badge>
      </span>
      <span className="entry-text" data-hit={body ? undefined : hit}>
        <Marked text={text} sought={sought} />
        {event.source && <span className="muted"> from {event.source}</span>}
      </span>
    </>
  );
  if (!body) return <p className="entry-line">{line}</p>;
  return (
    <>
      <FoldLine isUnfolded={isUnfolded} onFold={onFold}>
        {line}
      </FoldLine>
      {isUnfolded && (
        <div className="entry-detail" data-hit={hit}>
          <LongText text={body} keeps={event.type === "skill" ? "end" : "start"} sought={sought} revealsHit={false} />
        </div>
      )}
    </>
  );
}
