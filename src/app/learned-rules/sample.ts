import type { App } from "../app";
import { importRecording } from "../import/import-recording";
import { addProject, openProject } from "../project/library";
import { showSheet } from "../shell/screen";

const [NAME, FILE] = ["Hotel desk", "hotel-desk.json"];

/** Opens the sample episodes in a project that has no rules, and shows what they teach. */
export async function learnFromSample(app: App): Promise<void> {
  const { projects, sessions } = await app.workers.library.read();
  const hasRecordings = (id: string): boolean => sessions.some((row) => row.projectId === id && row.recordingId);
  const earlier = projects.find(({ id, name }) => name === NAME && hasRecordings(id));
  if (earlier) await openProject(app, earlier.id);
  else {
    const response = await app.fetch(`samples/${FILE}`);
    if (!response.ok) throw new Error(`The sample could not be loaded: the server answered ${response.status}.`);
    const files = [{ path: FILE, blob: await response.blob() }];
    await addProject(
      app,
      NAME,
      { kind: "new" },
      [],
      async (projectId) => void (await importRecording(app, files, { projectId })),
    );
  }
  showSheet(app, { kind: "learned-rules" });
}
