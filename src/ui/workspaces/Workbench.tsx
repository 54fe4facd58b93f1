import { type ComponentType, type ReactNode, useEffect } from "react";
import type { App } from "../../app/app";
import { useIsInLesson } from "../../app/lessons/lessons";
import { useShownPanels } from "../../app/lessons/shown-panels";
import { useBench, useWorkbench } from "../../app/session/workbench";
import { useScreen, type Workspace } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { EncodingOffer } from "../encodings/EncodingOffer";
import { Overview } from "../graph/canvas/Canvas";
import { LoopDialogs } from "../navigator/LoopDialogs";
import { SensorOffer } from "../sensors/SensorOffer";
import { handleShortcut } from "../shell/commands";
import { DropZone } from "../shell/DropZone";
import { ignoreRepeatedPresses } from "../shell/double-clicks";
import { keepFocus } from "../shell/focus";
import { TopBar } from "../shell/TopBar";
import { StorageBanner } from "../storage/StorageBanner";
import { Guard } from "../widgets/Guard";
import { onDemand } from "../widgets/on-demand";
import { Questions } from "../widgets/Question";
import { DIALOGS } from "./panels";
import { Simulate } from "./Simulate";
import "./workspaces.css";

const CatchingUpBanner = onDemand(async () => (await import("../shell/CatchingUpBanner")).CatchingUpBanner);
const LessonCard = onDemand(async () => (await import("../lessons/LessonCard")).default);

const Design = onDemand(async () => (await import("./Design")).Design);

/** A project that has just been added is about to open in Design. The page is idle while the worker reads it. */
const prefetchDesign = (app: App): (() => void) =>
  useWorkbench.of(app).subscribe(({ library }, before) => {
    const had = before.library.projects.length;
    if (had > 0 && library.projects.length > had) for (const part of [Design, Overview]) part.prefetch();
  });

const VIEWS: Record<Workspace, ComponentType> = {
  design: Design,
  simulate: Simulate,
  debug: onDemand(async () => (await import("./Debug")).Debug),
  learn: onDemand(async () => (await import("../lessons/LessonList")).LessonList),
};

function OpenWorkspace(): ReactNode {
  const workspace = useScreen((screen) => screen.workspace);
  // The panels that a lesson's step lists always stand as they do in Simulate.
  const isListed = useShownPanels((step) => step.panels !== undefined && step.workspace === workspace);
  const View = VIEWS[isListed ? "simulate" : workspace];
  // Only Debug shows the built-in rules. The others wait until the session has been read under the project's.
  const isWaiting = useBench(({ own }) => own !== undefined) && (workspace === "design" || workspace === "simulate");
  return (
    <div className="pane" data-workspace={workspace}>
      {!isWaiting && <View />}
    </div>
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

export function Workbench(): ReactNode {
  const app = useApp();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => handleShortcut(app, event);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => keepFocus(app), []);
  useEffect(() => prefetchDesign(app), []);
  useEffect(ignoreRepeatedPresses, []);
  const isInLesson = useIsInLesson();
  const isCatchingUp = useBench(({ catchingUpTo }) => catchingUpTo !== undefined);
  return (
    <div className="pane" data-in-lesson={isInLesson}>
      <Guard name="top bar" shape="bar">
        <TopBar />
      </Guard>
      <StorageBanner />
      {isCatchingUp && <CatchingUpBanner />}
      <main className="pane workbench">
        {isInLesson && (
          <div className="lesson-column" data-closable>
            <Guard name="lesson">
              <LessonCard />
            </Guard>
          </div>
        )}
        <OpenWorkspace />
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
