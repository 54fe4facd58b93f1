import { bytesOf, writeFiles } from "../../../app/project/editing";
import { currentBench } from "../../../app/session/workbench";
import { forgetTypedSeed } from "../../../app/simulation/seed";
import { editScenario, type ScenarioEdit } from "../../../formats";

/** `label` completes "Undo …". Rejects with the cause. */
export function changeScenario(path: string, label: string, edit: ScenarioEdit): Promise<void> {
  return writeFiles(`${label} in ${path}`, () => {
    const bytes = bytesOf(path);
    if (!bytes) throw new Error(`The project no longer has ${path}.`);
    const edited = editScenario({ path, bytes }, currentBench().project, edit);
    if (!edited.ok) throw new Error(edited.problem);
    if (edit.path[0] === "seed") forgetTypedSeed(path);
    return { [path]: edited.value };
  });
}
