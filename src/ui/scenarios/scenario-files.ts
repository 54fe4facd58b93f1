import { useMemo } from "react";
import { useBench, useProject } from "../../app/session/workbench";
import { roleOf, scenarioNameOf } from "../../formats";
import type { Scenario } from "../../model";

export interface ScenarioFile {
  path: string;
  name: string;
  /** Undefined when the file has errors. */
  scenario: Scenario | undefined;
}

export function useScenarioFiles(): ScenarioFile[] {
  const files = useBench((bench) => bench.files);
  const { scenarios } = useProject();
  return useMemo(
    () =>
      files
        .filter(({ path }) => roleOf(path) === "scenario")
        .map(({ path }) => {
          const scenario = scenarios.find(({ place }) => place.file === path);
          return { path, name: scenario?.name ?? scenarioNameOf(path), scenario };
        }),
    [files, scenarios],
  );
}
