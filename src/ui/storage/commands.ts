import type { Command } from "../../app/shell/commands";
import { offerWhenFull, reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import { pick } from "../shell/pickers";

export const showStorage = (): void => showDialog("storage");
export const backUp = async (): Promise<void> => (await import("../../app/storage/backup")).backUp();

export function pickBackup(): void {
  pick("files", async (files) => {
    const { restore } = await import("../../app/storage/backup");
    for (const file of files) await restore(file);
  });
}

offerWhenFull({ label: "Back up everything", run: () => reportFailure(backUp()) });

export const STORAGE_COMMANDS: readonly Command[] = [
  { group: "Storage", title: "Show what is stored in this browser", run: showStorage },
  { group: "Storage", title: "Back up everything as one file", run: backUp },
  { group: "Storage", title: "Restore a backup", run: pickBackup },
];
