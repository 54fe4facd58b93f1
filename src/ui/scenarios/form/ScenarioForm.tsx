import { FileText } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useBench, useProject } from "../../../app/session/workbench";
import { useApp } from "../../../app/use-app";
import { ScenarioSource } from "../../../formats";
import type { Diagnostic } from "../../../model";
import { type PartName, SCENARIO_FIELDS, SCENARIO_PARTS } from "../../../model";
import { openToType } from "../../editor/open-to-type";
import { Button } from "../../widgets/Button";
import { PlaceLink } from "../../widgets/links";
import { Empty, Section } from "../../widgets/Section";
import { Boxes, ScenarioItems } from "./ScenarioItems";
import "./scenario-form.css";

const SETTINGS = Object.entries(SCENARIO_FIELDS).map(([name, field]) => ({ path: [name], field }));
const MOST_PROBLEMS = 20;

function Problems({ diagnostics }: { diagnostics: readonly Diagnostic[] }): ReactNode {
  if (diagnostics.length === 0) return null;
  const lines = new Map(diagnostics.slice(0, MOST_PROBLEMS).map((each) => [`${each.line} ${each.message}`, each]));
  return (
    <Section title={`Problems in the file (${diagnostics.length})`}>
      {[...lines].map(([key, diagnostic]) => (
        <p key={key}>
          <span className="toned" data-tone={diagnostic.severity === "error" ? "bad" : "warn"}>
            {diagnostic.severity}: {diagnostic.message}.
          </span>{" "}
          {diagnostic.fix} <PlaceLink place={diagnostic} />
        </p>
      ))}
    </Section>
  );
}

/** Shows the file as it is written, so that one with errors can be mended here. */
export function ScenarioForm({ file }: { file: string }): ReactNode {
  const app = useApp();
  const bytes = useBench(({ files }) => files.find(({ path }) => path === file)?.bytes);
  const isAsRecorded = useBench(({ recordedUnder }) => recordedUnder === "shown");
  const diagnostics = useProject().diagnostics.filter((diagnostic) => diagnostic.file === file);
  const read = useMemo(() => bytes && ScenarioSource.of({ path: file, bytes }), [file, bytes]);
  if (!read) return <Empty>{`This project has no ${file}.`}</Empty>;
  if (isAsRecorded)
    return <Empty>The project is shown as it was recorded. Switch to the current project to edit.</Empty>;
  if (!read.ok) {
    const open = (): void => openToType(app, { file, line: diagnostics[0]?.line ?? 1 });
    return (
      <Empty
        action={
          <Button icon={FileText} onClick={open}>
            Open the text
          </Button>
        }
      >
        {read.problem}.
      </Empty>
    );
  }
  const opened = { file, source: read.value };
  return (
    <section key={file} className="scroll scenario-form" aria-label="Scenario form">
      <Problems diagnostics={diagnostics} />
      {(Object.keys(SCENARIO_PARTS) as PartName[]).map((part) => (
        <ScenarioItems key={part} {...opened} part={part} diagnostics={diagnostics} />
      ))}
      <Section title="Settings">
        <div className="scenario-boxes">
          <Boxes {...opened} boxes={SETTINGS} />
        </div>
      </Section>
    </section>
  );
}
