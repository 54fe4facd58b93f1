import type { Command } from "../../app/shell/commands";
import { showSheet } from "../../app/shell/screen";

const group = "Scenarios";
const questions = () => import("./form/new-scenario");

export const SCENARIO_COMMANDS: readonly Command[] = [
  { group, title: "New scenario for this project", run: async () => (await questions()).askForNewScenario() },
  { group, title: "Keep this session as a scenario", run: async () => (await questions()).askToKeepAsScenario() },
  { group, title: "Compare all scenarios", run: () => showSheet({ kind: "scenarios" }) },
];
