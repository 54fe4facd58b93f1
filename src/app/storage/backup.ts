import { plural } from "../../model";
import type { OfferedFile } from "../../workers/blob-files";
import type { App } from "../app";
import { upgradeBuiltInRules } from "../project/built-in-rules";
import { openProject } from "../project/library";
import { inTurn } from "../session/actions";
import { describeError, isCancellation, notify, reportFailure } from "../shell/notices";
import { withDialogClosed } from "../shell/progress";
import { lessonProgress, mergeLessonProgress } from "./backup-lessons";

const ENDING = ".worldbench-backup";

export async function backUp(app: App): Promise<void> {
  // Changes that are on their way to the database belong in it.
  await inTurn(app, async () => undefined);
  const file = await withDialogClosed(app, "Backing up", async ({ signal, report }) => {
    const written = await app.workers.storage.backUp(lessonProgress(app), report);
    signal.throwIfAborted();
    return written;
  });
  app.download(`${new Date().toLocaleDateString("sv")}${ENDING}`, file);
}

export const isBackup = async (app: App, { path, blob }: OfferedFile): Promise<boolean> =>
  path.toLowerCase().endsWith(ENDING) || app.workers.storage.isBackup(blob);

export async function restore(app: App, { path, blob }: OfferedFile): Promise<void> {
  const restored = await withDialogClosed(app, `Restoring ${path}`, ({ report }) =>
    app.workers.storage.restore(blob, report),
  ).catch((error: unknown) => {
    if (isCancellation(error)) throw error;
    throw new Error(`${path} was not restored: ${describeError(error).replace(/\.$/, "")}. Nothing was changed.`);
  });
  const { projects, sessions, alreadyHere } = restored;
  mergeLessonProgress(app, restored);
  await upgradeBuiltInRules(app);
  if (projects.length === 0) return notify(app, "info", `Every project in ${path} is already in this browser.`);
  const skipped = alreadyHere > 0 ? ` Skipped ${plural(alreadyHere, "project")} already in this browser.` : "";
  const latest = projects.findLast(({ origin }) => origin.kind !== "lesson");
  notify(
    app,
    "info",
    `Restored ${plural(projects.length, "project")} and ${plural(sessions.length, "session")}, beside what was here.${skipped}`,
    latest && { label: "Open the latest", run: () => reportFailure(app, openProject(app, latest.id)) },
  );
}
