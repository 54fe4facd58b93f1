import { movesIn } from "../../formats";
import { movedPath, type ProjectFile, withChanges } from "../../model";
import { blobOf } from "../../workers/blob-files";
import type { App } from "../app";
import { reconcile } from "../folder/reconcile";
import { asChange } from "../folder/save";
import { exclusively, useChanges } from "../folder/sync";
import { inTurn } from "../session/actions";
import { currentBench, useWorkbench } from "../session/workbench";
import { describeError, notify } from "../shell/notices";
import { useStorage, whyStopped } from "../storage/storage";

const MOST_NAMED = 8;

/** The project as it is now, after any edit that is in line, also while a session is shown as recorded. */
function currentFiles(app: App, projectId: string): Promise<ProjectFile[]> {
  const stopped = whyStopped(useStorage.of(app).getState());
  if (stopped !== undefined) return Promise.reject(new Error(stopped));
  return inTurn(app, async () => {
    const { files, recordedUnder } = currentBench(app);
    return recordedUnder === "shown" ? app.workers.library.currentFiles(projectId) : [...files];
  });
}

/** Adds the skills' scripts and data, and for a folder whatever the disk has gained. Says what it leaves out. */
async function completed(app: App, projectId: string, files: ProjectFile[]): Promise<ProjectFile[]> {
  const { link } = useChanges.of(app).getState();
  if (link) await exclusively(app, link, () => link.view.look());
  const drafts = await app.workers.library.drafts(projectId);
  const incoming = link ? reconcile(files, drafts, link.view.contents).incoming : [];
  const resources = await (link ? link.view.folder.resources() : app.workers.library.resources(projectId));
  const moves = movesIn(drafts.map(asChange));
  const moved = resources.files.map(({ path, bytes }) => ({ path: movedPath(path, moves), bytes }));
  const all = withChanges([...moved, ...files], incoming);
  const held = new Set(all.map(({ path }) => path));
  const leftOut = [...(link?.view.leftOut ?? []), ...resources.leftOut].filter(({ path }) => !held.has(path));
  const named = [...new Map(leftOut.map(({ path, reason }) => [path, `${path} (${reason})`])).values()];
  const more = named.length > MOST_NAMED ? ` and ${named.length - MOST_NAMED} more` : "";
  if (named.length > 0) notify(app, "warning", `Left out of the zip: ${named.slice(0, MOST_NAMED).join(", ")}${more}.`);
  return all;
}

/** It is the way out when the storage or the folder is out of reach, so it then gives what it has, and says so. */
export async function downloadProject(app: App): Promise<void> {
  const { writeZip } = await import("../../formats/folder/zip");
  const { projectId } = currentBench(app).session;
  const name =
    useWorkbench
      .of(app)
      .getState()
      .library.projects.find(({ id }) => id === projectId)?.name ?? "project";
  let { files } = currentBench(app);
  try {
    const current = await currentFiles(app, projectId);
    files = current;
    files = await completed(app, projectId, current);
  } catch (error) {
    notify(
      app,
      "warning",
      `The zip holds only what this page has, without any scripts or data. ${describeError(error)}`,
    );
  }
  // Agents find their skills by the name of a folder such as .claude.
  const root = /^\.[\w-]+/.exec(name)?.[0];
  const entries = files.map(({ path, bytes }) => ({
    path: root && !path.startsWith(`${root}/`) ? `${root}/${path}` : path,
    bytes,
  }));
  app.download(`${name.replace(/^\./, "")}.zip`, blobOf(writeZip(entries)));
}
