import type { App } from "../../app/app";
import { canPickFolder } from "../../app/folder/picker";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import type { OfferedFile } from "../../workers/blob-files";

export const openFiles = async (app: App, files: OfferedFile[]): Promise<void> =>
  (await import("../../app/import/dropped-files")).openFiles(app, files);

export function pick(app: App, what: "files" | "folder", open: (files: OfferedFile[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: what === "folder",
  });
  input.addEventListener("change", () => {
    reportFailure(
      app,
      open([...(input.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }))),
    );
  });
  input.click();
}

/** Where the browser cannot save to a folder, it opens a copy. */
export function pickFolder(app: App): void {
  if (canPickFolder(app))
    reportFailure(
      app,
      import("../../app/folder/open").then(({ openPickedFolder }) => openPickedFolder(app)),
    );
  else pick(app, "folder", (files) => openFiles(app, files));
}

export const pickFiles = (app: App): void => pick(app, "files", (files) => openFiles(app, files));
export const askForRecording = (app: App): void => showDialog(app, "recording");
