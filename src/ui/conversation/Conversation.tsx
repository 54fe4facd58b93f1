import { ChevronDown, ChevronUp } from "lucide-react";
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { useFindings } from "../../app/session/findings";
import { followLog, goToFinding } from "../../app/session/timeline";
import { useBench } from "../../app/session/workbench";
import { matchesShortcut } from "../../app/shell/commands";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { startSearch } from "../timeline/commands";
import { EventSearch } from "../timeline/EventSearch";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { Row } from "./Row";
import { currentEntry, Reading } from "./reading";
import "../events/events.css";
import "./conversation.css";
import "./markdown.css";

function FindingButtons(): ReactNode {
  const app = useApp();
  const count = useFindings(({ findingCount }) => findingCount);
  if (count === 0) return null;
  return (
    <>
      <span className="muted truncate">{plural(count, "finding")}</span>
      <Button icon={ChevronUp} tip="Previous finding" shortcut="[" onClick={() => goToFinding(app, -1)} />
      <Button icon={ChevronDown} tip="Next finding" shortcut="]" onClick={() => goToFinding(app, 1)} />
    </>
  );
}

function Rows({ reading }: { reading: Reading }): ReactNode {
  const entries = useStore(reading.state, (state) => state.entries);
  const current = useStore(reading.state, currentEntry);
  return entries.map((entry) => <Row key={entry.seq} entry={entry} reading={reading} isCurrent={entry === current} />);
}

/** The keys of the pane itself. A control in a row keeps its own. */
function handleKey(reading: Reading, event: KeyboardEvent<HTMLElement>): void {
  const pane = event.currentTarget;
  const isPressed = (shortcut: string): boolean => matchesShortcut(shortcut, event);
  const current = currentEntry(reading.state.getState());
  if (isPressed("ArrowDown") || isPressed("ArrowUp")) {
    pane.focus({ preventScroll: true });
    reading.step(isPressed("ArrowDown") ? 1 : -1);
  } else if (event.target !== pane || !current) return;
  else if (isPressed("ArrowRight") || isPressed("ArrowLeft")) reading.setUnfolded(current.seq, isPressed("ArrowRight"));
  else if (isPressed("Enter")) reading.choose(current);
  else return;
  event.preventDefault();
}

function Log(): ReactNode {
  const app = useApp();
  const [reading] = useState(() => new Reading(app));
  const list = useRef<HTMLOListElement>(null);
  const hasEvents = useBench(({ end }) => end.position > 0);
  const isEmpty = useStore(reading.state, (state) => state.isEmpty) || !hasEvents;
  useEffect(() => reading.attach(list.current as HTMLElement), [reading]);
  return (
    <section
      className="conversation-view"
      aria-label="Messages and calls. The arrow keys move and unfold, and Enter inspects."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and takes the arrow keys
      tabIndex={0}
      onKeyDown={(event) => handleKey(reading, event)}
    >
      {isEmpty && (
        <Empty>Nothing has happened in this session yet. Drop an agent's transcript on the page to read it here.</Empty>
      )}
      <div className="conversation-track">
        <ol ref={list} aria-label="Conversation">
          <Rows reading={reading} />
        </ol>
      </div>
    </section>
  );
}

/** The open session as a chat: the main pane of Debug. */
export const Conversation = memo(function Conversation(): ReactNode {
  const app = useApp();
  const sessionId = useBench(({ session }) => session.id);
  useEffect(() => followLog(app), []);
  /** The browser's own search would see only the rows near the view. */
  function searchInstead(event: KeyboardEvent): void {
    if (!matchesShortcut("Mod+f", event)) return;
    event.preventDefault();
    startSearch(app);
  }
  return (
    <div className="pane conversation" onKeyDownCapture={searchInstead}>
      <div className="bar">
        <EventSearch />
        <span className="grow" />
        <FindingButtons />
      </div>
      <Log key={sessionId} />
    </div>
  );
});
