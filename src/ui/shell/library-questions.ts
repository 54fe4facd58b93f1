import type { App } from "../../app/app";
import { removeProject, removeSession, rename } from "../../app/project/library";
import { plural } from "../../model";
import type { ProjectRow, SessionRow } from "../../store";
import { ask } from "../widgets/Question";

export async function askToRename(
  app: App,
  table: "projects" | "sessions",
  { id, name }: { id: string; name: string },
): Promise<void> {
  const answer = await ask(app, { title: `Rename “${name}”`, verb: "Rename", field: { label: "Name", initial: name } });
  if (answer !== undefined) await rename(app, table, id, answer);
}

export async function askToRemoveSession(app: App, session: SessionRow): Promise<void> {
  const description = `Its ${plural(session.length, "event")} will be gone for good. Forks made from it keep their own copies.`;
  if ((await ask(app, { title: `Delete “${session.name}”?`, description, verb: "Delete" })) !== undefined)
    await removeSession(app, session);
}

export async function askToRemoveProject(app: App, { id, name }: ProjectRow): Promise<void> {
  const description =
    "The project, its sessions and its unsaved changes will be gone from this browser for good. Files on your disk are not touched.";
  if ((await ask(app, { title: `Delete “${name}”?`, description, verb: "Delete" })) !== undefined)
    await removeProject(app, id);
}
