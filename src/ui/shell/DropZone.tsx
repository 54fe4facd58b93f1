import { FolderDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { filesUnder, type OfferedFile, openFiles } from "../../app/dropped-files";
import { reportFailure } from "../../app/notices";
import { showDialog, useScreen } from "../../app/screen";

/** The items of a drop are gone after the first await, so every entry is taken before any is read. */
async function filesOf({ items }: DataTransfer): Promise<OfferedFile[]> {
  const reads = [...items].map((item) => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : blob ? [{ path: blob.name, blob }] : [];
  });
  return (await Promise.all(reads)).flat();
}

export function DropZone(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, data: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, listening);
    };
    on("dragover", () => setIsOver(true));
    on("dragleave", (event) => setIsOver(event.relatedTarget !== null));
    on("drop", (_, data) => {
      setIsOver(false);
      if (useScreen.getState().dialog === "recording") showDialog(undefined);
      reportFailure(filesOf(data).then(openFiles));
    });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div className="drop-zone">
      <FolderDown />
      <strong>Drop to open</strong>
      <span>
        Skills, an agent's transcript, a sensor log, a world state or an event log. Nothing leaves this browser.
      </span>
    </div>
  );
}
