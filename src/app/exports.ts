import { sessionWorker } from "../workers/session-client";
import { captureWorld } from "../world";
import { notify } from "./notices";
import { withProgress } from "./progress";
import { currentBench } from "./workbench";

const REVOKE_AFTER_MS = 60_000;

export function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), REVOKE_AFTER_MS);
}

/** The world at the playhead, in CtxFST's shape. */
export async function exportWorldState(): Promise<void> {
  const { project, world, session } = currentBench();
  const { writeWorldState } = await import("../formats/session/world-state");
  const { text, warnings } = writeWorldState(captureWorld(project, world, session.id));
  download("world-state.json", text);
  for (const warning of warnings) notify("warning", warning);
}

export async function exportEventLog(isWithoutText: boolean): Promise<void> {
  const log = await withProgress("Writing the event log", async ({ signal, report }) => {
    const written = await sessionWorker.exportLog(isWithoutText, report);
    signal.throwIfAborted();
    return written;
  });
  download(isWithoutText ? "events-without-text.jsonl" : "events.jsonl", log);
  if (isWithoutText) {
    notify(
      "warning",
      "Messages and tool outputs were removed. Tool arguments remain: commands, paths and the text of edits.",
    );
  }
}
