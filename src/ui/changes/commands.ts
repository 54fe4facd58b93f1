import { saveChanges, showChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { addEmptyProject } from "../../app/project/library";
import { downloadProject } from "../../app/project/project-zip";
import type { Command } from "../../app/shell/commands";
import { reportFailure } from "../../app/shell/notices";

// Fetched as soon as a folder is open, because the command that serves it may have stopped by the time it is wanted.
useChanges.subscribe(({ link }, before) => link && link !== before.link && reportFailure(import("./ChangesDialog")));

/** A form's field stores what has been typed when it loses the focus. */
function saveWithTyping(): Promise<void> {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    focused.blur();
    focused.focus({ preventScroll: true });
  }
  return saveChanges();
}

export const CHANGE_COMMANDS: readonly Command[] = [
  { group: "Project", title: "Save to the folder", shortcut: "Mod+s", worksWhileTyping: true, run: saveWithTyping },
  { group: "Project", title: "Show the changes", run: showChanges },
  { group: "Project", title: "Download the project as a zip", run: downloadProject },
  { group: "Project", title: "New empty project", run: addEmptyProject },
];
