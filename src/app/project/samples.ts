import type { App } from "../app";
import { importProjectSession } from "../session/session-files";
import { currentBench } from "../session/workbench";
import { showWorkspace } from "../shell/screen";
import { EXAMPLES, openExample } from "./library";

const TRANSCRIPT = "a-late-edit.jsonl";

export async function openSampleSkills(app: App): Promise<void> {
  await openExample(app, "release-pipeline");
  showWorkspace(app, "design");
}

/** A coding agent's session, in which it pushes code that it has not tested. */
export async function openSampleTranscript(app: App): Promise<void> {
  await openExample(app, "coding-agent");
  const file = currentBench(app).files.find(({ path }) => path === TRANSCRIPT);
  if (!file) throw new Error(`${TRANSCRIPT} has been deleted from your copy of “${EXAMPLES["coding-agent"]}”.`);
  await importProjectSession(app, file);
  showWorkspace(app, "debug");
}
