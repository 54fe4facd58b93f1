import type { SensorMapping, Series } from "../formats";
import type { ProjectEdit } from "../model";
import { askSensorHost } from "../workers/sensor-client";
import { libraryWorker } from "../workers/session-client";
import { unusedName } from "../workers/unused-name";
import { edit, undo, useHistory } from "./editing";
import { importRecording } from "./import-recording";
import { notify, withProgress } from "./notices";
import { declarationsOf, type SensorFact } from "./sensor-facts";
import type { SensorLog } from "./sensor-import";
import { saving } from "./session";
import { currentBench } from "./workbench";

export type Destination = "new" | "open";

/** Facts that have been declared for an import, and how to take them back if it fails or is cancelled. */
interface Declared {
  projectId: string;
  takeBack(): Promise<void>;
}

async function inNewProject(path: string, edits: ProjectEdit[]): Promise<Declared> {
  const files = await askSensorHost((host) => host.filesFor(edits));
  const name = unusedName(path.replace(/^.*\/|\.\w+$/g, "") || "Sensors", (await libraryWorker.read()).projects);
  const { id } = await saving(() => libraryWorker.addProject(name, { kind: "copy" }, files));
  return { projectId: id, takeBack: () => libraryWorker.removeProject(id) };
}

async function inOpenProject(path: string, edits: ProjectEdit[]): Promise<Declared> {
  const lastStep = (): unknown => useHistory.getState().done.at(-1);
  const before = lastStep();
  await edit(`declaring the facts of ${path}`, edits);
  const step = lastStep();
  return {
    projectId: currentBench().session.projectId,
    takeBack: async () => (step !== before && step === lastStep() ? undo() : undefined),
  };
}

/** Declares a log's facts, and opens it as a session under them. */
export async function importSensorLog(
  log: SensorLog,
  mapping: SensorMapping,
  facts: readonly SensorFact[],
  destination: Destination,
): Promise<void> {
  const declare = destination === "new" ? inNewProject : inOpenProject;
  const { projectId, takeBack } = await withProgress({ label: "Declaring the facts" }, () =>
    declare(log.path, declarationsOf(facts)),
  );
  const series = facts.map(({ sensor, column, key, type, isUsed }): Series => ({ sensor, column, key, type, isUsed }));
  const sessions = await importRecording([log], { projectId, sensors: { ...mapping, series } }).catch(
    async (error: unknown) => {
      await takeBack();
      throw error;
    },
  );
  if (sessions.length === 0) return takeBack();
  notify("info", "Change a fact's lifetime or add a trigger, and the log is replayed.");
}
