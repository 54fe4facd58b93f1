import { readLink, type SharedSession } from "../../formats";
import type { Parsed, ProjectFile } from "../../model";
import { askZipWorker } from "../../workers/zip/zip-client";
import type { App } from "../app";
import { addProject } from "../project/library";
import { openSession, saving } from "../session/actions";
import { currentBench } from "../session/workbench";
import { describeError, isCancellation, notify, showFailure } from "../shell/notices";
import { withProgress } from "../shell/progress";

function accepted<T>(read: Parsed<T>): T {
  if (!read.ok) throw new Error(`${read.problem}.`);
  return read.value;
}

async function openSharedSession(app: App, projectId: string, session: SharedSession<Blob>): Promise<void> {
  const { id } = await withProgress(app, "Storing the shared session", async ({ signal, report }) => {
    const stored = await saving(app, () => app.workers.library.addSharedSession(projectId, session, report));
    signal.throwIfAborted();
    return stored;
  });
  await openSession(app, id, { position: session.position, time: session.time });
}

/** A new project, unless it is a lesson that was opened here before. Nothing is stored until all of it has been read. */
async function openShare(app: App, entries: readonly ProjectFile[]): Promise<void> {
  const checked = await withProgress(app, "Checking the shared project", ({ signal }) =>
    askZipWorker(app.startWorker, async (host) => host.checkShare(entries), signal),
  );
  const { name: wanted, files, session } = accepted(checked);
  const lessons = session ? undefined : await import("../lessons/library");
  if (await lessons?.resumeSharedLesson(app, files)) return;
  const name = await addProject(
    app,
    wanted,
    { kind: "copy" },
    [...files],
    session && ((id) => openSharedSession(app, id, session)),
  );
  if (currentBench(app).project.lesson) await lessons?.startSharedLesson(app, files);
  notify(app, "info", `Opened “${name}” as your own copy, in this browser. Nothing of yours was changed.`);
}

/** False if it cannot be opened. The caller has taken it out of the address. */
export async function openSharedLink(app: App, link: string): Promise<boolean> {
  try {
    await openShare(app, accepted(readLink(link)));
    return true;
  } catch (error) {
    showFailure(app, error, "The link was not opened: ");
    return false;
  }
}

export async function openSharedFile(app: App, name: string, entries: readonly ProjectFile[]): Promise<void> {
  try {
    await openShare(app, entries);
  } catch (error) {
    throw isCancellation(error) ? error : new Error(`${name} was not opened: ${describeError(error)}`);
  }
}
