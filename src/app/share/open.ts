import { readLink, type SharedSession } from "../../formats";
import type { Parsed, ProjectFile } from "../../model";
import { libraryWorker } from "../../workers/session/session-client";
import { askZipWorker } from "../../workers/zip/zip-client";
import { addProject } from "../project/library";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { describeError, isCancellation, notify, showFailure } from "../shell/notices";
import { withProgress } from "../shell/progress";

function accepted<T>(read: Parsed<T>): T {
  if (!read.ok) throw new Error(`${read.problem}.`);
  return read.value;
}

async function openSharedSession(projectId: string, session: SharedSession<Blob>): Promise<void> {
  const { id } = await withProgress("Storing the shared session", async ({ signal, report }) => {
    const stored = await saving(() => libraryWorker.addSharedSession(projectId, session, report));
    signal.throwIfAborted();
    return stored;
  });
  await openSession(id, { position: session.position, time: session.time });
}

/** A new project, unless it is a lesson that was opened here before. Nothing is stored until all of it has been read. */
async function openShare(entries: readonly ProjectFile[]): Promise<void> {
  const checked = await withProgress("Checking the shared project", ({ signal }) =>
    askZipWorker(async (host) => host.checkShare(entries), signal),
  );
  const { name: wanted, files, session } = accepted(checked);
  const lessons = session ? undefined : await import("../lessons/library");
  if (await lessons?.resumeSharedLesson(files)) return;
  const name = await addProject(
    wanted,
    { kind: "copy" },
    [...files],
    session && ((id) => openSharedSession(id, session)),
  );
  if (currentBench().project.lesson) await lessons?.startSharedLesson(files);
  notify("info", `Opened “${name}” as your own copy, in this browser. Nothing of yours was changed.`);
}

/** False if it cannot be opened. The caller has taken it out of the address. */
export async function openSharedLink(link: string): Promise<boolean> {
  try {
    await openShare(accepted(readLink(link)));
    return true;
  } catch (error) {
    showFailure(error, "The link was not opened: ");
    return false;
  }
}

export async function openSharedFile(name: string, entries: readonly ProjectFile[]): Promise<void> {
  try {
    await openShare(entries);
  } catch (error) {
    throw isCancellation(error) ? error : new Error(`${name} was not opened: ${describeError(error)}`);
  }
}
