import { Dices, Rows3 } from "lucide-react";
import type { ReactNode } from "react";
import { useIsInLesson } from "../../app/lessons/lessons";
import { useShownPanels } from "../../app/lessons/shown-panels";
import { useBench } from "../../app/session/workbench";
import { showScenario, showSheet, useScreen } from "../../app/shell/screen";
import { hasPanel } from "../../app/shell/workspaces";
import { useApp } from "../../app/use-app";
import { showContext } from "../context/commands";
import { Scrubber } from "../events/Transport";
import { RunButtons } from "../navigator/LoopBar";
import { useScenarioFiles } from "../scenarios/scenario-files";
import { Button } from "../widgets/Button";
import { onDemand } from "../widgets/on-demand";
import { WorldPanel } from "../world/WorldPanel";
import { AreaTabs, EditButton, Middle, SessionViews, useGraphParts, useLayout } from "./areas";
import { ConversationPane } from "./ConversationPane";
import { Split } from "./Split";
import { FOLDED_HEIGHT, sessionPanelOf } from "./session-panel";

const Sidebar = onDemand(async () => (await import("./Sidebar")).Sidebar);
const ScenarioList = onDemand(async () => (await import("../scenarios/ScenarioList")).ScenarioList);

const useIsInScenarios = (): boolean =>
  useScreen(({ sheet }) => sheet?.kind === "scenario" || sheet?.kind === "scenarios");

function SheetButtons(): ReactNode {
  const app = useApp();
  const [first] = useScenarioFiles();
  const isInContext = useScreen(({ sheet }) => sheet?.kind === "context");
  const openScenarios = (): void => (first ? showScenario(app, first.path) : showSheet(app, { kind: "scenarios" }));
  return (
    <>
      <Button look="quiet" icon={Dices} data-term="scenario" onClick={openScenarios}>
        Scenarios
      </Button>
      <Button
        look="quiet"
        icon={Rows3}
        tip="What a model would read now, and how many tokens that takes"
        aria-pressed={isInContext}
        onClick={() => (isInContext ? showSheet(app, undefined) : showContext(app, "registers"))}
      >
        Context
      </Button>
    </>
  );
}

function Stage({ hasProject }: { hasProject: boolean }): ReactNode {
  const scenarios = useIsInScenarios() && (
    <nav className="pane scenario-list" aria-label="Scenarios">
      <h2 className="bar">Scenarios</h2>
      <ScenarioList />
    </nav>
  );
  const graph = useGraphParts();
  const content = (
    <Middle>
      <ConversationPane />
    </Middle>
  );
  const middle = hasPanel(useLayout(), "conversation") ? [{ name: "conversation", least: 300, content }] : graph;
  const list = scenarios || (hasProject && <Sidebar />);
  return (
    <div className="pane stage">
      <Split
        id="stage"
        orientation="horizontal"
        parts={[list && { name: "list", size: 200, least: 130, content: list }, ...middle]}
      />
    </div>
  );
}

/** The graph against the state. A lesson's step shows some of these panels only. */
export function Simulate(): ReactNode {
  const app = useApp();
  const workspace = useScreen((screen) => screen.workspace);
  const layout = useLayout();
  const isInLesson = useIsInLesson();
  const listed = useShownPanels((step) => (step.workspace === workspace ? step.panels : undefined));
  const isCovered = useScreen(({ openFile, sheet }) => openFile !== undefined || sheet !== undefined);
  const isInScenarios = useIsInScenarios();
  const isStateBelow = useBench(({ project }) => project.lesson?.panelsAt === "below") && listed !== undefined;
  // A scenario has a world of its own, and nothing to do with the session's.
  const hasLog = Boolean(layout.bottomTab?.length) && !isInScenarios;
  const hasAdvice = Boolean(layout.rightTab?.length);
  const hasState = (hasPanel(layout, "world") || hasAdvice) && !isInScenarios;
  const hasStage =
    ["project", "graph", "conversation"].some((id) => hasPanel(layout, id)) || isCovered || !(hasLog || hasState);
  // The registers have controls of their own, which run a model.
  const isInRegisters = useScreen(({ sheet }) => sheet?.kind === "context" && sheet.id === "registers") && !isInLesson;
  const runButtons = hasPanel(layout, "navigator") && !isInRegisters && <RunButtons />;
  const work = (
    <Split
      id="rows"
      orientation="vertical"
      parts={[
        hasStage && { name: "stage", least: 160, content: <Stage hasProject={hasPanel(layout, "project")} /> },
        hasLog && {
          name: "session",
          size: isInLesson ? "42%" : "30%",
          least: FOLDED_HEIGHT,
          content: <SessionViews>{!listed && <SheetButtons />}</SessionViews>,
          handle: sessionPanelOf(app),
        },
      ]}
    />
  );
  const state = (
    <Split
      id="right"
      orientation={isStateBelow ? "horizontal" : "vertical"}
      parts={[
        hasPanel(layout, "world") && { name: "world", size: "42%", least: 110, content: <WorldPanel /> },
        hasAdvice && {
          name: "navigator",
          least: 140,
          content: (
            <AreaTabs area="rightTab" label="Navigator and inspector">
              <EditButton />
            </AreaTabs>
          ),
        },
      ]}
    />
  );
  const stateRoom = isStateBelow
    ? { size: hasAdvice ? "52%" : "32%", least: 140 }
    : { size: innerWidth > 1600 ? 460 : 380, least: 372 };
  return (
    <>
      {/* The notices stand at the foot of the stage, and so above the playhead's bar. */}
      <div className={hasStage ? "pane" : "pane stage"}>
        <Split
          id="columns"
          orientation={isStateBelow ? "vertical" : "horizontal"}
          parts={[
            (hasStage || hasLog) && { name: "work", least: isStateBelow ? 160 : 480, content: work },
            hasState && { name: "state", ...stateRoom, content: state },
          ]}
        />
      </div>
      {!isInScenarios &&
        (hasLog || hasPanel(layout, "clock") ? (
          <Scrubber>{runButtons}</Scrubber>
        ) : (
          runButtons && <div className="bar scrubber">{runButtons}</div>
        ))}
    </>
  );
}
