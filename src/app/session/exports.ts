import { create } from "zustand";
import { inWords } from "../../model";
import type { Export, ExportRequest } from "../../workers/session/export-host";
import { exportWorker } from "../../workers/session/session-client";
import { captureWorld } from "../../world";
import type { Secret } from "../../world/redaction/secrets";
import { factsBeyondWorldState } from "../../world/world-state";
import { notify } from "../shell/notices";
import { withProgress } from "../shell/progress";
import { showDialog } from "../shell/screen";
import { currentBench } from "./workbench";

const REVOKE_AFTER_MS = 60_000;

/** Byte for byte, as for the user's own files and backups. What is meant for others goes through `exportText`. */
export function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), REVOKE_AFTER_MS);
}

/** An export in which likely secrets were found. */
export interface MaskedExport {
  name: string;
  secrets: readonly Secret[];
  /** Saves it again, with these secrets left as they are. */
  save(unmasked: readonly string[]): Promise<void>;
}

/** What the dialog of masked secrets shows. */
export const useMaskedExport = create<{ shown: MaskedExport | undefined }>(() => ({ shown: undefined }));

/** Saves the export with its likely secrets masked, and offers a look at them. */
async function saveMasked(name: string, request: ExportRequest): Promise<void> {
  const { id } = currentBench().session;
  const write = (unmasked: readonly string[]): Promise<Export> =>
    withProgress(request.texts ? `Writing ${name}` : "Writing the event log", async ({ signal, report }) => {
      if (currentBench().session.id !== id)
        throw new Error(`${name} is of another session. Open it, and export again.`);
      const written = await exportWorker.write({ ...request, unmasked }, report);
      signal.throwIfAborted();
      download(name, written.texts[name] ?? written.log);
      return written;
    });
  const { secrets } = await write([]);
  if (secrets.length === 0) return;
  const review = (): void => {
    useMaskedExport.setState({ shown: { name, secrets, save: async (unmasked) => void (await write(unmasked)) } });
    showDialog("masked-export");
  };
  const count = secrets.length === 1 ? "1 likely secret was" : `${secrets.length} likely secrets were`;
  notify("warning", `${count} masked in ${name}.`, { label: "Review", run: review });
}

export const exportText = (name: string, text: string): Promise<void> =>
  saveMasked(name, { session: "none", texts: { [name]: text } });

/** The world at the playhead, in CtxFST's shape. */
export async function exportWorldState(): Promise<void> {
  const { project, world, session } = currentBench();
  const { writeWorldState } = await import("../../formats/session/world-state");
  const { text, warnings } = writeWorldState(captureWorld(project, world, session.id));
  await exportText("world-state.json", text);
  const lost = factsBeyondWorldState(project, world);
  if (lost.length > 0)
    warnings.push(`A CtxFST world state lists only what is known to be true, so it leaves out ${inWords(lost)}.`);
  for (const warning of warnings) notify("warning", warning);
}

export async function exportEventLog(isWithoutText: boolean): Promise<void> {
  if (!isWithoutText) return saveMasked("events.jsonl", { session: "whole" });
  await saveMasked("events-without-text.jsonl", { session: "without-text" });
  notify(
    "info",
    "Exported without text. It gives the same findings under this project's rules. Under other rules, its calls cannot be checked.",
  );
}
