import { openFiles } from "../../app/dropped-files";
import { openPickedFolder } from "../../app/folder-open";
import { canPickFolder } from "../../app/folder-picked";
import { reportFailure } from "../../app/notices";

function pick(options: { webkitdirectory: boolean }): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, ...options });
  input.addEventListener("change", () => {
    reportFailure(
      openFiles([...(input.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }))),
    );
  });
  input.click();
}

/** Where the browser cannot save to a folder, it opens a copy. */
export function pickFolder(): void {
  if (canPickFolder()) reportFailure(openPickedFolder());
  else pick({ webkitdirectory: true });
}

export const pickFiles = (): void => pick({ webkitdirectory: false });
