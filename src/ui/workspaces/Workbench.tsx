import { PanelBottom } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { frontTab, useIsInLesson, useShownPanels } from "../../app/lessons/lessons";
import { useBench } from "../../app/session/workbench";
import { useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { SHEET_PANELS } from "../../model";
import { FollowBanner } from "../audit/FollowBanner";
import { FolderBanner } from "../changes/FolderBanner";
import { EncodingOffer } from "../encodings/EncodingOffer";
import { PastMark, Scrubber } from "../events/Transport";
import { FilePane } from "../files/FilePane";
import { GraphPanel } from "../graph/GraphPanel";
import { EditSwitch } from "../inspector/EditSwitch";
import { LoopDialogs } from "../navigator/LoopDialogs";
import { SensorOffer } from "../sensors/SensorOffer";
import { Banners } from "../shell/Banners";
import { handleShortcut } from "../shell/commands";
import { DropZone } from "../shell/DropZone";
import { ignoreRepeatedPresses } from "../shell/double-clicks";
import { keepFocus } from "../shell/focus";
import { TopBar } from "../shell/TopBar";
import { StorageBanner } from "../storage/StorageBanner";
import { Button } from "../widgets/Button";
import { Guard } from "../widgets/Guard";
import { onDemand } from "../widgets/on-demand";
import { Questions } from "../widgets/Question";
import { type Tab, TabbedPanel } from "../widgets/TabbedPanel";
import { WorldPanel } from "../world/WorldPanel";
import { BOTTOM_TABS, DIALOGS, RIGHT_TABS, SHEETS } from "./panels";
import { Sidebar } from "./Sidebar";
import { type Part, Split } from "./Split";
import { FOLDED_HEIGHT, foldCommandOf, sessionPanelOf, unfoldSessionPanel } from "./session-panel";

/** The graph stays laid out under a sheet, so that it comes back as it was left. */
function Middle(): ReactNode {
  const sheet = useScreen((screen) => screen.sheet);
  const Open = sheet && SHEETS[sheet.kind];
  return (
    <div className="middle">
      <div className="pane" inert={sheet !== undefined}>
        <GraphPanel>
          <FolderBanner />
          <FollowBanner />
          <Banners />
        </GraphPanel>
      </div>
      {Open && (
        <div className="pane" data-closable>
          <FolderBanner />
          <Guard key={sheet.kind} name={sheet.kind}>
            <Open id={sheet.id} />
          </Guard>
        </div>
      )}
    </div>
  );
}

const LessonCard = onDemand(async () => (await import("../lessons/LessonCard")).default);

/** Whether any of these panels is on screen. Only a lesson hides some. */
function useShows(): (...ids: string[]) => boolean {
  const panels = useShownPanels((shown) => shown.panels);
  return (...ids) => panels?.some((panel) => ids.includes(panel)) ?? true;
}

const idsOf = (tabs: readonly Tab[]): string[] => tabs.map(({ id }) => id);

/** A lesson's arrangement is its own: it starts afresh when its parts change, and is not remembered. */
function Parts({
  id,
  orientation,
  parts,
}: {
  id: string;
  orientation: "horizontal" | "vertical";
  parts: (Part | false | undefined)[];
}): ReactNode {
  const isInLesson = useIsInLesson();
  const shown = parts.flatMap((part) => part || []);
  const key = isInLesson
    ? [orientation, ...shown.flatMap(({ name }) => (name === "file" ? [] : name))].join()
    : undefined;
  const isFilled = shown.some(({ size }) => size === undefined);
  const sized = isFilled
    ? shown
    : shown.map((part, index) => (index === shown.length - 1 ? { ...part, size: undefined } : part));
  return <Split key={key} id={id} orientation={orientation} parts={sized} isRemembered={!isInLesson} />;
}

function Stage(): ReactNode {
  const openFile = useScreen((screen) => screen.openFile);
  const shows = useShows();
  return (
    <Parts
      id="stage"
      orientation="horizontal"
      parts={[
        shows("project") && { name: "project", size: 184, least: 130, content: <Sidebar /> },
        { name: "graph", least: 240, content: <Middle /> },
        openFile && { name: "file", size: "42%", least: 220, content: <FilePane place={openFile} /> },
      ]}
    />
  );
}

function Log(): ReactNode {
  const app = useApp();
  const chosen = useScreen(({ bottomTab }) => bottomTab);
  const shows = useShows();
  const isInLesson = useIsInLesson();
  const tabs = BOTTOM_TABS.filter(({ id }) => shows(id));
  return (
    <section className="pane" aria-label="Session">
      <TabbedPanel
        label="Session views"
        tabs={tabs}
        active={frontTab(idsOf(tabs), chosen)}
        onChange={(bottomTab) => useScreen.of(app).setState({ bottomTab })}
        onPress={() => unfoldSessionPanel(app)}
      >
        <PastMark />
        {!isInLesson && (
          <Button
            icon={PanelBottom}
            tip={foldCommandOf(app).title}
            shortcut={foldCommandOf(app).shortcut}
            onClick={foldCommandOf(app).run}
          />
        )}
      </TabbedPanel>
      {!isInLesson && <Scrubber />}
    </section>
  );
}

function Advice(): ReactNode {
  const app = useApp();
  const chosen = useScreen(({ rightTab }) => rightTab);
  const shows = useShows();
  const tabs = RIGHT_TABS.filter(({ id }) => shows(id));
  return (
    <TabbedPanel
      label="Navigator and inspector"
      tabs={tabs}
      active={frontTab(idsOf(tabs), chosen)}
      onChange={(rightTab) => useScreen.of(app).setState({ rightTab })}
    >
      {shows("inspector") && <EditSwitch />}
    </TabbedPanel>
  );
}

function OpenDialog(): ReactNode {
  const dialog = useScreen((screen) => screen.dialog);
  const Open = dialog === undefined ? undefined : DIALOGS[dialog];
  return (
    Open && (
      <Guard key={dialog} name="dialog" shape="floating">
        <Open />
      </Guard>
    )
  );
}

function Columns(): ReactNode {
  const app = useApp();
  const shows = useShows();
  const isInLesson = useIsInLesson();
  const hasFile = useScreen(({ openFile }) => openFile !== undefined);
  const hasLog = shows(...idsOf(BOTTOM_TABS));
  const hasAdvice = shows(...idsOf(RIGHT_TABS));
  const hasState = shows("world") || hasAdvice;
  const hasStage = shows("project", "graph", ...SHEET_PANELS) || hasFile || !(hasLog || hasState);
  const isNarrowed = useShownPanels(({ panels }) => panels !== undefined);
  const isStateBelow = useBench(({ project }) => project.lesson?.panelsAt === "below") && isNarrowed;
  const work = (
    <Parts
      id="rows"
      orientation="vertical"
      parts={[
        hasStage && {
          name: "stage",
          least: 160,
          content: (
            <div className="pane stage">
              <Stage />
            </div>
          ),
        },
        hasLog && {
          name: "session",
          size: isInLesson ? "42%" : "35%",
          least: FOLDED_HEIGHT,
          content: <Log />,
          handle: sessionPanelOf(app),
        },
      ]}
    />
  );
  const state = (
    <Parts
      id="right"
      orientation={isStateBelow ? "horizontal" : "vertical"}
      parts={[
        shows("world") && { name: "world", size: "42%", least: 110, content: <WorldPanel /> },
        hasAdvice && { name: "navigator", least: 140, content: <Advice /> },
      ]}
    />
  );
  const stateRoom = isStateBelow
    ? { size: hasAdvice ? "52%" : "32%", least: 140 }
    : { size: innerWidth > 1600 ? 460 : 380, least: 372 };
  return (
    <div className="pane">
      {/* The notices stand at the foot of the stage, and so above the playhead's bar. */}
      <div className={hasStage ? "pane" : "pane stage"}>
        <Parts
          id="columns"
          orientation={isStateBelow ? "vertical" : "horizontal"}
          parts={[
            (hasStage || hasLog) && { name: "work", least: isStateBelow ? 160 : 480, content: work },
            hasState && { name: "state", ...stateRoom, content: state },
          ]}
        />
      </div>
      {/* Beside a lesson's card, the playhead's bar needs the width of both columns. */}
      {isInLesson && (hasLog || shows("clock")) && <Scrubber />}
    </div>
  );
}

export function Workbench(): ReactNode {
  const app = useApp();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => handleShortcut(app, event);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => keepFocus(app), []);
  useEffect(ignoreRepeatedPresses, []);
  const isInLesson = useIsInLesson();
  return (
    <div className="pane" data-in-lesson={isInLesson}>
      <Guard name="top bar" shape="bar">
        <TopBar />
      </Guard>
      <StorageBanner />
      <main className="pane workbench">
        {isInLesson && (
          <div className="lesson-column" data-closable>
            <Guard name="lesson">
              <LessonCard />
            </Guard>
          </div>
        )}
        <Columns />
      </main>
      <OpenDialog />
      <Guard name="dialog" shape="floating">
        <LoopDialogs />
        <SensorOffer />
        <EncodingOffer />
      </Guard>
      <Guard name="question" shape="floating">
        <Questions />
      </Guard>
      <DropZone />
    </div>
  );
}
