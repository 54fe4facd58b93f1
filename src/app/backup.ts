import { proxy } from "comlink";
import type { OfferedFile } from "../workers/blob-files";
import { storageWorker } from "../workers/session-client";
import { lessonProgress, mergeLessonProgress } from "./backup-lessons";
import { download } from "./exports";
import { openProject } from "./library";
import { describeError, notify, reportFailure, showProgress, withProgress } from "./notices";
import { plural } from "./plural";
import { showDialog } from "./screen";
import { inTurn } from "./session";

const ENDING = ".worldbench-backup";

/** Undefined if it was cancelled. */
async function cancellable<T>(
  label: string,
  work: (onProgress: (fraction: number) => void) => Promise<T>,
): Promise<T | undefined> {
  let isCancelled = false;
  const cancel = (): void => {
    isCancelled = true;
  };
  const onProgress = proxy((fraction: number) => {
    if (isCancelled) throw new Error("Cancelled.");
    showProgress({ label, cancel, fraction });
  });
  // The progress bar and its Cancel button cannot be reached from under a dialog.
  showDialog(undefined);
  try {
    return await withProgress({ label, cancel }, () => work(onProgress));
  } catch (error) {
    if (!isCancelled) throw error;
  }
}

export async function backUp(): Promise<void> {
  // Changes that are on their way to the database belong in it.
  await inTurn(async () => undefined);
  const file = await cancellable("Backing up", (onProgress) => storageWorker.backUp(lessonProgress(), onProgress));
  if (!file) return notify("info", "The backup was cancelled.");
  download(`${new Date().toLocaleDateString("sv")}${ENDING}`, file);
}

export const isBackup = async ({ path, blob }: OfferedFile): Promise<boolean> =>
  path.toLowerCase().endsWith(ENDING) || storageWorker.isBackup(blob);

export async function restore({ path, blob }: OfferedFile): Promise<void> {
  const restored = await cancellable(`Restoring ${path}`, (onProgress) =>
    storageWorker.restore(blob, onProgress),
  ).catch((error: unknown) => {
    throw new Error(`${path} was not restored: ${describeError(error).replace(/\.$/, "")}. Nothing was changed.`);
  });
  if (!restored) return notify("info", "Restoring was cancelled. Nothing was changed.");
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
