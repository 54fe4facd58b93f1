import { FolderDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { reportFailure } from "../../app/shell/notices";
import { withProgress } from "../../app/shell/progress";
import { showDialog, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { isSkippedPath } from "../../formats";
import type { OfferedFile } from "../../workers/blob-files";
import { openFiles } from "./pickers";

async function filesUnder(entry: FileSystemEntry, signal: AbortSignal): Promise<OfferedFile[]> {
  signal.throwIfAborted();
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  if (isSkippedPath(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: OfferedFile[][] = [];
  // A reader gives about a hundred entries a call, then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map((inner) => filesUnder(inner, signal)))));
  }
}

/** The items of a drop are gone after the first await, so every entry is taken before any is read. */
async function filesOf({ items }: DataTransfer, signal: AbortSignal): Promise<OfferedFile[]> {
  const reads = [...items].map((item) => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry, signal) : blob ? [{ path: blob.name, blob }] : [];
  });
  const files = await Promise.all(reads);
  signal.throwIfAborted();
  return files.flat();
}

export function DropZone(): ReactNode {
  const app = useApp();
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, data: DataTransfer) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(type, listener, listening);
    };
    function open(data: DataTransfer): void {
      setIsOver(false);
      if (useScreen.of(app).getState().dialog === "recording") showDialog(app, undefined);
      reportFailure(
        app,
        withProgress(app, "Listing the files", ({ signal }) => filesOf(data, signal)).then((files) =>
          openFiles(app, files),
        ),
      );
    }
    /** A drop on an element that has just left the page does not reach the window. */
    function openIfRemoved(event: Event): void {
      const { dataTransfer, target } = event as DragEvent;
      if ((target as Node).isConnected || !dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      open(dataTransfer);
    }
    // Unless entering is accepted too, a drop just after the pointer has crossed onto another element is lost.
    on("dragenter", ({ target }) => {
      setIsOver(true);
      target?.addEventListener("drop", openIfRemoved, listening);
    });
    on("dragover", () => setIsOver(true));
    on("dragleave", (event) => setIsOver(event.relatedTarget !== null));
    on("drop", (_, data) => open(data));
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
