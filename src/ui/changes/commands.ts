import { type App, perApp } from "../../app/app";
import { saveChanges, showChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { addEmptyProject } from "../../app/project/library";
import { downloadProject } from "../../app/project/project-zip";
import type { Command } from "../../app/shell/commands";
import { reportFailure } from "../../app/shell/notices";

/** Fetches the dialog as soon as a folder is open, because the command that serves it may have stopped when it is wanted. */
export function prefetchChangesDialog(app: App): void {
  useChanges
    .of(app)
    .subscribe(({ link }, before) => link && link !== before.link && reportFailure(app, import("./ChangesDialog")));
}

/** A form's field stores what has been typed when it loses the focus. */
function saveWithTyping(app: App): Promise<void> {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    focused.blur();
    focused.focus({ preventScroll: true });
  }
  return saveChanges(app);
}

export const changeCommandsOf = perApp((app): readonly Command[] => [
  {
    group: "Project",
    title: "Save to the folder",
    shortcut: "Mod+s",
    worksWhileTyping: true,
    run: () => saveWithTyping(app),
  },
  { group: "Project", title: "Show the changes", run: () => showChanges(app) },
  { group: "Project", title: "Download the project as a zip", run: () => downloadProject(app) },
  { group: "Project", title: "New empty project", run: () => addEmptyProject(app) },
]);
