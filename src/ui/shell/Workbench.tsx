import { type ComponentType, lazy, type ReactNode, Suspense, useEffect } from "react";
import { type Sheet, useScreen } from "../../app/screen";
import { FindingCount, Findings } from "../audit/Findings";
import { FollowBanner } from "../audit/FollowBanner";
import { ChangesDialog } from "../changes/ChangesDialog";
import { FolderBanner } from "../changes/FolderBanner";
import { CompareDialog } from "../compare/CompareDialog";
import { WhatIfDialog } from "../compare/WhatIfDialog";
import { EventList } from "../events/EventList";
import { PastMark, Scrubber } from "../events/Transport";
import { FilePane } from "../files/FilePane";
import { ProblemCount, Problems } from "../files/Problems";
import { GraphPanel } from "../graph/GraphPanel";
import { RecordingDialog } from "../import/RecordingDialog";
import { EditSwitch } from "../inspector/EditSwitch";
import { Inspector } from "../inspector/Inspector";
import { LoopDialogs } from "../navigator/LoopDialogs";
import { Navigator } from "../navigator/Navigator";
import { SearchPanel } from "../navigator/SearchPanel";
import { SensorOffer } from "../sensors/SensorOffer";
import { SuggestionCount, Suggestions } from "../suggestions/Suggestions";
import { sessionPanel } from "../timeline/commands";
import { Guard } from "../widgets/Guard";
import { Questions } from "../widgets/Question";
import { type Tab, TabbedPanel } from "../widgets/TabbedPanel";
import { InjectDialog } from "../world/InjectDialog";
import { MachinesPanel } from "../world/MachinesPanel";
import { TriggersPanel } from "../world/TriggersPanel";
import { WorldPanel } from "../world/WorldPanel";
import { Banners } from "./Banners";
import { handleShortcut } from "./commands";
import { DropZone } from "./DropZone";
import { Palette, ShortcutList } from "./Palette";
import { Sidebar } from "./Sidebar";
import { type Part, Split } from "./Split";
import { TopBar } from "./TopBar";

const RIGHT_TABS: Tab[] = [
  { id: "navigator", label: "Navigator", Panel: Navigator },
  { id: "inspector", label: "Inspector", Panel: Inspector },
  { id: "context", label: "Context", Panel: lazy(() => import("../context/ContextPanel")) },
];

const BOTTOM_TABS: Tab[] = [
  { id: "timeline", label: "Timeline", Panel: lazy(() => import("../timeline/Timeline")) },
  { id: "events", label: "Events", Panel: EventList },
  { id: "findings", label: "Findings", Badge: FindingCount, Panel: Findings },
  { id: "triggers", label: "Triggers", Panel: TriggersPanel },
  { id: "machines", label: "Machines", Panel: MachinesPanel },
  { id: "search", label: "Search", Panel: SearchPanel },
  { id: "problems", label: "Problems", Badge: ProblemCount, Panel: Problems },
  { id: "suggestions", label: "Suggestions", Badge: SuggestionCount, Panel: Suggestions },
];

const DIALOGS: Record<string, ComponentType> = {
  changes: ChangesDialog,
  compare: CompareDialog,
  "what-if": WhatIfDialog,
  inject: InjectDialog,
  palette: Palette,
  recording: RecordingDialog,
  shortcuts: ShortcutList,
};

const SHEETS: Record<Sheet["kind"], ComponentType<{ id?: string }>> = {
  scenario: lazy(() => import("../scenarios/ScenarioSheet")),
  scenarios: lazy(() => import("../scenarios/AllScenarios")),
  context: lazy(() => import("../context/ContextSheet")),
};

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
        <div className="pane">
          <FolderBanner />
          <Guard key={sheet.kind} name={sheet.kind}>
            <Suspense>
              <Open id={sheet.id} />
            </Suspense>
          </Guard>
        </div>
      )}
    </div>
  );
}

function Stage(): ReactNode {
  const openFile = useScreen((screen) => screen.openFile);
  const parts: Part[] = [
    { name: "project", size: 184, least: 130, content: <Sidebar /> },
    { name: "graph", least: 240, content: <Middle /> },
  ];
  if (openFile) parts.push({ name: "file", size: "42%", least: 220, content: <FilePane place={openFile} /> });
  return <Split id="stage" orientation="horizontal" parts={parts} />;
}

function Log(): ReactNode {
  const active = useScreen(({ bottomTab }) => bottomTab);
  return (
    <section className="pane" aria-label="Session">
      <TabbedPanel
        label="Session views"
        tabs={BOTTOM_TABS}
        active={active}
        onChange={(bottomTab) => useScreen.setState({ bottomTab })}
      >
        <PastMark />
      </TabbedPanel>
      <Scrubber />
    </section>
  );
}

function Advice(): ReactNode {
  const active = useScreen(({ rightTab }) => rightTab);
  return (
    <TabbedPanel
      label="Navigator and inspector"
      tabs={RIGHT_TABS}
      active={active}
      onChange={(rightTab) => useScreen.setState({ rightTab })}
    >
      <EditSwitch />
    </TabbedPanel>
  );
}

function OpenDialog(): ReactNode {
  const Open = useScreen(({ dialog }) => (dialog === undefined ? undefined : DIALOGS[dialog]));
  return Open && <Open />;
}

const WORK: Part[] = [
  { name: "stage", least: 160, content: <Stage /> },
  { name: "session", size: "35%", least: 70, content: <Log />, handle: sessionPanel },
];
const STATE: Part[] = [
  { name: "world", size: "42%", least: 110, content: <WorldPanel /> },
  { name: "navigator", least: 140, content: <Advice /> },
];
const COLUMNS: Part[] = [
  { name: "work", least: 480, content: <Split id="rows" orientation="vertical" parts={WORK} /> },
  {
    name: "state",
    size: innerWidth > 1600 ? 460 : 380,
    least: 320,
    content: <Split id="right" orientation="vertical" parts={STATE} />,
  },
];

export function Workbench(): ReactNode {
  useEffect(() => {
    addEventListener("keydown", handleShortcut);
    return () => removeEventListener("keydown", handleShortcut);
  }, []);
  return (
    <div className="pane">
      <TopBar />
      <main className="pane">
        <Split id="columns" orientation="horizontal" parts={COLUMNS} />
      </main>
      <OpenDialog />
      <LoopDialogs />
      <SensorOffer />
      <Questions />
      <DropZone />
    </div>
  );
}
