import { FileText, Table2, TriangleAlert } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import type { Scenario } from "../../model";
import { asksNothing } from "../../simulation";
import { openToType } from "../editor/open-to-type";
import { Button } from "../widgets/Button";
import { PlaceLink } from "../widgets/links";
import { Empty, Section } from "../widgets/Section";
import { SheetFrame } from "../widgets/SheetFrame";
import { type Tab, TabbedPanel } from "../widgets/TabbedPanel";
import { ScenarioForm } from "./form/ScenarioForm";
import { RunsTab } from "./RunsTab";
import { SweepTab } from "./SweepTab";
import { useScenarioFiles } from "./scenario-files";
import "./scenarios.css";

const useFile = (): string => useScreen(({ sheet }) => sheet?.id ?? "");

function Runnable({ Panel }: { Panel: ComponentType<{ scenario: Scenario }> }): ReactNode {
  const file = useFile();
  const project = useProject();
  const { scenarios, diagnostics } = project;
  const scenario = scenarios.find(({ place }) => place.file === file);
  if (scenario) {
    return (
      <>
        {asksNothing(project, scenario) && (
          <p className="banner" data-tone="warn">
            <TriangleAlert />
            With no goal and nothing else expected, a pass proves nothing, so every run fails. Give it a goal under Set
            up, in Settings.
          </p>
        )}
        <Panel scenario={scenario} />
      </>
    );
  }
  const errors = diagnostics.filter((each) => each.file === file && each.severity === "error");
  return (
    <div className="scroll">
      <Section title="Fix this before it can run">
        {errors.map((error) => (
          <p key={`${error.line} ${error.message}`} className="callout" data-tone="bad">
            <PlaceLink place={error} /> {error.message}
          </p>
        ))}
      </Section>
    </div>
  );
}

const SetUp = (): ReactNode => <ScenarioForm file={useFile()} />;

const TABS: Tab[] = [
  { id: "setup", label: "Set up", Panel: SetUp },
  { id: "runs", label: "Runs", Panel: () => <Runnable Panel={RunsTab} /> },
  { id: "sweep", label: "Sweep", Panel: () => <Runnable Panel={SweepTab} /> },
];

export default function ScenarioSheet({ id }: { id?: string }): ReactNode {
  const app = useApp();
  const file = useScenarioFiles().find(({ path }) => path === id);
  const active = useScreen(({ scenarioTab }) => scenarioTab);
  if (!file) {
    return (
      <SheetFrame label="Scenario" title={id ?? ""}>
        <Empty>This file is no longer in the project. Choose another under Scenarios.</Empty>
      </SheetFrame>
    );
  }
  const asText = (
    <Button look="quiet" icon={FileText} onClick={() => openToType(app, { file: file.path, line: 1 })}>
      Edit as text
    </Button>
  );
  return (
    <SheetFrame label="Scenario" title={file.name} actions={asText}>
      <TabbedPanel
        key={id}
        label="Scenario views"
        tabs={TABS}
        active={active}
        onChange={(scenarioTab) => useScreen.of(app).setState({ scenarioTab })}
      >
        <Button look="quiet" icon={Table2} onClick={() => showSheet(app, { kind: "scenarios" })}>
          Compare all
        </Button>
      </TabbedPanel>
    </SheetFrame>
  );
}
