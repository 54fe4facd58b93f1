import { type App, perApp } from "../../app/app";
import { edit } from "../../app/project/editing";
import { currentBench } from "../../app/session/workbench";
import type { Command } from "../../app/shell/commands";
import { notify } from "../../app/shell/notices";
import { showForm, useScreen } from "../../app/shell/screen";
import { plural } from "../../model";

/** `edit` itself shows what the new form cannot express. */
async function convert(app: App, form: "ctxfst" | "portable", name: string): Promise<void> {
  const before = new Set(currentBench(app).files);
  await edit(app, `converting to the ${name} form`, [{ op: "convert", form }]);
  const changed = currentBench(app).files.filter((file) => !before.has(file)).length;
  notify(
    app,
    "info",
    changed > 0 ? `Converted ${plural(changed, "file")} to the ${name} form.` : "No file was changed.",
  );
}

const group = "Edit";
const questions = () => import("./item-questions");

export const editorCommandsOf = perApp((app): readonly Command[] => [
  { group, title: "Edit the selection", run: () => showForm(app, useScreen.of(app).getState().selection) },
  { group, title: "Edit the project's goal and initial flags", run: () => showForm(app, undefined) },
  { group, title: "Add a trigger", run: async () => (await questions()).askToAdd(app, "trigger") },
  { group, title: "Add a view", run: async () => (await questions()).askToAdd(app, "view") },
  { group, title: "New file", run: async () => (await questions()).askForNewFile(app) },
  { group, title: "Convert skills to the CtxFST form", run: () => convert(app, "ctxfst", "CtxFST") },
  { group, title: "Convert skills to the portable form", run: () => convert(app, "portable", "portable") },
]);
