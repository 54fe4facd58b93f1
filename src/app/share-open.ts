import { readLink, readShare } from "../formats";
import type { Parsed, ProjectFile } from "../model";
import { libraryWorker } from "../workers/session-client";
import { unusedName } from "../workers/unused-name";
import { startSession } from "./library";
import { describeError, notify, withProgress } from "./notices";
import { openSession, saving } from "./session";

function accepted<T>(read: Parsed<T>): T {
  if (!read.ok) throw new Error(`${read.problem}.`);
  return read.value;
}

/** Always a new project, and nothing is stored until all of it has been read. */
async function openShare(entries: readonly ProjectFile[]): Promise<void> {
  const { name: wanted, files, session } = accepted(readShare(entries));
  const name = unusedName(wanted, (await libraryWorker.read()).projects);
  const { id } = await saving(() => libraryWorker.addProject(name, { kind: "copy" }, [...files]));
  if (session) {
    const stored = await withProgress({ label: "Storing the shared session" }, () =>
      saving(() => libraryWorker.addSession(id, session.name, session.log, session.isUntimed)),
    ).catch(async (error: unknown) => {
      await libraryWorker.removeProject(id);
      throw error;
    });
    await openSession(stored.id, { position: session.position, time: session.time });
  } else await startSession(id);
  notify("info", `Opened “${name}” as your own copy, in this browser. Nothing of yours was changed.`);
}

/** False if it cannot be opened. The caller has taken it out of the address. */
export async function openSharedLink(link: string): Promise<boolean> {
  try {
    await openShare(accepted(readLink(link)));
    return true;
  } catch (error) {
    notify("error", `The link was not opened: ${describeError(error)}`);
    return false;
  }
}

export async function openSharedFile(name: string, entries: readonly ProjectFile[]): Promise<void> {
  try {
    await openShare(entries);
  } catch (error) {
    throw new Error(`${name} was not opened: ${describeError(error)}`);
  }
}
