import { openFiles } from "../../app/dropped-files";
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

export const pickFolder = (): void => pick({ webkitdirectory: true });
export const pickFiles = (): void => pick({ webkitdirectory: false });
