import type { ProjectRow } from "../../store";
import { libraryWorker } from "../../workers/session/session-client";
import { addProject, openProject } from "../project/library";
import { withProgress } from "../shell/progress";
import { pickHandle } from "./picked";
import { redeemToken } from "./server";
import { type FolderOrigin, viewOf } from "./sync";

async function findProject(isIt: (origin: FolderOrigin) => Promise<boolean>): Promise<ProjectRow | undefined> {
  for (const project of (await libraryWorker.read()).projects) {
    if (project.origin.kind === "folder" && (await isIt(project.origin))) return project;
  }
  return undefined;
}

/** A folder that was opened before keeps its project, with its sessions and drafts. */
function openFolder(
  name: string,
  origin: FolderOrigin,
  isIt: (other: FolderOrigin) => Promise<boolean>,
): Promise<void> {
  // Two tabs opened at once must not make two projects of one folder.
  return navigator.locks.request("worldbench.opening", async () => {
    const known = await findProject(isIt);
    if (known) return openProject(known.id);
    const view = viewOf(origin);
    await withProgress(`Reading ${name}`, (job) => view.look(job));
    const files = [...view.contents].map(([path, bytes]) => ({ path, bytes }));
    await addProject(name, origin, files);
  });
}

export async function openServedFolder(token: string): Promise<void> {
  const { path, name } = await redeemToken(token);
  await openFolder(name, { kind: "folder", path }, async (other) => other.path === path);
}

export async function openPickedFolder(): Promise<void> {
  const handle = await pickHandle();
  if (!handle) return;
  const origin = { kind: "folder", path: `picked:${crypto.randomUUID()}`, handle } as const;
  await openFolder(handle.name, origin, async (other) => (await other.handle?.isSameEntry(handle)) ?? false);
}
