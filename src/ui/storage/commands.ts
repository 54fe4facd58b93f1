import { type App, perApp } from "../../app/app";
import type { Command } from "../../app/shell/commands";
import { offerWhenFull, reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { pick } from "../shell/pickers";

export const showStorage = (app: App): void => showDialog(app, "storage");
export const backUp = async (app: App): Promise<void> => (await import("../../app/storage/backup")).backUp(app);

export function pickBackup(app: App): void {
  pick(app, "files", async (files) => {
    const { restore } = await import("../../app/storage/backup");
    for (const file of files) await restore(app, file);
  });
}

export function offerBackupWhenFull(app: App): void {
  offerWhenFull(app, { label: "Back up everything", run: () => reportFailure(app, backUp(app)) });
}

export const storageCommandsOf = perApp((app): readonly Command[] => [
  { group: "Storage", title: "Show what is stored in this browser", run: () => showStorage(app) },
  { group: "Storage", title: "Back up everything as one file", run: () => backUp(app) },
  { group: "Storage", title: "Restore a backup", run: () => pickBackup(app) },
]);
