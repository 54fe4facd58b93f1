import { Dices, Plus, Table2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { showScenario, showSheet, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Button } from "../widgets/Button";
import { Empty } from "../widgets/Section";
import { VirtualList } from "../widgets/VirtualList";
import { askForNewScenario } from "./form/new-scenario";
import { type ScenarioFile, useScenarioFiles } from "./scenario-files";

export function ScenarioList(): ReactNode {
  const app = useApp();
  const files = useScenarioFiles();
  const sheet = useScreen((screen) => screen.sheet);
  return (
    <>
      {files.length === 0 ? (
        <Empty>A scenario tries the agent in a world that it cannot see directly.</Empty>
      ) : (
        <VirtualList label="Scenarios" count={files.length}>
          {(index) => {
            const { path, name, scenario } = files[index] as ScenarioFile;
            return (
              <button
                type="button"
                className="list-row"
                title={path}
                aria-current={sheet?.kind === "scenario" && sheet.id === path}
                onClick={() => showScenario(app, path)}
              >
                {scenario ? (
                  <Dices className="muted" />
                ) : (
                  <TriangleAlert
                    className="toned"
                    data-tone="bad"
                    role="img"
                    aria-label="has errors"
                    aria-hidden={false}
                  />
                )}
                <span className="truncate">{name}</span>
              </button>
            );
          }}
        </VirtualList>
      )}
      <div className="row side-filter">
        <Button className="grow" icon={Plus} onClick={() => askForNewScenario(app)}>
          New scenario
        </Button>
        {files.length > 0 && (
          <Button icon={Table2} tip="Compare all scenarios" onClick={() => showSheet(app, { kind: "scenarios" })} />
        )}
      </div>
    </>
  );
}
