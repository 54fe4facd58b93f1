import loaders from "virtual:examples";
import type { App } from "../app";
import { showWorkspace } from "../shell/screen";
import { exampleProject, openExample } from "./library";

const TRANSCRIPT = "a-late-edit.jsonl";

export async function openSampleSkills(app: App): Promise<void> {
  await openExample(app, "release-pipeline");
  showWorkspace(app, "design");
}

/** A coding agent's session, in which it pushes code that it has not tested. */
export async function openSampleTranscript(app: App): Promise<void> {
  const files = (await loaders["coding-agent"]?.())?.default ?? [];
  const sample = files
    .filter(([path]) => path === TRANSCRIPT)
    .map(([path, text]) => ({ path, blob: new Blob([text]) }));
  const { importRecording } = await import("../import/import-recording");
  await importRecording(app, sample, { projectId: await exampleProject(app, "coding-agent") });
  showWorkspace(app, "debug");
}
