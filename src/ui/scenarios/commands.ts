import { perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { showSheet } from "../../app/shell/screen";

const group = "Scenarios";
const questions = () => import("./form/new-scenario");

export const scenarioCommandsOf = perApp((app): readonly Command[] => [
  { group, title: "New scenario for this project", run: async () => (await questions()).askForNewScenario(app) },
  { group, title: "Keep this session as a scenario", run: async () => (await questions()).askToKeepAsScenario(app) },
  { group, title: "Compare all scenarios", run: () => showSheet(app, { kind: "scenarios" }) },
]);
