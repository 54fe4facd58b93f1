import type { FolderListing } from "../../formats";
import { plural } from "../../model";
import type { OfferedFile } from "../../workers/blob-files";
import { hasMatch } from "../../world";
import type { App } from "../app";
import type { Folder } from "../folder/folder";
import { currentBench, ownProject } from "../session/workbench";
import { notify } from "../shell/notices";
import { withProgress } from "../shell/progress";
import { showSheet } from "../shell/screen";
import { gunzipFiles } from "./gzipped-files";
import { reportStored, showStored, storeRecordings } from "./import-recording";

const FILES_AT_ONCE = 24;

/** Rules for calls, or no skills at all, say that the user came to debug. Other skills are opened to be designed. */
function isForDebugging(app: App): boolean {
  const project = ownProject(currentBench(app));
  return hasMatch(project) || project.skills.size === 0;
}

/** Makes sessions of the recordings that came with the open project. */
export async function importProjectRecordings(app: App, files: readonly OfferedFile[]): Promise<void> {
  if (files.length === 0) return;
  const stored = await storeRecordings(app, files, { projectId: currentBench(app).session.projectId });
  if (isForDebugging(app)) return void (await showStored(app, stored));
  reportStored(app, stored, { label: "Overview", run: () => showSheet(app, { kind: "overview" }) });
}

/** Imports what the open project's folder has gained. A file that has not changed since its import is not fetched. */
export async function importFolderRecordings(
  app: App,
  folder: Folder,
  listed: FolderListing["recordings"],
): Promise<void> {
  const { projectId } = currentBench(app).session;
  const held = new Map((await app.workers.library.recordedFiles(projectId)).map((file) => [file.path, file]));
  const unchanged = ({ path, size, modifiedAt }: FolderListing["recordings"][number]): OfferedFile | undefined => {
    const file = held.get(path);
    return file?.blob.size === size && modifiedAt < file.importedAt ? { path, blob: file.blob } : undefined;
  };
  if (listed.every(unchanged)) {
    if (listed.length > 1 && isForDebugging(app)) showSheet(app, { kind: "overview" });
    return;
  }
  const unread: string[] = [];
  const files = await withProgress(app, `Reading ${plural(listed.length, "file")}`, async ({ signal, report }) => {
    const read: OfferedFile[] = [];
    for (let from = 0; from < listed.length; from += FILES_AT_ONCE) {
      const batch = listed.slice(from, from + FILES_AT_ONCE);
      const blobs = await Promise.all(
        batch.map((each) => unchanged(each)?.blob ?? folder.recording(each.path, signal)),
      );
      for (const [index, { path }] of batch.entries()) {
        const blob = blobs[index];
        if (blob) read.push({ path, blob });
        else unread.push(path);
      }
      report((from + batch.length) / listed.length);
    }
    return gunzipFiles(app, read, signal);
  });
  if (unread.length > 0)
    notify(app, "error", `${plural(unread.length, "recording")} could not be read, starting with ${unread[0]}.`);
  // The user may have gone on to another project meanwhile.
  if (currentBench(app).session.projectId === projectId) await importProjectRecordings(app, files);
}
