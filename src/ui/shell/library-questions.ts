import { removeProject, removeSession, rename } from "../../app/project/library";
import type { ProjectRow, SessionRow } from "../../store";
import { ask } from "../widgets/Question";
import { plural } from "../widgets/wording";

export async function askToRename(
  table: "projects" | "sessions",
  { id, name }: { id: string; name: string },
): Promise<void> {
  const answer = await ask({ title: `Rename “${name}”`, verb: "Rename", field: { label: "Name", initial: name } });
  if (answer !== undefined) await rename(table, id, answer);
}

export async function askToRemoveSession(session: SessionRow): Promise<void> {
  const description = `Its ${plural(session.length, "event")} will be gone for good. Forks made from it keep their own copies.`;
  if ((await ask({ title: `Delete “${session.name}”?`, description, verb: "Delete" })) !== undefined)
    await removeSession(session);
}

export async function askToRemoveProject({ id, name }: ProjectRow): Promise<void> {
  const description =
    "The project, its sessions and its unsaved changes will be gone from this browser for good. Files on your disk are not touched.";
  if ((await ask({ title: `Delete “${name}”?`, description, verb: "Delete" })) !== undefined) await removeProject(id);
}
