import type { App } from "../../../app/app";
import { bytesOf, writeFiles } from "../../../app/project/editing";
import { currentBench } from "../../../app/session/workbench";
import { forgetTypedSeed } from "../../../app/simulation/seed";
import { editScenario, type ScenarioEdit } from "../../../formats";

/** `label` completes "Undo …". Rejects with the cause. */
export function changeScenario(app: App, path: string, label: string, edit: ScenarioEdit): Promise<void> {
  return writeFiles(app, `${label} in ${path}`, () => {
    const bytes = bytesOf(app, path);
    if (!bytes) throw new Error(`The project no longer has ${path}.`);
    const edited = editScenario({ path, bytes }, currentBench(app).project, edit);
    if (!edited.ok) throw new Error(edited.problem);
    if (edit.path[0] === "seed") forgetTypedSeed(app, path);
    return { [path]: edited.value };
  });
}
