import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "../../app/session/workbench";
import { showScenario } from "../../app/shell/screen";
import { runAll, useTrials } from "../../app/simulation/simulation";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { SheetFrame } from "../widgets/SheetFrame";
import { JobProgress, OutdatedNote, RunForm, StartButton, useField, WholeField } from "./Controls";
import { askForNewScenario } from "./form/new-scenario";
import { type RateRow, RateTable } from "./RateTable";
import { type ScenarioFile, useScenarioFiles } from "./scenario-files";
import { Unexercised } from "./Unexercised";
import "./scenarios.css";

function Comparison({ files }: { files: readonly ScenarioFile[] }): ReactNode {
  const app = useApp();
  const { scenarios } = useProject();
  const trialsOf = useTrials("runs");
  const runs = useField("runs of all", "");
  const rows = files.map(({ path, name, scenario }): RateRow => {
    const [trial] = scenario ? trialsOf(path) : [];
    const cause = trial?.summary.failures[0]?.cause;
    const note = scenario ? (cause ? `Most failures: ${cause}` : undefined) : "Its file has errors.";
    return { id: path, name, trial, note, onOpen: () => showScenario(app, path, "runs") };
  });
  const trials = rows.flatMap(({ trial }) => trial ?? []);
  return (
    <>
      <RunForm onSubmit={() => runAll(app, scenarios, runs[0] === "" ? undefined : Number(runs[0]))}>
        <WholeField label="Runs of each" kind="runs" field={runs} placeholder="as in its file" />
        <StartButton>Run all</StartButton>
      </RunForm>
      <JobProgress />
      <OutdatedNote trials={trials} />
      <div className="scroll">
        <RateTable label="Success by scenario" heading="Scenario" rows={rows} />
        <Unexercised trials={trials} />
      </div>
    </>
  );
}

export default function AllScenarios(): ReactNode {
  const app = useApp();
  const files = useScenarioFiles();
  const add = (
    <Button icon={Plus} onClick={() => askForNewScenario(app)}>
      New scenario
    </Button>
  );
  return (
    <SheetFrame label="All scenarios" title="All scenarios">
      {files.length > 0 ? <Comparison files={files} /> : <Empty action={add}>This project has no scenarios yet.</Empty>}
    </SheetFrame>
  );
}
