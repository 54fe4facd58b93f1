import type { ProjectRow } from "../../store";
import type { App } from "../app";
import { addProject, openProject } from "../project/library";
import { reportFailure } from "../shell/notices";
import { withProgress } from "../shell/progress";
import type { Folder } from "./folder";
import { pickHandle } from "./picker";
import { redeemToken } from "./server";
import { type FolderOrigin, viewOf } from "./sync";

async function findProject(
  app: App,
  isIt: (origin: FolderOrigin) => Promise<boolean>,
): Promise<ProjectRow | undefined> {
  for (const project of (await app.workers.library.read()).projects) {
    if (project.origin.kind === "folder" && (await isIt(project.origin))) return project;
  }
  return undefined;
}

async function importRecordingsIn(app: App, folder: Folder): Promise<void> {
  const { recordings } = await folder.list();
  if (recordings.length === 0) return;
  await (await import("../import/project-recordings")).importFolderRecordings(app, folder, recordings);
}

/** A folder that was opened before keeps its project, with its sessions and drafts. */
async function openFolder(
  app: App,
  name: string,
  origin: FolderOrigin,
  isIt: (other: FolderOrigin) => Promise<boolean>,
): Promise<void> {
  // Two tabs opened at once must not make two projects of one folder.
  const opened = await app.locks.request("worldbench.opening", async () => {
    const known = await findProject(app, isIt);
    if (known) {
      await openProject(app, known.id);
      return known.origin as FolderOrigin;
    }
    const view = viewOf(app, origin);
    await withProgress(app, `Reading ${name}`, (job) => view.look(job));
    const files = [...view.contents].map(([path, bytes]) => ({ path, bytes }));
    await addProject(app, name, origin, files);
    return origin;
  });
  // The project is open whatever becomes of its recordings.
  reportFailure(app, importRecordingsIn(app, viewOf(app, opened).folder));
}

export async function openServedFolder(app: App, token: string): Promise<void> {
  const { path, name } = await redeemToken(app, token);
  await openFolder(app, name, { kind: "folder", path }, async (other) => other.path === path);
}

export async function openPickedFolder(app: App): Promise<void> {
  const handle = await pickHandle(app);
  if (!handle) return;
  const origin = { kind: "folder", path: `picked:${crypto.randomUUID()}`, handle } as const;
  await openFolder(app, handle.name, origin, async (other) => (await other.handle?.isSameEntry(handle)) ?? false);
}
