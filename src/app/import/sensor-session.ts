import type { SensorMapping, Series } from "../../formats";
import type { ProjectEdit } from "../../model";
import { askSensorHost } from "../../workers/sensor/sensor-client";
import { unusedName } from "../../workers/session/unused-name";
import type { App } from "../app";
import { edit, undo, useHistory } from "../project/editing";
import { saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { notify } from "../shell/notices";
import { withProgress } from "../shell/progress";
import { showStored, storeRecordings } from "./import-recording";
import { declarationsOf, type SensorFact } from "./sensor-facts";
import type { SensorLog } from "./sensor-import";

export type Destination = "new" | "open";

/** Facts that have been declared for an import, and how to take them back if it fails or is cancelled. */
interface Declared {
  projectId: string;
  takeBack(): Promise<void>;
}

async function inNewProject(app: App, path: string, edits: ProjectEdit[], signal: AbortSignal): Promise<Declared> {
  const files = await askSensorHost(app.startWorker, (host) => host.filesFor(edits), signal);
  const name = unusedName(path.replace(/^.*\/|\.\w+$/g, "") || "Sensors", (await app.workers.library.read()).projects);
  const { id } = await saving(app, () => app.workers.library.addProject(name, { kind: "copy" }, files));
  return { projectId: id, takeBack: () => app.workers.library.removeProject(id) };
}

async function inOpenProject(app: App, path: string, edits: ProjectEdit[]): Promise<Declared> {
  const lastStep = (): unknown => useHistory.of(app).getState().done.at(-1);
  const [before, { undone }] = [lastStep(), useHistory.of(app).getState()];
  await edit(app, `declaring the facts of ${path}`, edits);
  const step = lastStep();
  return {
    projectId: currentBench(app).session.projectId,
    async takeBack() {
      if (step === before || step !== lastStep()) return;
      await undo(app);
      useHistory.of(app).setState({ undone });
    },
  };
}

/** Declares a log's facts, and opens it as a session under them. */
export async function importSensorLog(
  app: App,
  log: SensorLog,
  mapping: SensorMapping,
  facts: readonly SensorFact[],
  destination: Destination,
): Promise<void> {
  const declare = destination === "new" ? inNewProject : inOpenProject;
  const { projectId, takeBack } = await withProgress(app, "Declaring the facts", async ({ signal }) => {
    const declared = await declare(app, log.path, declarationsOf(facts), signal);
    if (signal.aborted) await declared.takeBack();
    signal.throwIfAborted();
    return declared;
  });
  const series = facts.map(({ sensor, column, key, type, isUsed }): Series => ({ sensor, column, key, type, isUsed }));
  const stored = await storeRecordings(app, [log], {
    projectId,
    encoding: log.encoding,
    showsEarly: true,
    sensors: { ...mapping, series },
  }).catch(async (error: unknown) => {
    await takeBack();
    throw error;
  });
  await showStored(app, stored);
  notify(app, "info", "Change a fact's lifetime or add a trigger, and the log is replayed.");
}
