import { CornerDownRight } from "lucide-react";
import { type MouseEvent, memo, type ReactNode, useCallback } from "react";
import { useStore } from "zustand";
import { agentOf, type Entry, type Speaker } from "../../analysis";
import { useTimeline } from "../../app/session/timeline";
import { useScreen } from "../../app/shell/screen";
import { useDateDetail } from "../widgets/When";
import { formatClock, formatDayAndClock } from "../widgets/wording";
import { Call } from "./Call";
import { ChangedFacts, Remarks } from "./Consequences";
import { Message } from "./Message";
import { OtherEvent } from "./OtherEvent";
import type { Reading } from "./reading";

const SPEAKERS: Record<Speaker, string> = { user: "User", assistant: "Agent", system: "System", world: "World" };
const BODIES: Record<string, typeof Call> = { message: Message, tool_call: Call, tool_result: Call };

function Gutter({ entry: { event, speaker, opensTurn } }: { entry: Entry }): ReactNode {
  const detail = useDateDetail();
  // What a sub-agent is told comes from the agent that started it.
  const name = speaker === "user" && agentOf(event) !== undefined ? "Task" : SPEAKERS[speaker];
  return (
    <div className="entry-gutter">
      {opensTurn ? <strong>{name}</strong> : <span className="unseen">{name}</span>}
      {detail && (
        <time className="muted" title={formatDayAndClock(event.at)}>
          {formatClock(event.at)}
        </time>
      )}
    </div>
  );
}

const Content = memo(function Content({ entry, reading }: { entry: Entry; reading: Reading }): ReactNode {
  const { seq, event, covers, opensTurn, changes } = entry;
  const sought = useTimeline(({ query }) => query);
  const hit = useTimeline(({ hit }) => (hit && covers.includes(hit.seq) ? hit.seq : undefined));
  const isUnfolded = useStore(reading.state, ({ unfolded }) => unfolded.get(seq));
  const onFold = useCallback((isWanted: boolean) => reading.setUnfolded(seq, isWanted), [reading, seq]);
  const Body = BODIES[event.type] ?? OtherEvent;
  const agent = agentOf(event);
  // A report's line already says what its fact became.
  const saysItsChange = "key" in event && changes.every(({ key }) => key === event.key);
  return (
    <>
      <Gutter entry={entry} />
      <div
        className="entry-body"
        data-nested={agent !== undefined || (event.type === "tool_call" && event.via === "nested")}
      >
        {agent !== undefined && opensTurn && (
          <p className="entry-agent row small">
            <CornerDownRight />
            <span className="truncate">Sub-agent {agent}</span>
          </p>
        )}
        <Body entry={entry} sought={sought} hit={hit} isUnfolded={isUnfolded} onFold={onFold} />
        <Remarks entry={entry} />
      </div>
      {changes.length > 0 && !saysItsChange && <ChangedFacts entry={entry} />}
    </>
  );
});

interface RowProps {
  entry: Entry;
  reading: Reading;
  /** The playhead is on it. */
  isCurrent: boolean;
}

export const Row = memo(function Row({ entry, reading, isCurrent }: RowProps): ReactNode {
  const isSelected = useScreen(
    ({ selection }) => selection?.kind === "event" && entry.covers.includes(Number(selection.id)),
  );
  function choose({ target }: MouseEvent): void {
    const isOnControl = (target as Element).closest("button:not(.entry-line), a") !== null;
    if (!isOnControl && getSelection()?.isCollapsed !== false) reading.choose(entry);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the pane's arrow keys and Enter do the same
    <li
      className="entry"
      data-seq={entry.seq}
      data-speaker={entry.speaker}
      data-opens-turn={entry.opensTurn}
      data-selected={isSelected}
      aria-current={isCurrent}
      onClick={choose}
    >
      <Content entry={entry} reading={reading} />
    </li>
  );
});
