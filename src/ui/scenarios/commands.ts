import type { Command } from "../../app/commands";
import { showSheet } from "../../app/screen";
import { askForNewScenario, askToKeepAsScenario } from "./form/new-scenario";

const group = "Scenarios";

export const SCENARIO_COMMANDS: readonly Command[] = [
  { group, title: "New scenario for this project", run: askForNewScenario },
  { group, title: "Keep this session as a scenario", run: askToKeepAsScenario },
  { group, title: "Compare all scenarios", run: () => showSheet({ kind: "scenarios" }) },
];
