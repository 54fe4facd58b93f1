import { inWords } from "../../model";
import type { Export, ExportRequest } from "../../workers/session/export-host";
import { captureWorld } from "../../world";
import type { Secret } from "../../world/redaction/secrets";
import { factsBeyondWorldState } from "../../world/world-state";
import type { App } from "../app";
import { appStore } from "../app-store";
import { notify } from "../shell/notices";
import { withProgress } from "../shell/progress";
import { showDialog } from "../shell/screen";
import { currentBench } from "./workbench";

/** An export in which likely secrets were found. */
export interface MaskedExport {
  name: string;
  secrets: readonly Secret[];
  /** Saves it again, with these secrets left as they are. */
  save(unmasked: readonly string[]): Promise<void>;
}

/** What the dialog of masked secrets shows. */
export const useMaskedExport = appStore<{ shown: MaskedExport | undefined }>(() => ({ shown: undefined }));

/** Saves the export with its likely secrets masked, and offers a look at them. */
async function saveMasked(app: App, name: string, request: ExportRequest): Promise<void> {
  const { id } = currentBench(app).session;
  const write = (unmasked: readonly string[]): Promise<Export> =>
    withProgress(app, request.texts ? `Writing ${name}` : "Writing the event log", async ({ signal, report }) => {
      if (currentBench(app).session.id !== id)
        throw new Error(`${name} is of another session. Open it, and export again.`);
      const written = await app.workers.export.write({ ...request, unmasked }, report);
      signal.throwIfAborted();
      app.download(name, written.texts[name] ?? written.log);
      return written;
    });
  const { secrets } = await write([]);
  if (secrets.length === 0) return;
  const review = (): void => {
    useMaskedExport
      .of(app)
      .setState({ shown: { name, secrets, save: async (unmasked) => void (await write(unmasked)) } });
    showDialog(app, "masked-export");
  };
  const count = secrets.length === 1 ? "1 likely secret was" : `${secrets.length} likely secrets were`;
  notify(app, "warning", `${count} masked in ${name}.`, { label: "Review", run: review });
}

export const exportText = (app: App, name: string, text: string): Promise<void> =>
  saveMasked(app, name, { session: "none", texts: { [name]: text } });

/** The world at the playhead, in CtxFST's shape. */
export async function exportWorldState(app: App): Promise<void> {
  const { project, world, session } = currentBench(app);
  const { writeWorldState } = await import("../../formats/session/world-state");
  const { text, warnings } = writeWorldState(captureWorld(project, world, session.id));
  await exportText(app, "world-state.json", text);
  const lost = factsBeyondWorldState(project, world);
  if (lost.length > 0)
    warnings.push(`A CtxFST world state lists only what is known to be true, so it leaves out ${inWords(lost)}.`);
  for (const warning of warnings) notify(app, "warning", warning);
}

export async function exportEventLog(app: App, isWithoutText: boolean): Promise<void> {
  if (!isWithoutText) return saveMasked(app, "events.jsonl", { session: "whole" });
  await saveMasked(app, "events-without-text.jsonl", { session: "without-text" });
  notify(
    app,
    "info",
    "Exported without text. It gives the same findings under this project's rules. Under other rules, its calls cannot be checked.",
  );
}
