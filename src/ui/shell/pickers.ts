import { openPickedFolder } from "../../app/folder/open";
import { canPickFolder } from "../../app/folder/picked";
import { reportFailure } from "../../app/shell/notices";
import { showDialog } from "../../app/shell/screen";
import type { OfferedFile } from "../../workers/blob-files";

export const openFiles = async (files: OfferedFile[]): Promise<void> =>
  (await import("../../app/import/dropped-files")).openFiles(files);

export function pick(what: "files" | "folder", open: (files: OfferedFile[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: what === "folder",
  });
  input.addEventListener("change", () => {
    reportFailure(open([...(input.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }))));
  });
  input.click();
}

/** Where the browser cannot save to a folder, it opens a copy. */
export function pickFolder(): void {
  if (canPickFolder()) reportFailure(openPickedFolder());
  else pick("folder", openFiles);
}

export const pickFiles = (): void => pick("files", openFiles);
export const askForRecording = (): void => showDialog("recording");
