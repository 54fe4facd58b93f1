import type { OfferedFile } from "../../workers/blob-files";
import { storageWorker } from "../../workers/session/session-client";
import { openProject } from "../project/library";
import { inTurn } from "../session/actions";
import { download } from "../session/exports";
import { describeError, isCancellation, notify, reportFailure } from "../shell/notices";
import { plural } from "../shell/plural";
import { withDialogClosed } from "../shell/progress";
import { lessonProgress, mergeLessonProgress } from "./backup-lessons";

const ENDING = ".worldbench-backup";

export async function backUp(): Promise<void> {
  // Changes that are on their way to the database belong in it.
  await inTurn(async () => undefined);
  const file = await withDialogClosed("Backing up", async ({ signal, report }) => {
    const written = await storageWorker.backUp(lessonProgress(), report);
    signal.throwIfAborted();
    return written;
  });
  download(`${new Date().toLocaleDateString("sv")}${ENDING}`, file);
}

export const isBackup = async ({ path, blob }: OfferedFile): Promise<boolean> =>
  path.toLowerCase().endsWith(ENDING) || storageWorker.isBackup(blob);

export async function restore({ path, blob }: OfferedFile): Promise<void> {
  const restored = await withDialogClosed(`Restoring ${path}`, ({ report }) =>
    storageWorker.restore(blob, report),
  ).catch((error: unknown) => {
    if (isCancellation(error)) throw error;
    throw new Error(`${path} was not restored: ${describeError(error).replace(/\.$/, "")}. Nothing was changed.`);
  });
  const { projects, sessions, alreadyHere } = restored;
  mergeLessonProgress(restored);
  if (projects.length === 0) return notify("info", `Every project in ${path} is already in this browser.`);
  const skipped = alreadyHere > 0 ? ` Skipped ${plural(alreadyHere, "project")} already in this browser.` : "";
  const latest = projects.findLast(({ origin }) => origin.kind !== "lesson");
  notify(
    "info",
    `Restored ${plural(projects.length, "project")} and ${plural(sessions.length, "session")}, beside what was here.${skipped}`,
    latest && { label: "Open the latest", run: () => reportFailure(openProject(latest.id)) },
  );
}
