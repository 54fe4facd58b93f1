import type { App } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { showSheet } from "../../app/shell/screen";

export const openLearningSample = async (app: App): Promise<void> =>
  (await import("../../app/learned-rules/sample")).learnFromSample(app);

export const learningCommandsOf = (app: App): Command[] => [
  { group: "Project", title: "Learn rules from the recordings", run: () => showSheet(app, { kind: "learned-rules" }) },
  { group: "Project", title: "Learn rules from sample episodes", run: () => openLearningSample(app) },
];
