import { X } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import { select, useIsInOverview, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Scrubber } from "../events/Transport";
import { SessionsColumn } from "../overview/SessionsColumn";
import { Button } from "../widgets/Button";
import { AreaTabs, EditButton, Middle, SessionViews, StageBanners } from "./areas";
import { ConversationPane } from "./ConversationPane";
import { PANELS } from "./panels";
import { SessionMiddle } from "./SessionMiddle";
import { Split } from "./Split";
import { FOLDED_HEIGHT, sessionPanelOf } from "./session-panel";

function Main(): ReactNode {
  return (
    <div className="pane stage">
      <Middle>
        <StageBanners />
        <SessionMiddle>
          <ConversationPane />
        </SessionMiddle>
      </Middle>
    </div>
  );
}

function Selected(): ReactNode {
  const app = useApp();
  return (
    <section className="pane" aria-label="Inspector" data-panel="inspector" data-closable>
      <div className="bar">
        <h2 className="grow">Inspector</h2>
        <EditButton />
        <Button icon={X} tip="Close the inspector" shortcut="Escape" onClick={() => select(app, undefined)} />
      </div>
      <PANELS.inspector.Panel />
    </section>
  );
}

const GRAPH_PERCENT = 54;

/** Widens the right-hand panel for as long as the graph is in it. */
function useRoomForGraph(isShown: boolean): RefObject<PanelImperativeHandle | null> {
  const panel = useRef<PanelImperativeHandle>(null);
  useEffect(() => {
    if (!isShown) return;
    let before: number | undefined;
    // A panel that has just appeared has no size until the next frame.
    const frame = requestAnimationFrame(() => {
      const size = panel.current?.getSize();
      if (!size || size.asPercentage >= GRAPH_PERCENT) return;
      before = size.inPixels;
      panel.current?.resize(`${GRAPH_PERCENT}%`);
    });
    return () => {
      cancelAnimationFrame(frame);
      if (before !== undefined) panel.current?.resize(before);
    };
  }, [isShown]);
  return panel;
}

/** A session as it was recorded, with what was true at the playhead on its right. */
export function Debug(): ReactNode {
  const app = useApp();
  const hasSelection = useScreen(({ selection }) => selection !== undefined);
  // The overview is about every session, so the panels of the open one make way.
  const isInOverview = useIsInOverview();
  const handle = useRoomForGraph(useScreen(({ evidenceTab }) => evidenceTab === "graph") && !isInOverview);
  const stage = (
    <Split
      id="debug-stage"
      orientation="horizontal"
      parts={[
        { name: "sessions", size: innerWidth > 1600 ? 280 : 210, least: 130, content: <SessionsColumn /> },
        { name: "conversation", least: 300, content: <Main /> },
      ]}
    />
  );
  const work = (
    <Split
      id="debug-rows"
      orientation="vertical"
      parts={[
        { name: "stage", least: 160, content: stage },
        !isInOverview && {
          name: "session",
          size: "28%",
          least: FOLDED_HEIGHT,
          content: <SessionViews />,
          handle: sessionPanelOf(app),
        },
      ]}
    />
  );
  const right = (
    <Split
      id="debug-right"
      orientation="vertical"
      parts={[
        { name: "evidence", least: 110, content: <AreaTabs area="evidenceTab" label="At the playhead" /> },
        hasSelection && { name: "inspector", size: "55%", least: 140, content: <Selected /> },
      ]}
    />
  );
  return (
    <>
      <div className="pane">
        <Split
          id="debug"
          orientation="horizontal"
          parts={[
            { name: "work", least: 440, content: work },
            !isInOverview && { name: "state", size: innerWidth > 1600 ? 500 : 380, least: 372, content: right, handle },
          ]}
        />
      </div>
      {!isInOverview && <Scrubber isPlayback />}
    </>
  );
}
